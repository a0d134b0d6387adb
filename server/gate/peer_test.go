package gate

import (
	"io"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

const forwardedFor = "X-Forwarded-For"

func TestPeerBehindProxies(t *testing.T) {
	g := &Gate{config: Config{Proxy: prefixes("127.0.0.1/32", "10.0.0.0/8")}}
	for _, c := range []struct {
		from      string
		forwarded []string
		want      string
		exempt    bool
	}{
		{"127.0.0.1", nil, "127.0.0.1", false},
		{"127.0.0.2", nil, "127.0.0.2", true},
		{"192.0.2.9", []string{"192.0.2.1"}, "192.0.2.9", false},
		{"127.0.0.1", []string{"192.0.2.7, 192.0.2.1"}, "192.0.2.1", false},
		{"127.0.0.1", []string{"192.0.2.7", "192.0.2.1:99 , 10.1.1.1"}, "192.0.2.1", false},
		{"127.0.0.1", []string{"192.0.2.7, unknown, 10.1.1.1"}, "10.1.1.1", false},
		{"127.0.0.1", []string{"::ffff:192.0.2.1"}, "192.0.2.1", false},
		{"127.0.0.1", []string{"[2001:db8::5]:99"}, "2001:db8::", false},
		{"10.1.1.1", []string{"127.0.0.2"}, "127.0.0.2", false},
	} {
		peer := g.peer(netip.MustParseAddr(c.from), http.Header{forwardedFor: c.forwarded})
		if peer.Addr.String() != c.want || peer.Exempt != c.exempt {
			t.Errorf("%s forwarding %q is %+v", c.from, c.forwarded, peer)
		}
	}
}

func FuzzForwardedFor(f *testing.F) {
	f.Add("192.0.2.7, [::1]:4,,10.0.0.1")
	g, proxy := &Gate{config: Config{Proxy: prefixes("10.0.0.0/8")}}, netip.MustParseAddr("10.0.0.1")
	f.Fuzz(func(t *testing.T, invented string) {
		if peer := g.peer(proxy, http.Header{forwardedFor: {invented}}); !peer.Addr.IsValid() || peer.Exempt {
			t.Errorf("the peer is %+v", peer)
		}
		if peer := g.peer(proxy, http.Header{forwardedFor: {invented + ", 192.0.2.1"}}); peer.Addr.String() != "192.0.2.1" {
			t.Errorf("a client chose its own address, %s", peer.Addr)
		}
	})
}

func TestBehindAProxy(t *testing.T) {
	r := serve(t, Config{Listen: "0.0.0.0:0", Proxy: prefixes("127.0.0.1/32"), URL: "https://play.test", ConnectionsPerAddress: 1})
	for _, player := range []string{"192.0.2.1", "192.0.2.2"} {
		if status := r.status("/play", forwardedFor, player, "Origin", "https://play.test"); status != http.StatusSwitchingProtocols {
			t.Fatalf("%s got %d", player, status)
		}
		if peer := <-r.peers; peer.Addr.String() != player || peer.Exempt || peer.Invitation == "" {
			t.Errorf("%s is %+v", player, peer)
		}
	}
	second := r.get("/play", forwardedFor, "192.0.2.1")
	defer second.Body.Close()
	if frames, _ := io.ReadAll(io.LimitReader(second.Body, int64(len(errCrowded.Error())))); !strings.Contains(string(frames), "too many connections") {
		t.Errorf("a second connection from one player got %q", frames)
	}
	r.comeFrom("192.0.2.3")
	if _, reason := r.try(); !strings.Contains(reason, errBypass.Error()) {
		t.Errorf("going around the proxy gave %q", reason)
	}
}

func TestUnstatedProxyIsRefused(t *testing.T) {
	if status := serve(t, Config{}).status("/play", forwardedFor, "192.0.2.1"); status != http.StatusForbidden {
		t.Errorf("got %d", status)
	}
}
