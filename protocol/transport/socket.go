//go:build !js

package transport

import (
	"bytes"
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
	// pooledBytes is the largest gathering buffer that is kept for reuse.
	pooledBytes = 256 << 10
)

// errHungUp replaces io.EOF, which the WebSocket library takes for the end of a
// message even when the stream stops in the middle of one.
var errHungUp = errors.New("the peer hung up")

var errPadded = errors.New("the peer sent far more than its message")

// Few connections write a large message at any moment, so they share buffers.
var gatherings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// socket is the byte stream as the WebSocket library sees it.
type socket struct {
	net.Conn
	// early holds what the HTTP server read beyond the handshake.
	early []byte
	// allowance is how much more may be read before a message is complete.
	allowance int

	// The library also writes from the reading goroutine, to answer pings.
	writing  sync.Mutex
	gathered *bytes.Buffer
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

func (s *socket) Write(p []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.gathered != nil {
		return s.gathered.Write(p)
	}
	return s.send(p)
}

// send fails for good once it has failed, since half a frame may have gone out.
func (s *socket) send(p []byte) (n int, err error) {
	if s.writeErr == nil {
		n, s.writeErr = s.Conn.Write(p)
	}
	return n, s.writeErr
}

// gather holds writes back until flush, so that a message which overflows the
// library's small buffer still costs one system call.
func (s *socket) gather() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.gathered = gatherings.Get().(*bytes.Buffer)
}

func (s *socket) flush() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.send(s.gathered.Bytes())
	if s.gathered.Cap() <= pooledBytes {
		s.gathered.Reset()
		gatherings.Put(s.gathered)
	}
	s.gathered = nil
	return err
}

// Close only wakes whoever waits on the socket. The descriptor goes in release.
func (s *socket) Close() error { return s.SetDeadline(time.Unix(1, 0)) }

// release closes the descriptor once the peer has hung up, or at the deadline.
// Closing with input unread sends a reset, and that can destroy what the peer
// has yet to read.
func (s *socket) release(deadline time.Time) {
	tcp := s.tcp()
	defer tcp.Close()
	if half, ok := tcp.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil && tcp.SetDeadline(deadline) == nil {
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
