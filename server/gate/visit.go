package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// refusalTime is how long a socket that is past a limit has to hear why.
const refusalTime = 4 * time.Second

// tlsHandshakeRecord is the first byte of every TLS connection.
const tlsHandshakeRecord = 22

// door is the listener as the HTTP server sees it: sockets are counted as they
// are accepted, before they have cost anything.
type door struct {
	net.Listener
	gate *Gate
}

func (d door) Accept() (net.Conn, error) {
	for {
		tcp, err := d.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if v := d.gate.admit(tcp); v != nil {
			return v, nil
		}
		_ = tcp.Close()
	}
}

// admit returns nil for a socket that there is no room even to refuse.
func (g *Gate) admit(tcp net.Conn) *visit {
	v := &visit{Conn: transport.Wrap(tcp), gate: g, from: addrPort(tcp.RemoteAddr()).Addr()}
	peer := g.peer(v.from, nil)
	exempt := peer.Exempt || g.isProxy(v.from)
	if len(g.config.Proxy) > 0 && !exempt {
		v.refusal = errBypass
	} else {
		v.giveBack, v.refusal = g.limits.sockets.take(peer.Addr, exempt)
	}
	if v.refusal != nil {
		var err error
		if v.giveBack, err = g.limits.refusals.take(peer.Addr, exempt); err != nil {
			g.noise.Warn("dropped a connection", "from", peer.Addr, "reason", v.refusal)
			return nil
		}
		time.AfterFunc(refusalTime, func() { _ = tcp.Close() })
	}
	if buffered, ok := tcp.(*net.TCPConn); ok {
		_ = buffered.SetWriteBuffer(sendBufferBytes)
	}
	v.holders.Store(1)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		v.letGo()
		return nil
	}
	g.visits[v] = nil
	g.busy.Add(1)
	return v
}

// visit is an accepted socket. On a TLS port it decides from the first byte
// whether to speak TLS, so that plain HTTP can be given a proper answer.
type visit struct {
	net.Conn
	gate *Gate
	from netip.Addr
	// refusal is the limit that the socket is past, if any.
	refusal error
	// holders counts the socket and whoever is serving it. The last gives its
	// place in the quota back.
	holders  atomic.Int32
	giveBack func()
	closing  sync.Once
	// stream is set by the first Read, which the HTTP server makes before it uses
	// the socket in any other way.
	stream io.ReadWriter
}

func (v *visit) Read(p []byte) (int, error) {
	if v.stream == nil {
		if err := v.greet(); err != nil {
			return 0, err
		}
	}
	return v.stream.Read(p)
}

func (v *visit) greet() error {
	v.stream = v.Conn
	if v.gate.tls == nil {
		return nil
	}
	peeked := &peekedConn{Conn: v.Conn, first: make([]byte, 1)}
	if _, err := io.ReadFull(v.Conn, peeked.first); err != nil {
		return err
	}
	if peeked.first[0] != tlsHandshakeRecord {
		v.stream = peeked
		return nil
	}
	secure := tls.Server(peeked, v.gate.tls)
	v.stream = secure
	// The HTTP server has set only the deadline for reading.
	_ = v.SetWriteDeadline(time.Now().Add(requestTime))
	err := secure.Handshake()
	if err != nil {
		v.gate.config.Log.Debug("a TLS handshake failed", "from", v.from, "error", err)
	}
	return err
}

func (v *visit) secure() bool {
	_, ok := v.stream.(*tls.Conn)
	return ok
}

func (v *visit) Write(p []byte) (int, error) { return v.stream.Write(p) }

// NetConn returns the socket beneath TLS, for [transport.Accept].
func (v *visit) NetConn() net.Conn { return v.Conn }

// CloseWrite lets the last answer out ahead of any reset.
func (v *visit) CloseWrite() error {
	if tcp, ok := v.Conn.(interface{ CloseWrite() error }); ok {
		return tcp.CloseWrite()
	}
	return errors.ErrUnsupported
}

// Close skips TLS's closing alert, which could wait on a frozen peer. HTTP and
// WebSocket both mark their own ends.
func (v *visit) Close() error {
	err := v.Conn.Close()
	v.closing.Do(func() {
		v.letGo()
		v.gate.mu.Lock()
		defer v.gate.mu.Unlock()
		delete(v.gate.visits, v)
		v.gate.busy.Done()
	})
	return err
}

func (v *visit) letGo() {
	if v.holders.Add(-1) == 0 {
		v.giveBack()
	}
}

// peekedConn puts back the byte that greet looked at.
type peekedConn struct {
	net.Conn
	first []byte
}

func (c *peekedConn) Read(p []byte) (int, error) {
	if len(c.first) == 0 {
		return c.Conn.Read(p)
	}
	n := copy(p, c.first)
	c.first = c.first[n:]
	return n, nil
}

type visitKey struct{}

func withVisit(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, visitKey{}, conn)
}

func visitOf(r *http.Request) *visit { return r.Context().Value(visitKey{}).(*visit) }
