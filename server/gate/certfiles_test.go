package gate

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestRenewalIsPickedUpOnceBothFilesHaveChanged(t *testing.T) {
	dir := t.TempDir()
	cert, key := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	old, _ := selfSign("play.test")
	renewed, _ := selfSign("play.test")
	for _, path := range []string{cert, key} {
		write(t, path, old)
		_ = os.Chtimes(path, time.Time{}, time.Now().AddDate(0, -2, 0))
	}
	r := serve(t, Config{Listen: "0.0.0.0:0", Cert: cert, Key: key})
	before := r.Address()
	if before.Host != "play.test" || before.Fingerprint == "" {
		t.Fatalf("a certificate that no authority signed gave the address %s", before)
	}

	write(t, cert, renewed)
	r.join()
	if r.Address() != before || strings.Count(r.log.String(), "previous certificate") != 1 {
		t.Errorf("half a renewal gave %s, and the log has %q", r.Address(), r.log.String())
	}
	write(t, key, renewed)
	r.join()
	if r.Address() == before {
		t.Error("the old certificate is still in use")
	}
}

func TestPlainVisitToTheTLSPort(t *testing.T) {
	r := serve(t, Config{Listen: "0.0.0.0:0"})
	answer := r.get("/?name=ash")
	defer answer.Body.Close()
	if to := answer.Header.Get("Location"); answer.StatusCode != http.StatusTemporaryRedirect || to != "https://"+r.hostPort()+"/?name=ash" {
		t.Errorf("a browser got %d to %q", answer.StatusCode, to)
	}
	plain := r.local()
	plain.TLS = false
	if _, err := plain.Dial(t.Context()); err == nil || !strings.Contains(err.Error(), "speaks only TLS") {
		t.Errorf("the game got %v", err)
	}
}
