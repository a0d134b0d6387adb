package gate

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"

	"github.com/farfield-engine/farfield/protocol/transport"
)

func (g *Gate) useFiles() error {
	files := &certFiles{cert: g.config.Cert, key: g.config.Key, log: g.config.Log}
	if err := files.refresh(); err != nil {
		return err
	}
	for _, name := range files.current().Leaf.DNSNames {
		if g.outside && !strings.Contains(name, "*") {
			g.address.Host = strings.ToLower(name)
			break
		}
	}
	g.fingerprint = func() string {
		// A pin would spoil the address at the next renewal, so it is a last resort.
		if certificate := files.current(); !trusted(certificate, g.address.Host) {
			return transport.Fingerprint(certificate.Certificate[0])
		}
		return ""
	}
	g.useTLS(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return files.current(), nil })
	return nil
}

// trusted reports whether this machine's authorities vouch for the certificate.
func trusted(certificate *tls.Certificate, host string) bool {
	intermediates := x509.NewCertPool()
	for _, der := range certificate.Certificate[1:] {
		if parsed, err := x509.ParseCertificate(der); err == nil {
			intermediates.AddCert(parsed)
		}
	}
	_, err := certificate.Leaf.Verify(x509.VerifyOptions{DNSName: host, Intermediates: intermediates})
	return err == nil
}

// certFiles is the operator's certificate. It looks for a renewal at each
// handshake, which costs far more than the look.
type certFiles struct {
	cert, key string
	log       *slog.Logger

	mu          sync.Mutex
	stamp       string
	certificate *tls.Certificate
}

func (f *certFiles) current() *tls.Certificate {
	f.mu.Lock()
	defer f.mu.Unlock()
	// A renewal writes one file before the other, and the pair is wrong in between.
	if err := f.refresh(); err != nil {
		f.log.Warn("keeping the previous certificate", "error", err)
	}
	return f.certificate
}

// refresh reads the files if they have changed since the last try.
func (f *certFiles) refresh() error {
	stamp := stampOf(f.cert) + " " + stampOf(f.key)
	if stamp == f.stamp {
		return nil
	}
	f.stamp = stamp
	certificate, err := tls.LoadX509KeyPair(f.cert, f.key)
	if err != nil {
		return fmt.Errorf("cannot use %s and %s (%w): --cert must be a readable PEM certificate chain, and --key its private key", f.cert, f.key, err)
	}
	f.certificate = &certificate
	return nil
}

func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size(), info.Mode())
}
