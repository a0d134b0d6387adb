//go:build !js

package transport

import (
	"net"
	"sync"
	"sync/atomic"
)

// clogBytes is how much may spill before reading stops. TLS and WebSocket both
// answer some messages by themselves, and those answers must not pile up.
const clogBytes = 256 << 10

// wire is a TCP connection whose writes stop waiting once it carries a WebSocket.
// It lies beneath TLS and the WebSocket library, so that neither can be left
// holding its lock by a frozen peer.
type wire struct {
	net.Conn
	direct         direct
	eager, clogged atomic.Bool

	mu sync.Mutex
	// spill is what the kernel had no room for. A goroutine is draining it for as
	// long as drained is not nil, and then closes that.
	spill   []byte
	drained chan struct{}
	err     error
}

// Wrap prepares a TCP connection so that [Accept] can make an [Eager] connection
// of it, where the system allows. Any layer on top needs a method NetConn that
// returns the one beneath, as TLS has.
func Wrap(tcp net.Conn) net.Conn {
	if w := (&wire{Conn: tcp}); w.direct.open(tcp) {
		return w
	}
	return tcp
}

// hasten makes the wire beneath conn eager and returns it, if there is one.
func hasten(conn net.Conn) *wire {
	for {
		switch c := conn.(type) {
		case *wire:
			c.eager.Store(true)
			return c
		case interface{ NetConn() net.Conn }:
			conn = c.NetConn()
		default:
			return nil
		}
	}
}

func (w *wire) Read(p []byte) (int, error) {
	if !w.eager.Load() {
		return w.Conn.Read(p)
	}
	if w.clogged.Load() {
		_ = w.wait() // What came before a write failed can still be read.
	}
	return w.direct.read(p)
}

func (w *wire) Write(p []byte) (int, error) {
	if !w.eager.Load() {
		return w.Conn.Write(p)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	var n int
	if w.err == nil && w.drained == nil {
		n, w.err = w.direct.offer(p)
	}
	if w.err != nil || n == len(p) {
		return n, w.err
	}
	w.spill = append(w.spill, p[n:]...)
	w.clogged.Store(len(w.spill) > clogBytes)
	if w.drained == nil {
		w.drained = make(chan struct{})
		go w.drain()
	}
	return len(p), nil
}

func (w *wire) drain() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.spill) > 0 && w.err == nil {
		rest := w.spill
		w.spill = nil
		w.clogged.Store(false)
		w.mu.Unlock()
		_, err := w.Conn.Write(rest)
		w.mu.Lock()
		w.err = err
	}
	close(w.drained)
	w.spill, w.drained = nil, nil
}

// behind returns a channel that closes when the spill has gone, or nil if it has.
func (w *wire) behind() (<-chan struct{}, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.drained, w.err
}

// wait returns once the kernel has all that was written.
func (w *wire) wait() error {
	for {
		drained, err := w.behind()
		if drained == nil {
			return err
		}
		<-drained
	}
}

// CloseWrite ends the stream after all that was written.
func (w *wire) CloseWrite() error {
	if err := w.wait(); err != nil {
		return err
	}
	return w.Conn.(*net.TCPConn).CloseWrite()
}
