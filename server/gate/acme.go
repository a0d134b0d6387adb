package gate

import (
	"crypto/tls"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// acmeFolder keeps the account's key and the certificates.
const acmeFolder = "acme"

// useACME gets a certificate when the first visitor asks for the domain. The
// authority checks by connecting to port 443 (TLS-ALPN-01), so no other port is
// opened.
func (g *Gate) useACME() error {
	domain := g.config.Domain
	if g.config.Data == "" {
		return errNoData
	}
	// autocert ignores a failure to save, and would order anew at every start until
	// the authority refused. Writing a file now finds that out.
	folder := filepath.Join(g.config.Data, acmeFolder)
	if err := saveSecret(filepath.Join(folder, "domain"), []byte(domain+"\n")); err != nil {
		return fmt.Errorf("cannot keep certificates (%w): check the permissions and free space of %s, or give another --data", err, folder)
	}
	manager := &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(domain),
		Cache: autocert.DirCache(folder), Client: g.config.authority,
	}
	g.useTLS(func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := manager.GetCertificate(hello)
		if err != nil && strings.EqualFold(hello.ServerName, domain) {
			g.noise.Error("cannot get a certificate: check that the domain points at this machine, and that port 443 reaches this server",
				"domain", domain, "error", err)
		}
		return certificate, err
	})
	g.tls.NextProtos = append(g.tls.NextProtos, acme.ALPNProto)
	g.address.Host, g.address.Port = domain, 443
	return nil
}
