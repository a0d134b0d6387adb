//go:build !js

package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/farfield-engine/farfield/protocol"
)

const (
	// A server's buffers suit the usual message, since it has thousands of each.
	readBufferBytes  = 512
	writeBufferBytes = 1 << 10
	// A message buffer larger than this is dropped when its message has been used.
	keptBytes = 32 << 10

	// Pings, pongs and empty fragments are handled inside Read, where a caller's
	// limit on messages cannot see them, so they have limits here.
	controlsPerSecond = 2
	controlBurst      = 20
	framingBytes      = 2 << 10
)

var errText = errors.New("the peer sent text, and messages are binary")

// Accept upgrades a request to a connection, or answers it with an error. The
// caller must have checked the request's origin. The connection keeps nothing of
// the HTTP server's, so the handler should pass it on and return.
func Accept(w http.ResponseWriter, r *http.Request) (Conn, error) {
	h := &hijacker{ResponseWriter: w}
	var c *webSocket
	controls := rate.NewLimiter(controlsPerSecond, controlBurst)
	tolerate := func(context.Context, []byte) bool {
		if !controls.Allow() {
			_ = c.Close()
		}
		return !c.closed.Load()
	}
	ws, err := websocket.Accept(h, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived:     tolerate,
		OnPongReceived:     func(ctx context.Context, payload []byte) { tolerate(ctx, payload) },
	})
	if err != nil {
		return nil, err
	}
	c = newWebSocket(ws, h.socket, protocol.MaxRequestBytes)
	return eagerIfWired(c, serverFrame), nil
}

// hijacker gives the library our socket and buffers in place of the HTTP server's.
type hijacker struct {
	http.ResponseWriter
	socket *socket
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	s := &socket{Conn: conn, wire: hasten(conn), early: bytes.Clone(early)}
	h.socket = s
	return s, bufio.NewReadWriter(bufio.NewReaderSize(s, readBufferBytes), bufio.NewWriterSize(s, writeBufferBytes)), nil
}

// webSocket passes the library only contexts that never end, since any other
// costs allocations for each message. Close wakes it through the socket instead.
type webSocket struct {
	ws     *websocket.Conn
	socket *socket
	// frame is set for an [eagerSocket].
	frame func(dst, message []byte) []byte
	// allowance is what one message may take on the wire.
	allowance int
	closed    atomic.Bool
	// These let the farewell wait until Read and Write have left the socket.
	reading, writing sync.Mutex
	message          []byte
}

func newWebSocket(ws *websocket.Conn, s *socket, maxMessageBytes int) *webSocket {
	ws.SetReadLimit(int64(maxMessageBytes))
	// A proxy may cut a large message into many fragments, each with a header.
	return &webSocket{ws: ws, socket: s, allowance: maxMessageBytes + maxMessageBytes/16 + framingBytes}
}

func (c *webSocket) Read() ([]byte, error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.closed.Load() {
		return nil, net.ErrClosed
	}
	if c.message = c.message[:0]; cap(c.message) > keptBytes {
		c.message = nil
	}
	c.socket.allowance = c.allowance
	kind, r, err := c.ws.Reader(context.Background())
	if err == nil && kind != websocket.MessageBinary {
		err = errText
	}
	for err == nil {
		if len(c.message) == cap(c.message) {
			c.message = slices.Grow(c.message, max(len(c.message), 128))
		}
		var n int
		n, err = r.Read(c.message[len(c.message):cap(c.message)])
		c.message = c.message[:len(c.message)+n]
		if errors.Is(err, io.EOF) {
			return c.message, nil
		}
	}
	_ = c.Close()
	return nil, err
}

func (c *webSocket) Write(message []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.closed.Load() {
		return net.ErrClosed
	}
	if err := c.ws.Write(context.Background(), websocket.MessageBinary, message); err != nil {
		return err
	}
	return c.socket.drain()
}

func (c *webSocket) Close() error {
	if !c.closed.Swap(true) {
		_ = c.socket.Close()
		go c.farewell()
	}
	return nil
}

// farewell makes the closing handshake, without which a browser reports an error
// and may discard the last message.
func (c *webSocket) farewell() {
	c.reading.Lock()
	c.writing.Lock()
	deadline := time.Now().Add(linger)
	_ = c.socket.SetDeadline(deadline)
	c.writing.Unlock()
	c.reading.Unlock()
	_ = c.ws.Close(websocket.StatusNormalClosure, "")
	c.socket.release(deadline)
}
