package gate

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/acme"
)

const testDomain = "play.test"

// authority is just enough of RFC 8555 for one order. It checks no signatures,
// but does connect to the gate to see its answer to the challenge.
type authority struct {
	*httptest.Server
	root *x509.Certificate
	key  ed25519.PrivateKey

	mu     sync.Mutex
	gate   string
	proven bool
	issued [][]byte
}

func newAuthority(t *testing.T) *authority {
	a := new(authority)
	_, a.key, _ = ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test authority"}, NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, a.key.Public(), a.key)
	if err != nil {
		t.Fatal(err)
	}
	a.root, _ = x509.ParseCertificate(der)
	a.Server = httptest.NewServer(a)
	t.Cleanup(a.Close)
	return a
}

func (a *authority) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	w.Header().Set("Replay-Nonce", rand.Text())
	w.Header().Set("Location", a.URL+"/order")
	answer := func(status int, body string) {
		w.WriteHeader(status)
		fmt.Fprint(w, strings.ReplaceAll(body, "@", a.URL))
	}
	order := func(status string) string {
		return `{"status":"` + status + `","authorizations":["@/proof"],"finalize":"@/finalize","certificate":"@/certificate"}`
	}
	switch r.URL.Path {
	case "/":
		answer(http.StatusOK, `{"newNonce":"@/","newAccount":"@/account","newOrder":"@/new"}`)
	case "/account":
		answer(http.StatusCreated, `{"status":"valid"}`)
	case "/new":
		answer(http.StatusCreated, order("pending"))
	case "/proof":
		status := map[bool]string{false: "pending", true: "valid"}[a.proven]
		answer(http.StatusOK, `{"status":"`+status+`","challenges":[{"type":"tls-alpn-01","url":"@/challenge","token":"t"}]}`)
	case "/challenge":
		if a.proven = a.challenge(); !a.proven {
			answer(http.StatusForbidden, `{"detail":"no answer to the challenge"}`)
			return
		}
		answer(http.StatusOK, `{"status":"valid"}`)
	case "/order":
		answer(http.StatusOK, order(map[bool]string{false: "ready", true: "valid"}[len(a.issued) > 0]))
	case "/finalize":
		a.issue(r)
		answer(http.StatusOK, order("valid"))
	case "/certificate":
		_ = pem.Encode(w, &pem.Block{Type: "CERTIFICATE", Bytes: a.issued[0]})
	}
}

func (a *authority) challenge() bool {
	conn, err := tls.Dial("tcp", a.gate, &tls.Config{ServerName: testDomain, NextProtos: []string{acme.ALPNProto}, InsecureSkipVerify: true})
	if err != nil {
		return false
	}
	defer conn.Close()
	state, acmeIdentifier := conn.ConnectionState(), asn1.ObjectIdentifier{1, 3, 6, 1, 5, 5, 7, 1, 31}
	return state.NegotiatedProtocol == acme.ALPNProto &&
		slices.ContainsFunc(state.PeerCertificates[0].Extensions, func(e pkix.Extension) bool { return e.Id.Equal(acmeIdentifier) })
}

func (a *authority) issue(r *http.Request) {
	var signed struct{ Payload string }
	var payload struct{ CSR string }
	_ = json.NewDecoder(r.Body).Decode(&signed)
	_ = json.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(signed.Payload))).Decode(&payload)
	der, _ := base64.RawURLEncoding.DecodeString(payload.CSR)
	if request, err := x509.ParseCertificateRequest(der); err == nil {
		template := &x509.Certificate{DNSNames: request.DNSNames, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 3, 0)}
		leaf, _ := x509.CreateCertificate(rand.Reader, template, a.root, request.PublicKey, a.key)
		a.issued = append(a.issued, leaf)
	}
}

// serve starts a gate that orders from this authority, which looks for the
// answer to its challenge there if reachable, and otherwise at its own address.
func (a *authority) serve(t *testing.T, data string, reachable bool) *rig {
	r := serve(t, Config{Listen: "0.0.0.0:0", Data: data, Domain: "Play.Test", authority: &acme.Client{DirectoryURL: a.URL}})
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.gate = a.Listener.Addr().String(); reachable {
		a.gate = r.hostPort()
	}
	return r
}

func (a *authority) visit(r *rig, name string) error {
	roots := x509.NewCertPool()
	roots.AddCert(a.root)
	conn, err := tls.Dial("tcp", r.hostPort(), &tls.Config{ServerName: name, RootCAs: roots})
	if err != nil {
		return err
	}
	return conn.Close()
}

func TestDomainGetsACertificateOnce(t *testing.T) {
	a, data := newAuthority(t), t.TempDir()
	for range 2 {
		r := a.serve(t, data, true)
		if address := r.Address(); address.Origin() != "https://"+testDomain || address.Fingerprint != "" || address.Invitation == "" {
			t.Errorf("the join address is %s", address)
		}
		if err := a.visit(r, testDomain); err != nil {
			t.Fatal(err, r.log.String())
		}
		if a.visit(r, "other.test") == nil || r.log.String() != "" {
			t.Errorf("another name was served, or logged: %s", r.log.String())
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.issued) != 1 {
		t.Errorf("a restart made it %d certificates", len(a.issued))
	}
}

func TestFailedChallengeIsLoggedWithTheRemedy(t *testing.T) {
	a := newAuthority(t)
	r := a.serve(t, t.TempDir(), false)
	if err := a.visit(r, testDomain); err == nil || !strings.Contains(r.log.String(), "port 443") {
		t.Errorf("the visit gave %v, and the log has %q", err, r.log.String())
	}
}
