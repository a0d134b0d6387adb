package gate

import (
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/farfield-engine/farfield/protocol/transport"
)

func TestLoopbackIsPlainAndOpen(t *testing.T) {
	data := filepath.Join(t.TempDir(), "world")
	r := serve(t, Config{Data: data})
	if got, want := r.Address().String(), "http://"+r.Addr().String()+"/"; got != want {
		t.Errorf("the join address is %s, not %s", got, want)
	}
	if _, peer := r.join(); peer != (Peer{Addr: netip.MustParseAddr("127.0.0.1"), Exempt: true}) {
		t.Errorf("the peer is %+v", peer)
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("the gate made a data folder that it has no use for")
	}
}

func TestSecretsLastAcrossRestarts(t *testing.T) {
	config := Config{Listen: "0.0.0.0:0", Data: filepath.Join(t.TempDir(), "not", "yet")}
	first, second := listen(t, config).Address(), serve(t, config)
	if !first.TLS || first.Fingerprint == "" || len(first.Invitation) < 26 {
		t.Fatalf("the join address is %s", first)
	}
	if a := second.Address(); a.Fingerprint != first.Fingerprint || a.Invitation != first.Invitation {
		t.Errorf("%s became %s", first, a)
	}
	if parsed, err := transport.ParseAddress(first.String()); parsed != first {
		t.Errorf("%s reads as %s, %v", first, parsed, err)
	}
	if _, peer := second.join(); peer.Invitation != first.Invitation {
		t.Errorf("a peer on loopback needs the invitation %q", peer.Invitation)
	}
	for _, name := range []string{invitationFile, certificateFile} {
		if info, err := os.Stat(filepath.Join(config.Data, name)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v", name, err)
		}
	}
	config.Public = true
	if _, peer := serve(t, config).join(); peer.Invitation != "" {
		t.Error("a public server needs an invitation")
	}
}

func TestDamagedSecretsStopTheServer(t *testing.T) {
	for _, name := range []string{invitationFile, certificateFile} {
		path := filepath.Join(t.TempDir(), name)
		write(t, path, nil)
		if _, err := Listen(Config{Listen: "0.0.0.0:0", Data: filepath.Dir(path)}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("an empty %s gave %v", name, err)
		}
	}
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestListenNamesTheRemedy(t *testing.T) {
	const local, all = "127.0.0.1:0", "0.0.0.0:0"
	proxy := prefixes("127.0.0.1/32")
	for _, c := range []struct {
		config Config
		remedy string
	}{
		{Config{Listen: listen(t, Config{}).Addr().String()}, "using that port"},
		{Config{Listen: "7777"}, ":7777 for everyone"},
		{Config{Listen: "127.0.0.1:99999"}, "give --listen"},
		{Config{Listen: local, MaxConnections: -1}, "negative"},
		{Config{Listen: local, Cert: "a"}, "give both"},
		{Config{Listen: local, Cert: "missing", Key: "missing"}, "PEM certificate chain"},
		{Config{Listen: local, Cert: "a", Key: "b", Domain: "play.test"}, "drop --cert"},
		{Config{Listen: local, Domain: "play.test", Proxy: proxy}, "proxy that speaks TLS"},
		{Config{Listen: local, Domain: "https://play.test"}, "no scheme or port"},
		{Config{Listen: local, Domain: "play.test", URL: "other.test"}, "drop --url"},
		{Config{Listen: local, Proxy: prefixes("0.0.0.0/0")}, "the proxy's own"},
		{Config{Listen: local, URL: "play.test"}, "add --listen"},
		{Config{Listen: local, Proxy: proxy, URL: "http://play.test"}, "https://"},
		{Config{Listen: all, URL: "play.test/game"}, "drop the path"},
		{Config{Listen: all, URL: "play.test#invite=mine"}, "before the #"},
		{Config{Listen: all, URL: "http://localhost"}, "leave the scheme out"},
	} {
		c.config.Data = t.TempDir()
		if _, err := Listen(c.config); err == nil || !strings.Contains(err.Error(), c.remedy) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%+v gave %q, without %q", c.config, err, c.remedy)
		}
	}
}

