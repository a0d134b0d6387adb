package transport

import (
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
	"syscall/js"

	"github.com/farfield-engine/farfield/protocol"
)

// A message buffer larger than keptBytes is dropped when its message has been used.
const keptBytes = 32 << 10

// maxUnreadBytes bounds what waits for Read, as a browser cannot be asked to
// stop receiving.
const maxUnreadBytes = 4 * protocol.MaxFrameBytes

// Dial connects to the server. The context covers only the dialling. An error
// that trying again cannot cure has a method Permanent, which returns true.
//
// The browser judges certificates itself, so the fingerprint plays no part, and
// it never tells a page why a connection failed.
func (a Address) Dial(ctx context.Context) (Conn, error) {
	if !a.TLS && !a.Loopback() {
		return nil, a.refusePlain()
	}
	c, err := openBrowserSocket("ws" + strings.TrimPrefix(a.Origin(), "http") + a.Path + PlayPath)
	if err != nil {
		return nil, permanent{fmt.Errorf("the browser will not connect to %s (%w): open the join address itself", a.hostPort(), err)}
	}
	select {
	case <-c.opened:
		return c, nil
	case <-c.closed:
	case <-ctx.Done():
	}
	select {
	case <-c.opened: // It has closed already, but may hold a refusal.
		return c, nil
	default:
	}
	_ = c.Close()
	return nil, fmt.Errorf("cannot reach %s: check your connection and that the server is running, or reload the page", a.hostPort())
}

// browserSocket uses the browser's WebSocket directly. The library's wrapper for
// it can drop messages that arrive just before a close, and its Close waits for
// the peer.
type browserSocket struct {
	ws             js.Value
	opened, closed chan struct{}
	arrived        chan struct{}
	hangUp         func()

	mu          sync.Mutex
	unread      []js.Value
	unreadBytes int

	message []byte
}

func openBrowserSocket(url string) (c *browserSocket, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	c = &browserSocket{
		ws:     js.Global().Get("WebSocket").New(url),
		opened: make(chan struct{}), closed: make(chan struct{}), arrived: make(chan struct{}, 1),
	}
	c.ws.Set("binaryType", "arraybuffer")
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch event := args[0]; event.Get("type").String() {
		case "open":
			close(c.opened)
		case "message":
			c.receive(event.Get("data"))
		case "close":
			c.hangUp()
		}
		return nil
	})
	listen := func(to any) {
		for _, event := range []string{"onopen", "onmessage", "onclose"} {
			c.ws.Set(event, to)
		}
	}
	c.hangUp = sync.OnceFunc(func() {
		listen(nil)
		handler.Release()
		c.ws.Call("close")
		close(c.closed)
	})
	listen(handler)
	return c, nil
}

func (c *browserSocket) receive(data js.Value) {
	if data.Type() == js.TypeString {
		c.hangUp()
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	size := data.Get("byteLength").Int()
	if size > protocol.MaxFrameBytes || c.unreadBytes+size > maxUnreadBytes {
		c.hangUp()
		return
	}
	c.unread, c.unreadBytes = append(c.unread, data), c.unreadBytes+size
	select {
	case c.arrived <- struct{}{}:
	default:
	}
}

func (c *browserSocket) Read() ([]byte, error) {
	for closed := false; !c.take(); {
		if closed {
			return nil, net.ErrClosed
		}
		select {
		case <-c.arrived:
		case <-c.closed:
			closed = true
		}
	}
	return c.message, nil
}

// take moves the oldest unread message, if there is one, to c.message.
func (c *browserSocket) take() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.unread) == 0 {
		return false
	}
	data := js.Global().Get("Uint8Array").New(c.unread[0])
	c.unread[0], c.unread = js.Undefined(), c.unread[1:]
	size := data.Length()
	c.unreadBytes -= size
	if size > cap(c.message) || cap(c.message) > keptBytes {
		c.message = make([]byte, size)
	}
	c.message = c.message[:size]
	js.CopyBytesToGo(c.message, data)
	return true
}

func (c *browserSocket) Write(message []byte) error {
	select {
	case <-c.closed:
		return net.ErrClosed
	default:
	}
	data := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(data, message)
	c.ws.Call("send", data)
	return nil
}

func (c *browserSocket) Close() error {
	c.hangUp()
	return nil
}
