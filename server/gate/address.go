package gate

import "github.com/farfield-engine/farfield/protocol/transport"

func (g *Gate) prepare() error {
	bound := addrPort(g.Addr())
	g.address = transport.Address{Host: bound.Addr().String(), Port: bound.Port()}
	if g.outside {
		return errBypass
	}
	return nil
}
