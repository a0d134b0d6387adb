//go:build !js

package transport_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

// testServer accepts WebSockets.
type testServer struct {
	net.Listener
	address  transport.Address
	accepted chan transport.Conn
}

func (s *testServer) Accept() (net.Conn, error) {
	conn, err := s.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return transport.Wrap(conn), nil
}

func serve(tb testing.TB, secure bool) *testServer {
	s := &testServer{accepted: make(chan transport.Conn, 1)}
	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := transport.Accept(w, r); err == nil {
			s.accepted <- conn
		}
	}))
	s.Listener, web.Listener = web.Listener, s
	tb.Cleanup(web.Close)
	if secure {
		web.StartTLS()
		s.address = parse(tb, web.URL+"#cert="+transport.Fingerprint(web.Certificate().Raw))
	} else {
		web.Start()
		s.address = parse(tb, web.URL)
	}
	return s
}

func parse(tb testing.TB, text string) transport.Address {
	tb.Helper()
	a, err := transport.ParseAddress(text)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}

func (s *testServer) connect(tb testing.TB) (client, server transport.Conn) {
	tb.Helper()
	ctx, cancel := context.WithCancel(tb.Context())
	defer cancel() // The connection must outlive it.
	client, err := s.address.Dial(ctx)
	if err != nil {
		tb.Fatal(err)
	}
	server = <-s.accepted
	tb.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server
}

func plainAndTLS(t *testing.T, test func(*testing.T, *testServer)) {
	t.Run("plain", func(t *testing.T) { test(t, serve(t, false)) })
	t.Run("TLS", func(t *testing.T) { test(t, serve(t, true)) })
}

func pass(t *testing.T, from, to transport.Conn, size int) error {
	t.Helper()
	sent := bytes.Repeat([]byte("0123456"), size/7+1)[:size]
	written := make(chan error, 1)
	go func() { written <- from.Write(sent) }()
	got, err := to.Read()
	if err == nil && !bytes.Equal(got, sent) {
		t.Errorf("a message of %d bytes came as %d different ones", size, len(got))
	}
	return errors.Join(err, <-written)
}

func TestMessagesUpToTheLimits(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, s *testServer) {
		client, server := s.connect(t)
		for _, size := range []int{0, 1, 128, 1010, 1011, protocol.MaxRequestBytes} {
			if err := errors.Join(pass(t, client, server, size), pass(t, server, client, size)); err != nil {
				t.Fatalf("%d bytes: %v", size, err)
			}
		}
		if err := errors.Join(pass(t, server, client, protocol.MaxFrameBytes), server.Write([]byte{1})); err != nil {
			t.Fatal(err)
		}
		if small, err := client.Read(); err != nil || cap(small) > 32<<10 {
			t.Errorf("after a large message, the buffer still has %d bytes: %v", cap(small), err)
		}
		if pass(t, client, server, protocol.MaxRequestBytes+1) == nil {
			t.Error("the server read too large a request")
		}
		if client, server = s.connect(t); pass(t, server, client, protocol.MaxFrameBytes+1) == nil {
			t.Error("the client read too large a frame")
		}
	})
}

// crypto/tls makes one small allocation for each read, so this is for plain only.
func TestAMessageAllocatesNothing(t *testing.T) {
	const runs = 50
	client, server := serve(t, false).connect(t)
	for range runs + 1 {
		_ = client.Write(make([]byte, 200))
	}
	allocations := testing.AllocsPerRun(runs, func() {
		if message, err := server.Read(); err != nil || server.Write(message) != nil {
			t.Fatal("the echo failed")
		}
	})
	if allocations > 0 {
		t.Errorf("an echo made %v allocations", allocations)
	}
}

func TestLastMessageSurvivesUnreadInput(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, s *testServer) {
		// Large enough that its tail is still at the server when a reset would strike.
		last := make([]byte, 1<<20)
		for range 5 {
			client, server := s.connect(t)
			for range 20 {
				_ = client.Write(make([]byte, 1000))
			}
			go func() { _, _ = server.Write(last), server.Close() }()
			if got, err := client.Read(); err != nil || len(got) != len(last) {
				t.Fatalf("read %d bytes: %v", len(got), err)
			}
			if _, err := client.Read(); err == nil || !strings.Contains(err.Error(), "NormalClosure") {
				t.Fatalf("the stream ended with %v, not a closing handshake", err)
			}
		}
	})
}

func TestCloseWakesBothWithAFrozenPeer(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, s *testServer) {
		client, server := s.connect(t)
		woken := make(chan error)
		go func() {
			_, err := server.Read()
			woken <- err
		}()
		go func() {
			_ = server.Write(nil)
			woken <- server.Write(make([]byte, 32<<20)) // No socket holds this much.
		}()
		if _, err := client.Read(); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(server.Close(), server.Close()); err != nil {
			t.Error(err)
		}
		if first, second := <-woken, <-woken; first == nil || second == nil || server.Write(nil) == nil {
			t.Error("a Read or Write succeeded after Close")
		}
	})
}

// speak sends a handshake and raw frames in one piece, and hangs up.
func (s *testServer) speak(tb testing.TB, frames []byte) transport.Conn {
	tcp, err := net.Dial("tcp", s.Addr().String())
	if err != nil {
		tb.Fatal(err)
	}
	go func() {
		defer tcp.Close()
		_, _ = fmt.Fprintf(tcp, "GET /play HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n%s", frames)
		_ = tcp.(*net.TCPConn).CloseWrite()
		_, _ = io.Copy(io.Discard, tcp)
	}()
	server := <-s.accepted
	tb.Cleanup(func() { _ = server.Close() })
	return server
}

func TestOnlyWholeBinaryMessagesAreRead(t *testing.T) {
	const mask, whole = "\x00\x00\x00\x00", "\x82\x82\x00\x00\x00\x00ok"
	s := serve(t, false)
	for name, frames := range map[string]string{
		"header alone":      "\x82\x85" + mask,
		"unfinished pieces": "\x02\x82" + mask + "ab",
		"text":              "\x81\x82" + mask + "ab",
	} {
		server := s.speak(t, []byte(whole+frames))
		if got, err := server.Read(); string(got) != "ok" {
			t.Errorf("what came with the handshake was read as %q, %v", got, err)
		}
		if got, err := server.Read(); err == nil {
			t.Errorf("%s was read as the message %q", name, got)
		}
	}
}

func TestFloodsBeneathMessagesEndTheConnection(t *testing.T) {
	const mask = "\x00\x00\x00\x00"
	s := serve(t, false)
	for name, filler := range map[string]string{"pings": "\x89\x80", "pongs": "\x8a\x80", "empty fragments": "\x00\x80"} {
		for count, tolerated := range map[int]bool{5: true, protocol.MaxRequestBytes: false} {
			frames := "\x02\x81" + mask + "o" + strings.Repeat(filler+mask, count) + "\x80\x81" + mask + "k"
			if got, err := s.speak(t, []byte(frames)).Read(); (string(got) == "ok") != tolerated {
				t.Errorf("%d %s gave %q, %v", count, name, got, err)
			}
		}
	}
}

func BenchmarkEcho(b *testing.B) {
	for name, secure := range map[string]bool{"plain": false, "TLS": true} {
		b.Run(name, func(b *testing.B) {
			client, server := serve(b, secure).connect(b)
			message := make([]byte, 200)
			b.ReportAllocs()
			for b.Loop() {
				_ = client.Write(message)
				request, _ := server.Read()
				_ = server.Write(request)
				if _, err := client.Read(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
