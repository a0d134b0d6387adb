package gate

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// idle opens a socket that says nothing.
func (r *rig) idle() net.Conn {
	r.t.Helper()
	conn, err := net.Dial("tcp", r.hostPort())
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (r *rig) wantRefusal(want error) {
	r.t.Helper()
	if _, reason := r.try(); reason != want.Error() {
		r.t.Errorf("the reason is %q, not %q", reason, want)
	}
}

func (r *rig) awaitRoom() {
	r.t.Helper()
	for range 5000 {
		if conn, _ := r.try(); conn != nil {
			return
		}
		time.Sleep(time.Millisecond)
	}
	r.t.Fatal("the place was never given back")
}

func TestLimitsCountFromAccept(t *testing.T) {
	r := serve(t, Config{Listen: "0.0.0.0:0", ConnectionsPerAddress: 2, MaxConnections: 6})
	r.comeFrom("2001:db8:0:1::1")
	idle := r.idle()
	if _, peer := r.join(); peer.Exempt || peer.Addr != netip.MustParseAddr("2001:db8:0:1::") {
		t.Errorf("the peer is %+v", peer)
	}
	r.comeFrom("2001:db8:0:1:ffff::2")
	r.wantRefusal(errCrowded)
	_ = idle.Close()
	r.awaitRoom()

	r.comeFrom("2001:db8:0:2::1")
	r.join()
	r.comeFrom("127.0.0.1")
	for range 3 {
		r.join()
	}
	r.wantRefusal(errFull)
}

func TestAConnectionCountsUntilPlayReturns(t *testing.T) {
	r, finish := listen(t, Config{MaxConnections: 1}), make(chan struct{})
	r.Serve(func(conn transport.Conn, peer Peer) {
		r.echo(conn, peer)
		<-finish
	})
	conn, _ := r.join()
	_ = conn.Write(make([]byte, 1<<20)) // Too large, so the gate hangs up.
	_, _ = conn.Read()
	r.wantRefusal(errFull)
	if status := r.status("/"); status != http.StatusServiceUnavailable {
		t.Errorf("the page of a full server answered %d", status)
	}
	close(finish)
	r.awaitRoom()
}

func TestScannersDoNotFloodTheLog(t *testing.T) {
	r := serve(t, Config{Listen: "0.0.0.0:0", URL: "play.test", MaxConnections: 1})
	r.join()
	for range 20 {
		r.wantRefusal(errFull)
		junk := r.idle()
		_, _ = junk.Write([]byte("\x16\x03\x01\x00\x04junk"))
		_, _ = io.Copy(io.Discard, junk)
	}
	if log := r.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, errFull.Error()) {
		t.Errorf("the log has:\n%s", log)
	}
}

func TestHeaderSizeIsLimited(t *testing.T) {
	if status := serve(t, Config{}).status("/", "Cookie", strings.Repeat("x", 17<<10)); status != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("a large header got %d", status)
	}
}

// pipeListener is a network in memory, on which a test's clock can run.
type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

type pipeConn struct{ net.Conn }

func (pipeConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 1} }

func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 2), Port: 1} }

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return pipeConn{conn}, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

// lifeOf connects, sends start, then a byte each second if there was a start, and
// returns how long the gate put up with that.
func (l *pipeListener) lifeOf(start string) time.Duration {
	near, far := net.Pipe()
	defer near.Close()
	l.conns <- far
	began := time.Now()
	for next := start; ; next = start[:min(len(start), 1)] {
		_ = near.SetDeadline(time.Now().Add(time.Second))
		if next != "" {
			_, _ = near.Write([]byte(next))
		}
		if _, err := io.Copy(io.Discard, near); !errors.Is(err, os.ErrDeadlineExceeded) || time.Since(began) > time.Hour {
			return time.Since(began)
		}
	}
}

func TestSlowSocketsCostABoundedTime(t *testing.T) {
	config := Config{Data: t.TempDir(), ConnectionsPerAddress: 1}
	synctest.Test(t, func(t *testing.T) {
		l := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
		_ = config.settle()
		g, err := newGate(config, l)
		if err != nil {
			t.Fatal(err)
		}
		defer g.Close()
		g.Serve(nil)
		for _, start := range []string{"", "GET / HTTP/1.1\r\nHost: ", "\x16\x03\x01\x10\x00"} {
			if life := l.lifeOf(start); life != requestTime {
				t.Errorf("a socket that dribbled %q lasted %v", start, life)
			}
			synctest.Wait()
		}

		lives := make(chan time.Duration)
		const flood = 50
		for range flood {
			go func() { lives <- l.lifeOf("") }()
		}
		counts := map[time.Duration]int{}
		for range flood {
			counts[<-lives]++
		}
		if counts[requestTime] != 1 || counts[refusalTime] != refusalsPerAddress || counts[0] != flood-1-refusalsPerAddress {
			t.Errorf("a flood's sockets lasted %v", counts)
		}
		synctest.Wait()
		if left := len(g.limits.sockets.byAddress) + len(g.limits.refusals.byAddress); left > 0 {
			t.Errorf("%d addresses are still counted", left)
		}
	})
}
