package gate

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// prepare chooses how to speak TLS, and works out the join address.
func (g *Gate) prepare() error {
	c, bound := &g.config, addrPort(g.Addr())
	secure := c.Cert != "" || g.outside && len(c.Proxy) == 0
	g.address = transport.Address{Host: bound.Addr().String(), Port: bound.Port(), TLS: secure}
	switch {
	case !secure && !bound.Addr().IsLoopback():
		g.address.Host = "127.0.0.1" // From anywhere else, the way in is the proxy.
	case bound.Addr().IsUnspecified():
		g.address.Host = bestAddress(interfaceAddresses()).String()
	}
	var err error
	switch {
	case c.Cert != "":
		err = g.useFiles()
	case c.Domain != "":
		err = g.useACME()
	case secure:
		err = g.useSelfSigned()
	}
	if err == nil && c.URL != "" {
		err = g.useURL()
	}
	if err == nil && g.outside && !c.Public {
		g.address.Invitation, err = keepInvitation(c.Data)
	}
	if err != nil {
		return err
	}
	switch host, _ := netip.ParseAddr(g.address.Host); {
	case c.Domain != "" && bound.Addr().IsLoopback():
		c.Log.Warn("--domain needs the internet to reach this server on port 443, but it listens on loopback: add --listen :443")
	case len(c.Proxy) > 0 && c.URL == "":
		c.Log.Warn("the join address works only on this machine: give the proxy's public address as --url")
	case host.IsPrivate() && c.URL == "":
		c.Log.Info("the join address works on this network; for the internet, forward the port and give the public address as --url")
	}
	return nil
}

func (g *Gate) useURL() error {
	c := &g.config
	a, err := transport.ParseAddress(c.URL)
	if err != nil {
		return fmt.Errorf("--url: %w", err)
	}
	// A name alone stands for the port that players would otherwise use.
	if !strings.Contains(c.URL, "://") {
		if authority, _, _ := strings.Cut(c.URL, "/"); !hasPort(authority) {
			a.Port = g.address.Port
			if len(c.Proxy) > 0 {
				a.Port = 443
			}
		}
		a.TLS = a.TLS || g.tls != nil
	}
	switch {
	case a.Invitation != "" || a.Fingerprint != "":
		return errors.New("--url must stop before the #: the server adds the rest")
	case !g.outside && !a.Loopback():
		return fmt.Errorf("--url is a public address, but only this machine can reach %s: add --listen :%d, or name a reverse proxy with --proxy", g.Addr(), transport.DefaultPort)
	case len(c.Proxy) == 0 && a.Path != "":
		return errors.New("--url may have a path only behind a reverse proxy: drop the path, or name the proxy with --proxy")
	case len(c.Proxy) == 0 && a.TLS != (g.tls != nil):
		return fmt.Errorf("--url has the wrong scheme for a server on %s: leave the scheme out", g.Addr())
	case c.Domain != "" && a.Host != c.Domain:
		return fmt.Errorf("--url names %s, but the certificate will be for %s: drop --url", a.Host, c.Domain)
	}
	g.address = a
	return nil
}

func hasPort(authority string) bool {
	_, _, err := net.SplitHostPort(authority)
	return err == nil
}

// candidate is an address of one of this machine's network interfaces.
type candidate struct {
	device string
	addr   netip.Addr
}

func interfaceAddresses() (all []candidate) {
	devices, _ := net.Interfaces() // Without any, the address falls back to loopback.
	for _, device := range devices {
		if device.Flags&net.FlagUp == 0 || device.Flags&net.FlagRunning == 0 {
			continue
		}
		addrs, _ := device.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				all = append(all, candidate{device.Name, prefix.Addr().Unmap()})
			}
		}
	}
	return all
}

// bestAddress guesses which address the most players can reach.
func bestAddress(all []candidate) netip.Addr {
	all = slices.DeleteFunc(all, func(c candidate) bool { return !c.addr.IsGlobalUnicast() })
	if len(all) == 0 {
		return netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return slices.MinFunc(all, func(a, b candidate) int { return cmp.Compare(a.rank(), b.rank()) }).addr
}

// rank is lowest for the best: a real device before one for containers or a VPN,
// then IPv4, which every player has, then a public address.
func (c candidate) rank() (rank int) {
	virtual := []string{"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "podman", "cni", "lxc", "lxd", "tun", "utun", "wg", "tailscale", "zt"}
	if slices.ContainsFunc(virtual, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(c.device), prefix) }) {
		rank += 4
	}
	if c.addr.Is6() {
		rank += 2
	}
	if carrierNAT := netip.MustParsePrefix("100.64.0.0/10"); c.addr.IsPrivate() || carrierNAT.Contains(c.addr) {
		rank++
	}
	return rank
}
