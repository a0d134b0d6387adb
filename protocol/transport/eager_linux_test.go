package transport_test

import (
	"bytes"
	"testing"

	"github.com/farfield-engine/farfield/protocol/transport"
)

func batchOf(sizes ...int) *transport.Batch {
	var b transport.Batch
	for i, size := range sizes {
		b.Add(bytes.Repeat([]byte{byte(i), 7, byte(size)}, size/3+1)[:size])
	}
	return &b
}

func expect(t *testing.T, conn transport.Conn, b *transport.Batch) {
	t.Helper()
	for want := range b.Messages() {
		if got, err := conn.Read(); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("a message of %d bytes came as %d: %v", len(want), len(got), err)
		}
	}
}

func TestABatchArrivesAsItsMessages(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, s *testServer) {
		client, server := s.connect(t)
		b := batchOf(0, 1, 125, 126, 127, 65_535, 65_536, 3)
		if _, err := server.(transport.Eager).Offer(b); err != nil {
			t.Fatal(err)
		}
		expect(t, client, b)

		b = batchOf(0, 1, 5, 125, 126, 5000)
		if _, err := client.(transport.Eager).Offer(b); err != nil {
			t.Fatal(err)
		}
		expect(t, server, b)
	})
}

func TestOfferingToAFrozenPeerNeitherWaitsNorLoses(t *testing.T) {
	plainAndTLS(t, func(t *testing.T, s *testServer) {
		client, conn := s.connect(t)
		server, b, offers := conn.(transport.Eager), batchOf(40_000, 5, 20_000), 0
		// It goes on for a while after the socket has filled.
		for behind := 0; behind < 3; offers++ {
			sent, err := server.Offer(b)
			if err != nil {
				t.Fatal(err)
			} else if !sent {
				behind++
			}
		}
		for range offers {
			expect(t, client, b)
		}
		if err := server.Drain(); err != nil {
			t.Fatal(err)
		}
		if sent, err := server.Offer(batchOf(1)); !sent || err != nil {
			t.Errorf("once drained, an offer gave %v, %v", sent, err)
		}
	})
}

func TestCloseWakesDrain(t *testing.T) {
	_, conn := serve(t, false).connect(t)
	server := conn.(transport.Eager)
	if sent, err := server.Offer(batchOf(16 << 20)); sent || err != nil {
		t.Fatalf("no socket holds that much, but the offer gave %v, %v", sent, err)
	}
	go server.Close()
	if server.Drain() == nil {
		t.Error("the drain succeeded")
	}
}
