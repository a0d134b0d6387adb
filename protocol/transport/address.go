package transport

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
)

const (
	// DefaultPort is assumed in an address that has neither a port nor a scheme.
	DefaultPort = 7777
	// PlayPath is where a server accepts WebSockets.
	PlayPath = "/play"

	lettersAndDigits = "abcdefghijklmnopqrstuvwxyz0123456789"
)

// Address says where a server is, and how to know it.
type Address struct {
	// Host is a name in lower case, or an IP address without brackets.
	Host string
	Port uint16
	// Path is empty, or a prefix such as /game under which a proxy serves.
	Path string
	// TLS may be false only on loopback.
	TLS bool
	// Fingerprint pins the server's certificate; see [Fingerprint]. If it is
	// empty, the system's authorities must vouch for the certificate.
	Fingerprint string
	// Invitation is the secret that a new character needs, in lower case.
	Invitation string
}

// Fingerprint returns the SHA-256 of a DER certificate in hexadecimal, which is
// also what a browser shows for it.
func Fingerprint(certificate []byte) string {
	sum := sha256.Sum256(certificate)
	return hex.EncodeToString(sum[:])
}

// ParseAddress reads a join address, or what people type instead: host,
// host:port, :port, or an http, https, ws or wss URL. Without a scheme, loopback
// is plain and anything else is TLS.
func ParseAddress(text string) (Address, error) {
	// Errors quote only the part before the secrets.
	place, secrets, _ := strings.Cut(strings.Trim(text, " \t\r\n\u00a0\"'<>"), "#")
	place = strings.TrimSpace(place)
	a, err := parseAddress(place, secrets)
	if err != nil {
		return Address{}, fmt.Errorf("%q is not a server's address: %w", place, err)
	}
	return a, nil
}

var (
	errForm  = errors.New("write it like example.org, 192.0.2.1:7777 or https://example.org/")
	errPlain = errors.New("only a server on this machine may be joined without encryption, so write https://")
)

func parseAddress(place, secrets string) (a Address, err error) {
	place, _, _ = strings.Cut(place, "?")
	scheme, rest, found := strings.Cut(place, "://")
	if !found {
		scheme, rest = "", place
	}
	scheme = strings.ToLower(scheme)
	authority, prefix, _ := strings.Cut(rest, "/")
	switch scheme {
	case "":
		a.Port = DefaultPort
	case "http", "ws":
		a.Port = 80
	case "https", "wss":
		a.Port, a.TLS = 443, true
	default:
		return a, errForm
	}
	if err := a.setAuthority(authority); err != nil {
		return a, err
	}
	if !only(strings.ToLower(prefix), lettersAndDigits+"/-._~") {
		return a, errors.New("its path may hold only letters, digits and / - . _ ~")
	}
	a.Path = strings.TrimSuffix(path.Clean("/"+prefix), "/")
	// People also paste the WebSocket's own URL. A page that a proxy serves under
	// that same name is told apart by its scheme and final slash.
	page := strings.HasPrefix(scheme, "http") && strings.HasSuffix(prefix, "/")
	if !page && strings.HasSuffix(strings.ToLower(a.Path), PlayPath) {
		a.Path = a.Path[:len(a.Path)-len(PlayPath)]
	}
	if err := a.setSecrets(secrets); err != nil {
		return a, err
	}
	if scheme == "" {
		a.TLS = !a.Loopback() || a.Fingerprint != ""
	}
	switch {
	case !a.TLS && !a.Loopback():
		return a, errPlain
	case !a.TLS && a.Fingerprint != "":
		return a, errors.New("it names a certificate, so it must start with https://")
	}
	return a, nil
}

func (a *Address) setAuthority(authority string) error {
	if authority == "" {
		return errForm
	}
	host, port, err := net.SplitHostPort(authority)
	if err != nil { // No port, which is also how an IPv6 address without brackets is taken.
		host = authority
		if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
			host = host[1 : len(host)-1]
		}
	} else {
		n, err := strconv.ParseUint(strings.TrimSpace(port), 10, 16)
		if err != nil || n == 0 {
			return errors.New("its port must be a number from 1 to 65535")
		}
		a.Port = uint16(n)
	}
	host = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(host)), ".")
	ip, err := netip.ParseAddr(host)
	switch {
	case host == "" && port != "", ip.Unmap().IsUnspecified():
		a.Host = "127.0.0.1" // As copied from a listen address.
	case err == nil && ip.Zone() == "":
		a.Host = ip.Unmap().String()
	case only(host, lettersAndDigits+"-._") && !strings.Contains("."+host+".", ".."):
		a.Host = host
	default:
		return errForm
	}
	return nil
}

func (a *Address) setSecrets(fragment string) error {
	// Mail and chat programs escape the separators, and wrap long lines.
	if plain, err := url.PathUnescape(fragment); err == nil {
		fragment = plain
	}
	fragment = strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(fragment), "")), "/")
	for field := range strings.FieldsFuncSeq(fragment, func(r rune) bool { return r == '+' || r == '&' }) {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "invite":
			if a.Invitation = value; value == "" || !only(value, lettersAndDigits+"-_") {
				return errors.New("its invitation is damaged, so copy the whole address again")
			}
		case "cert":
			a.Fingerprint = strings.ReplaceAll(value, ":", "")
			if sum, err := hex.DecodeString(a.Fingerprint); err != nil || len(sum) != sha256.Size {
				return errors.New("its certificate fingerprint is cut short or damaged, so copy the whole address again")
			}
		}
	}
	return nil
}

func only(text, allowed string) bool { return strings.Trim(text, allowed) == "" }

// Loopback reports whether the server is on this machine.
func (a Address) Loopback() bool {
	ip, _ := netip.ParseAddr(a.Host)
	return a.Host == "localhost" || ip.IsLoopback()
}

// Server names the server, as a key for tokens. It holds no secret, and is the
// same however the address was written.
func (a Address) Server() string {
	if a.Host == "127.0.0.1" || a.Host == "::1" {
		a.Host = "localhost"
	}
	return a.hostPort() + a.Path
}

// Origin returns the scheme, host and port, as a browser writes them.
func (a Address) Origin() string {
	if a.TLS {
		return "https://" + a.authority()
	}
	return "http://" + a.authority()
}

// String returns the join address, which works in a browser and on a command
// line. Its secrets are in the fragment, which a browser does not send.
func (a Address) String() string {
	text, separator := a.Origin()+a.Path+"/", "#"
	if a.Invitation != "" {
		text, separator = text+"#invite="+a.Invitation, "+"
	}
	if a.Fingerprint != "" {
		text += separator + "cert=" + a.Fingerprint
	}
	return text
}

func (a Address) hostPort() string { return net.JoinHostPort(a.Host, strconv.Itoa(int(a.Port))) }

func (a Address) authority() string {
	if a.TLS {
		return strings.TrimSuffix(a.hostPort(), ":443")
	}
	return strings.TrimSuffix(a.hostPort(), ":80")
}

// permanent is a failure to dial that trying again cannot cure.
type permanent struct{ error }

func (permanent) Permanent() bool { return true }
func (p permanent) Unwrap() error { return p.error }

func (a Address) refusePlain() error {
	return permanent{fmt.Errorf("cannot join %s: %w", a.hostPort(), errPlain)}
}
