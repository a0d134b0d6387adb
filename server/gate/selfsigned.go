package gate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"path/filepath"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// certificateFile holds the key too, so that a crash cannot leave half a pair.
const certificateFile = "certificate.pem"

func (g *Gate) useSelfSigned() error {
	content, err := keepSecret(g.config.Data, certificateFile, func() ([]byte, error) { return selfSign("localhost") })
	if err != nil {
		return err
	}
	certificate, err := tls.X509KeyPair(content, content)
	if err != nil {
		return fmt.Errorf("%s is damaged (%w): restore it, or delete it and share the new join address", filepath.Join(g.config.Data, certificateFile), err)
	}
	fingerprint := transport.Fingerprint(certificate.Certificate[0])
	g.fingerprint = func() string { return fingerprint }
	g.useTLS(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return &certificate, nil })
	return nil
}

// selfSign returns a certificate and its key as PEM. It is trusted by its
// fingerprint alone, so it might as well outlast the server.
func selfSign(name string) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Farfield server"}, DNSNames: []string{name},
		NotBefore: now.AddDate(0, 0, -1), NotAfter: now.AddDate(50, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), nil
}
