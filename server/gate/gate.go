// Package gate is a server's edge: it listens, speaks TLS, limits connections,
// serves the browser client, and hands over each player's WebSocket.
// docs/hosting.md describes it for operators.
package gate

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

const (
	// requestTime covers the TLS handshake and a request, and the wait for another.
	requestTime = 10 * time.Second
	// answerTime lets a slow line fetch the browser client.
	answerTime = 10 * time.Minute
	// maxHeaderBytes leaves room for the cookies of other programs on the same
	// host. net/http allows 4 KiB more.
	maxHeaderBytes = 12 << 10
	// sendBufferBytes bounds what the kernel holds for a frozen peer, which
	// would otherwise grow to megabytes.
	sendBufferBytes = 128 << 10
)

// Gate accepts players. Its methods are safe for concurrent use.
type Gate struct {
	config   Config
	listener net.Listener
	http     *http.Server
	limits   *limits
	noise    *slog.Logger
	// outside says that other machines can reach the server.
	outside bool
	// address lacks the fingerprint, which can change.
	address transport.Address
	// tls is nil for plain HTTP.
	tls         *tls.Config
	fingerprint func() string

	mu     sync.Mutex
	closed bool
	// visits holds each open socket, with its WebSocket once it has one.
	visits map[*visit]transport.Conn
	busy   sync.WaitGroup
}

// Listen binds the address and prepares the certificate and the invitation.
// Players who connect wait until [Gate.Serve].
func Listen(config Config) (*Gate, error) {
	if err := config.settle(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, explainListen(config.Listen, err)
	}
	g, err := newGate(config, listener)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	return g, nil
}

func explainListen(address string, err error) error {
	remedy := "give --listen an address of this machine, such as :7777"
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err
		remedy = "stop whatever is using that port, or give --listen another address of this machine"
	}
	if errors.Is(err, os.ErrPermission) {
		remedy = "give --listen a port above 1023, or let the program bind low ports"
	}
	return fmt.Errorf("cannot listen on %s (%w): %s", address, err, remedy)
}

func newGate(config Config, listener net.Listener) (*Gate, error) {
	g := &Gate{
		config: config, listener: listener, visits: map[*visit]transport.Conn{},
		limits:      newLimits(config.ConnectionsPerAddress, config.MaxConnections),
		noise:       slog.New(&hush{Handler: config.Log.Handler()}),
		outside:     !addrPort(listener.Addr()).Addr().IsLoopback() || len(config.Proxy) > 0 || config.Domain != "",
		fingerprint: func() string { return "" },
	}
	g.http = &http.Server{
		ReadTimeout: requestTime, WriteTimeout: answerTime, MaxHeaderBytes: maxHeaderBytes,
		ConnContext: withVisit, DisableGeneralOptionsHandler: true,
		ErrorLog: slog.NewLogLogger(g.noise.Handler(), slog.LevelWarn),
	}
	return g, g.prepare()
}

func (g *Gate) useTLS(certificate func(*tls.ClientHelloInfo) (*tls.Certificate, error)) {
	// Without dynamic sizing, a message of up to 16 KiB is one record and one write.
	g.tls = &tls.Config{GetCertificate: certificate, NextProtos: []string{"http/1.1"}, DynamicRecordSizingDisabled: true}
}

// Addr returns the address that the gate is bound to.
func (g *Gate) Addr() net.Addr { return g.listener.Addr() }

// Address returns the join address, for the operator to share.
func (g *Gate) Address() transport.Address {
	a := g.address
	a.Fingerprint = g.fingerprint()
	return a
}

// Serve starts accepting, and returns at once. Call it only once. It calls play
// on a new goroutine for each player's connection, which counts against the
// limits until play returns, and is then closed.
func (g *Gate) Serve(play func(transport.Conn, Peer)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return
	}
	g.http.Handler = g.handler(play)
	g.busy.Go(func() {
		if err := g.http.Serve(door{g.listener, g}); !errors.Is(err, http.ErrServerClosed) {
			g.config.Log.Error("no more players can connect until the server is restarted", "error", err)
		}
	})
}

// Close stops listening and closes every connection, so a server with last words
// for its players says them first. It gives peers up to two seconds to receive
// those, and does not wait for play to return.
func (g *Gate) Close() error {
	g.mu.Lock()
	g.closed = true
	for _, conn := range g.visits {
		if conn != nil {
			_ = conn.Close()
		}
	}
	g.mu.Unlock()
	_ = g.http.Close()
	err := g.listener.Close() // The HTTP server has it only after Serve.
	g.busy.Wait()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// upgrade turns a request into a player's connection, and reports whether it did.
func (g *Gate) upgrade(w http.ResponseWriter, r *http.Request) (transport.Conn, bool) {
	conn, err := transport.Accept(w, r)
	if err != nil {
		return nil, false
	}
	v := visitOf(r)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, open := g.visits[v]; !open || g.closed {
		_ = conn.Close()
		return nil, false
	}
	g.visits[v] = conn
	return conn, true
}

// host runs play, and keeps its panic from ending the process.
func (g *Gate) host(play func(transport.Conn, Peer), conn transport.Conn, peer Peer, leave func()) {
	defer leave()
	defer conn.Close()
	defer func() {
		if cause := recover(); cause != nil {
			g.config.Log.Error("a connection was dropped after a panic", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	play(conn, peer)
}

// dismiss refuses in the game's own protocol, because a browser hides the answer
// to a failed handshake from the page.
func dismiss(conn transport.Conn, reason error) {
	note := &protocol.Note{Kind: &protocol.Note_Refusal{Refusal: &protocol.Refusal{Reason: reason.Error(), Retry: true}}}
	if frame, err := (&protocol.Frame{Notes: []*protocol.Note{note}}).MarshalVT(); err == nil {
		_ = conn.Write(frame)
	}
	_ = conn.Close()
}
