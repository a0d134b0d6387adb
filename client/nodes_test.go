package client_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
)

func TestAClientLeavesOnlyANodeThatHasFailedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type call struct {
			address string
			transport.Conn
		}
		calls := make(chan call, 100)
		dial := func(_ context.Context, address string) (transport.Conn, error) {
			near, far := transport.Pipe()
			calls <- call{address, far}
			return near, nil
		}
		c := client.Connect(t.Context(), client.Config{
			Name: "Ann", DialNode: dial, Dial: func(ctx context.Context) (transport.Conn, error) { return dial(ctx, "a") },
		})
		defer c.Close()
		answer := func(want string) transport.Conn {
			t.Helper()
			next := <-calls
			if next.address != want {
				t.Fatalf("dialled %s, and not %s", next.address, want)
			}
			return next.Conn
		}
		tell := func(server transport.Conn, note *protocol.Note) {
			_ = server.Write(encode(&protocol.Frame{Notes: []*protocol.Note{note}}))
			synctest.Wait()
		}
		admit := func(address string, others ...string) transport.Conn {
			t.Helper()
			server := answer(address)
			greet(server)
			tell(server, &protocol.Note{Kind: &protocol.Note_Nodes{Nodes: &protocol.Nodes{Addresses: others}}})
			return server
		}
		sendOff := &protocol.Note{Kind: &protocol.Note_Refusal{Refusal: &protocol.Refusal{Retry: true}}}

		// A node sends off those who stood on another that has frozen, and that one is still listed.
		tell(admit("a", "b"), sendOff)
		// One that is stopping also refuses the next login.
		tell(admit("a", "b"), sendOff)
		tell(answer("a"), sendOff)
		// The last node lists no other, and must not be forgotten when its link breaks.
		_ = admit("b").Close()
		_ = answer("a").Close()
		answer("b")
	})
}
