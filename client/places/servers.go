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

// AddServer remembers a server before it has been reached, since an address is long.
// One without a fingerprint replaces one that has it only once it has let the player in.
func (s *Shelf) AddServer(address transport.Address) (Place, error) {
	p := s.Server(address)
	kept, _ := At(p.Folder)
	if known, err := transport.ParseAddress(kept.Address); err == nil && known.Fingerprint != "" && address.Fingerprint == "" {
		return p, nil
	}
	return p, Note(p, p.Character)
}
