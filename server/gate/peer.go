package gate

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

var (
	errBypass   = errors.New("this server is reached through its proxy: use the join address that its operator shares")
	errUnstated = errors.New("this request came through a proxy that the server does not know: its operator must name it with --proxy")
)

// Peer is what the gate knows of a connection.
type Peer struct {
	// Addr is what limits are counted against. An IPv6 address is masked to /64,
	// since one subscriber has at least that many.
	Addr netip.Addr
	// Exempt says that no limit per address applies: the peer is on loopback, and
	// is not the stated proxy.
	Exempt bool
	// Invitation is the secret that a new character needs, or empty for none.
	Invitation string
}

// peer identifies whoever is behind a socket from the given address.
func (g *Gate) peer(from netip.Addr, header http.Header) Peer {
	p := Peer{Addr: from, Exempt: from.IsLoopback() && !g.isProxy(from), Invitation: g.address.Invitation}
	// Each proxy appends whom it heard from, and all before the last stranger may
	// be that stranger's invention.
	hops := strings.Join(header.Values("X-Forwarded-For"), ",")
	for hops != "" && g.isProxy(p.Addr) {
		comma := strings.LastIndexByte(hops, ',')
		hop, ok := parseHop(hops[comma+1:])
		if !ok {
			break
		}
		p.Addr, hops = hop, hops[:max(comma, 0)]
	}
	if p.Addr.Is6() && !p.Addr.IsLoopback() {
		p.Addr = netip.PrefixFrom(p.Addr, 64).Masked().Addr()
	}
	return p
}

func parseHop(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	addr, err := netip.ParseAddr(text)
	return addr.Unmap().WithZone(""), err == nil
}

func (g *Gate) isProxy(addr netip.Addr) bool {
	return slices.ContainsFunc(g.config.Proxy, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// vetRoute refuses a request that went around the stated proxy, or through an
// unstated one on this machine, which would make the whole internet exempt.
func (g *Gate) vetRoute(from netip.Addr, header http.Header) error {
	switch {
	case g.isProxy(from):
	case !from.IsLoopback() && len(g.config.Proxy) > 0:
		return errBypass
	case from.IsLoopback() && header.Get("X-Forwarded-For")+header.Get("Forwarded") != "":
		return errUnstated
	}
	return nil
}

func addrPort(addr net.Addr) netip.AddrPort {
	tcp, _ := addr.(*net.TCPAddr)
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap().WithZone(""), tcp.AddrPort().Port())
}