func TestURLSetsTheJoinAddress(t *testing.T) {
	for url, want := range map[string]string{"play.test": "https://play.test/", "https://play.test:8443/game": "https://play.test:8443/game/"} {
		if got := listen(t, Config{Proxy: prefixes("::1/128"), URL: url, Public: true}).Address().String(); got != want {
			t.Errorf("behind a proxy, %s gave %s", url, got)
		}
	}
	r := listen(t, Config{Listen: "0.0.0.0:0", URL: "192.0.2.1"})
	if a := r.Address(); a.Host != "192.0.2.1" || a.Port != r.local().Port || a.Fingerprint == "" || a.Invitation == "" {
		t.Errorf("a host alone gave %s", a)
	}
	if a := listen(t, Config{Listen: "0.0.0.0:0", URL: "play.test:9000"}).Address(); a.Port != 9000 {
		t.Errorf("a forwarded port gave %s", a)
	}
}

func TestBestAddress(t *testing.T) {
	var all []candidate
	for _, c := range []struct{ device, addr, best string }{
		{"eth0", "fe80::1", "127.0.0.1"},
		{"eth1", "169.254.0.1", "127.0.0.1"},
		{"docker0", "172.17.0.1", "172.17.0.1"},
		{"eth0", "2001:db8::1", "2001:db8::1"},
		{"eth0", "192.168.1.2", "192.168.1.2"},
		{"eth1", "100.64.0.1", "192.168.1.2"},
		{"eth2", "192.0.2.1", "192.0.2.1"},
	} {
		all = append(all, candidate{c.device, netip.MustParseAddr(c.addr)})
		if got := bestAddress(append([]candidate(nil), all...)); got.String() != c.best {
			t.Errorf("the best of %v is %s, not %s", all, got, c.best)
		}
	}
}

func TestAPanicCostsOneConnection(t *testing.T) {
	r := listen(t, Config{})
	r.Serve(func(conn transport.Conn, peer Peer) {
		if !peer.Exempt {
			panic("broken")
		}
		r.echo(conn, peer)
	})
	r.comeFrom("192.0.2.1")
	conn, err := r.local().Dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := conn.Read(); err == nil || !strings.Contains(r.log.String(), "broken") {
		t.Errorf("read gave %v, and the log has %q", err, r.log.String())
	}
	r.comeFrom("127.0.0.1")
	r.join()
}

func TestCloseDeliversLastWordsAndLeavesNothing(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	r, said := listen(t, Config{Listen: "0.0.0.0:0"}), make(chan error)
	r.Serve(func(conn transport.Conn, peer Peer) {
		said <- conn.Write([]byte("goodbye"))
		r.echo(conn, peer)
	})
	r.idle()
	conn, err := r.local().Dial(t.Context())
	if err != nil || <-said != nil {
		t.Fatal(err)
	}
	go func() { said <- r.Close() }()
	if message, err := conn.Read(); string(message) != "goodbye" {
		t.Errorf("read %q, %v", message, err)
	}
	if _, err := conn.Read(); err == nil {
		t.Error("the connection outlived the gate")
	}
	if err := <-said; err != nil || len(r.visits) > 0 {
		t.Errorf("Close gave %v, and left %d sockets", err, len(r.visits))
	}
}

func TestMemoryOfAConnection(t *testing.T) {
	const count = 200
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // The second empties the pools.
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc + m.StackInuse)
	}
	r := serve(t, Config{Listen: "0.0.0.0:0"})
	bytes, goroutines := live(), runtime.NumGoroutine()
	for range count {
		r.join()
	}
	bytes, goroutines = (live()-bytes)/count, (runtime.NumGoroutine()-goroutines+count/2)/count
	t.Logf("both ends of a TLS connection take %d bytes and %d goroutine", bytes, goroutines)
	if bytes > 48<<10 || goroutines > 1 {
		t.Error("that is too much")
	}
}
