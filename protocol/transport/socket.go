//go:build !js

package transport

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

const (
	// linger is how long a closed connection waits for its peer to hang up too.
	linger = 2 * time.Second
	// lingerBytes bounds what is read and thrown away in that time.
	lingerBytes = 1 << 20
)

// errHungUp replaces io.EOF, which the WebSocket library takes for the end of a
// message even when the stream stops in the middle of one.
var errHungUp = errors.New("the peer hung up")

var errPadded = errors.New("the peer sent far more than its message")

// socket is the byte stream as the WebSocket library sees it.
type socket struct {
	net.Conn
	// wire is beneath Conn, or nil.
	wire *wire
	// early holds what the HTTP server read beyond the handshake.
	early []byte
	// allowance is how much more may be read before a message is complete.
	allowance int

	// The library also writes from the reading goroutine, to answer pings.
	writing  sync.Mutex
	writeErr error
}

func (s *socket) Read(p []byte) (int, error) {
	if len(s.early) > 0 {
		n := copy(p, s.early)
		s.early = s.early[n:]
		return n, nil
	}
	if s.allowance < 0 {
		return 0, errPadded
	}
	n, err := s.Conn.Read(p)
	s.allowance -= n
	if errors.Is(err, io.EOF) {
		err = errHungUp
	}
	return n, err
}

// Write fails for good once it has failed, since half a frame may have gone out.
func (s *socket) Write(p []byte) (n int, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.writeErr == nil {
		n, s.writeErr = s.Conn.Write(p)
	}
	return n, s.writeErr
}

// drain waits until the kernel has all that was written.
func (s *socket) drain() error {
	if s.wire == nil {
		return nil
	}
	return s.wire.wait()
}

// Close only wakes whoever waits on the socket. The descriptor goes in release.
func (s *socket) Close() error { return s.SetDeadline(time.Unix(1, 0)) }

// release closes the descriptor once the peer has hung up, or at the deadline.
// Closing with input unread sends a reset, and that can destroy what the peer
// has yet to read.
func (s *socket) release(deadline time.Time) {
	tcp := s.tcp()
	defer tcp.Close()
	if half, ok := tcp.(interface{ CloseWrite() error }); ok && tcp.SetDeadline(deadline) == nil && half.CloseWrite() == nil {
		_, _ = io.CopyN(io.Discard, tcp, lingerBytes)
	}
}

// tcp looks beneath TLS, whose own Close can wait seconds for a frozen peer.
func (s *socket) tcp() net.Conn {
	if secure, ok := s.Conn.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return s.Conn
}
