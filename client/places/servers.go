package places

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net"
	"path/filepath"
	"strconv"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// Server returns the place of a server, however its address is written, with the
// character that is remembered there. Nothing is kept until [Note] is called.
func (s *Shelf) Server(address transport.Address) Place {
	key := sha256.Sum256([]byte(address.Server()))
	p, _ := At(filepath.Join(s.Servers, fmt.Sprintf("%s-%x", stem(address.Host), key[:6])))
	if known, err := transport.ParseAddress(p.Address); err == nil {
		address.Invitation = cmp.Or(address.Invitation, known.Invitation)
	}
	p.Name, p.Address = net.JoinHostPort(address.Host, strconv.Itoa(int(address.Port)))+address.Path, address.String()
	return p
}
