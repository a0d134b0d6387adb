package gate

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/crypto/acme"

	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server/web"
)

// The limits that a zero [Config] gets.
const (
	DefaultConnectionsPerAddress = 64
	DefaultMaxConnections        = 8192
)

// Config says where and how to listen. Errors name its fields by the flags of
// headless that set them.
type Config struct {
	// Listen is a host and port. The default is 127.0.0.1:7777.
	Listen string
	// Data is the folder that keeps the invitation and certificates. It is made if
	// either is needed.
	Data string
	// Public lets anybody make a character, without an invitation.
	Public bool
	// Cert and Key are PEM files, which are read again when they change.
	Cert, Key string
	// Domain is a name to get a certificate for, from Let's Encrypt.
	Domain string
	// Proxy lists the reverse proxies that speak TLS for this server.
	Proxy []netip.Prefix
	// URL is the address that players use, behind a proxy or NAT.
	URL string
	// ConnectionsPerAddress and MaxConnections have defaults when zero.
	ConnectionsPerAddress, MaxConnections int
	// Log is silent by default.
	Log *slog.Logger
	// Pages answers everything but /play. The default is the browser client that
	// was embedded in this program.
	Pages http.Handler

	// authority stands in for Let's Encrypt in tests.
	authority *acme.Client
}

// settle fills in defaults, and refuses options that contradict each other.
func (c *Config) settle() error {
	c.Listen = cmp.Or(strings.TrimSpace(c.Listen), fmt.Sprint("127.0.0.1:", transport.DefaultPort))
	c.ConnectionsPerAddress = cmp.Or(c.ConnectionsPerAddress, DefaultConnectionsPerAddress)
	c.MaxConnections = cmp.Or(c.MaxConnections, DefaultMaxConnections)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Pages == nil {
		c.Pages = web.Handler(web.Embedded())
	}
	c.Domain = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(c.Domain)), ".")
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		return fmt.Errorf("--listen %q is not a host and port: write 127.0.0.1:7777 for this machine alone, or :7777 for everyone", c.Listen)
	}
	switch {
	case c.ConnectionsPerAddress < 0 || c.MaxConnections < 0:
		return errors.New("--connections-per-address and --max-connections cannot be negative: give a count, or 0 for the default")
	case (c.Cert == "") != (c.Key == ""):
		return errors.New("--cert and --key go together: give both, or neither for a self-signed certificate")
	case c.Cert != "" && c.Domain != "":
		return errors.New("--domain gets its own certificate: drop --cert and --key, or use --url in place of --domain")
	case len(c.Proxy) > 0 && (c.Cert != "" || c.Domain != ""):
		return errors.New("behind --proxy it is the proxy that speaks TLS: drop --cert, --key and --domain, and give its address as --url")
	case slices.ContainsFunc(c.Proxy, func(p netip.Prefix) bool { return !p.IsValid() || p.Bits() == 0 }):
		return errors.New("--proxy must not cover every address, or anybody could pose as anybody: give the proxy's own, like 127.0.0.1/32")
	case c.Domain != "" && !isDomain(c.Domain):
		return fmt.Errorf("--domain %q is not a domain name: write it like play.example.org, with no scheme or port", c.Domain)
	}
	return nil
}

func isDomain(name string) bool {
	a, err := transport.ParseAddress(name)
	return err == nil && a.Host == name && strings.Contains(name, ".") && net.ParseIP(name) == nil
}
