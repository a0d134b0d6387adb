//go:build !linux && !js

package transport

import (
	"errors"
	"net"
)

// direct exists only on Linux. Elsewhere no connection is [Eager].
type direct struct{}

func (*direct) open(net.Conn) bool        { return false }
func (*direct) read([]byte) (int, error)  { return 0, errors.ErrUnsupported }
func (*direct) offer([]byte) (int, error) { return 0, errors.ErrUnsupported }
