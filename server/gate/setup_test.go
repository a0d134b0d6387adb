package gate

import (
	"bytes"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// rig is a gate whose players get an echo. All its traffic is on loopback, but a
// test can say where the next sockets seem to come from.
type rig struct {
	*Gate
	t     *testing.T
	peers chan Peer
	from  atomic.Pointer[net.TCPAddr]
	log   logBuffer
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

type disguisingListener struct {
	net.Listener
	from *atomic.Pointer[net.TCPAddr]
}

func (l disguisingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if from := l.from.Load(); err == nil && from != nil {
		return disguisedConn{conn.(*net.TCPConn), from}, nil
	}
	return conn, err
}

type disguisedConn struct {
	*net.TCPConn
	from net.Addr
}

func (c disguisedConn) RemoteAddr() net.Addr { return c.from }

// listen makes a rig that is not serving yet.
func listen(t *testing.T, config Config) *rig {
	t.Helper()
	r := &rig{t: t, peers: make(chan Peer, 1000)}
	if config.Listen == "" {
		config.Listen = "127.0.0.1:0"
	}
	if config.Data == "" {
		config.Data = t.TempDir()
	}
	config.Log = slog.New(slog.NewTextHandler(&r.log, nil))
	var err error
	if r.Gate, err = Listen(config); err != nil {
		t.Fatal(err)
	}
	r.listener = disguisingListener{r.listener, &r.from}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func serve(t *testing.T, config Config) *rig {
	t.Helper()
	r := listen(t, config)
	r.Serve(r.echo)
	return r
}

func (r *rig) echo(conn transport.Conn, peer Peer) {
	r.peers <- peer
	for {
		if message, err := conn.Read(); err != nil || conn.Write(message) != nil {
			return
		}
	}
}

func (r *rig) comeFrom(addr string) {
	r.from.Store(net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(addr), 1)))
}

// local is the join address, pointed at loopback.
func (r *rig) local() transport.Address {
	a := r.Address()
	a.Host, a.Port, a.Path, a.TLS = "127.0.0.1", addrPort(r.Addr()).Port(), "", r.tls != nil
	return a
}

func (r *rig) hostPort() string {
	return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), r.local().Port).String()
}

// try returns a connection that has echoed, or else the reason for refusing it.
func (r *rig) try() (transport.Conn, string) {
	r.t.Helper()
	conn, err := r.local().Dial(r.t.Context())
	if err != nil {
		return nil, err.Error()
	}
	r.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.Write([]byte("echo"))
	message, err := conn.Read()
	if string(message) == "echo" {
		return conn, ""
	}
	var frame protocol.Frame
	if err != nil || frame.UnmarshalVT(message) != nil || len(frame.Notes) != 1 || !frame.Notes[0].GetRefusal().GetRetry() {
		r.t.Fatalf("got %q, %v, which is neither an echo nor a refusal", message, err)
	}
	_ = conn.Close()
	return nil, frame.Notes[0].GetRefusal().Reason
}

func (r *rig) join() (transport.Conn, Peer) {
	r.t.Helper()
	conn, reason := r.try()
	if conn == nil {
		r.t.Fatal("refused:", reason)
	}
	return conn, <-r.peers
}

// get makes a plain request with the given header names and values, as a
// WebSocket handshake if it is for /play. The answer stays open until the test ends.
func (r *rig) get(path string, header ...string) *http.Response {
	r.t.Helper()
	request, _ := http.NewRequestWithContext(r.t.Context(), http.MethodGet, "http://"+r.hostPort()+path, nil)
	if path == transport.PlayPath {
		header = append(header, "Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	}
	setHeader(request, header)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (r *rig) status(path string, header ...string) int {
	r.t.Helper()
	return r.get(path, header...).StatusCode //nolint:bodyclose // Closed when the test ends.
}

func setHeader(request *http.Request, header []string) {
	for i := 0; i < len(header); i += 2 {
		if header[i] == "Host" {
			request.Host = header[i+1]
		} else {
			request.Header.Add(header[i], header[i+1])
		}
	}
}

func prefixes(texts ...string) (all []netip.Prefix) {
	for _, text := range texts {
		all = append(all, netip.MustParsePrefix(text))
	}
	return all
}
