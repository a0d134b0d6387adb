package cluster

import (
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/internal/testnats"
	"github.com/farfield-engine/farfield/world/blob"
)

func write(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCredentialsAndTLS(t *testing.T) {
	// The test server's certificate is for the loopback address, and signs itself.
	web := httptest.NewTLSServer(nil)
	web.Close()
	private, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	cert := write(t, "cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}))
	key := write(t, "key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	password := write(t, "password", []byte("\ufeff"+testnats.Password+"\r\n"))
	addr := testnats.Start(t, "--tls", "--tlscert", cert, "--tlskey", key).Addr
	at, gone := "farfield:"+testnats.Password+"@"+addr, testnats.FreeAddr(t)

	for url, want := range map[string]string{
		"tls://" + at + "?ca=" + cert: "",
		"tls://" + addr + "?ca=" + cert + "&user=farfield&password_file=" + password: "",
		"tls://" + gone + ", tls://" + at + "?ca=" + cert:                            "",
		"tls://" + at:                                            "certificate",
		"tls://x" + at + "?ca=" + cert:                           "Authorization",
		"tls://" + at + "?ca=" + cert + ".gone":                  "cert.pem.gone",
		"tls://" + at + "?password=" + testnats.Password:         "unknown setting",
		"tls://" + addr + "?user=farfield":                       "needs a password_file",
		"tls://" + at + "?replicas=0":                            "from 1 to 5",
		"nats://farfield:" + testnats.Password + "@" + gone:      "check that it is running",
		"nats://farfield:" + testnats.Password + "/x@" + addr:    "percent-encode",
		"nats://farfield:1?" + testnats.Password + "@" + addr:    "percent-encode",
		"nats://farfield:1#" + testnats.Password + "@" + addr:    "percent-encode",
		"nats://farfield:" + testnats.Password + ",more@" + addr: "percent-encode",
		"farfield:" + testnats.Password + "@" + addr:             "write it like",
	} {
		n := &Node{log: slog.New(slog.DiscardHandler), mailbox: "test"}
		err := n.connect(url, func(blob.Hash) []byte { return nil })
		n.conn.Close()
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testnats.Password)) {
			t.Errorf("%s: got %v, want %q and no password", url, err, want)
		}
		if Unreachable(err) != (want == "check that it is running") {
			t.Errorf("%s: Unreachable is wrong about %v", url, err)
		}
	}
}

func FuzzParseBroker(f *testing.F) {
	f.Add("nats://a:b@c:1,tls://d?ca=e&replicas=3")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "password_file") || strings.Contains(text, "%") {
			return // It would read whichever file it names.
		}
		if b, err := parseBroker(text); err == nil && strings.Contains(strings.Join(b.hosts, ""), "@") {
			t.Errorf("the hosts %q have credentials in them", b.hosts)
		}
	})
}
