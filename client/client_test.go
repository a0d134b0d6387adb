package client_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// scripted connects a client to the ends of pipes that a test holds.
func scripted(t *testing.T) (*client.Client, <-chan transport.Conn) {
	ends := make(chan transport.Conn, 100)
	c := client.Connect(context.Background(), client.Config{Name: "Ann", Dial: func(context.Context) (transport.Conn, error) {
		near, far := transport.Pipe()
		ends <- far
		return near, nil
	}})
	t.Cleanup(c.Close)
	return c, ends
}

func encode(frame *protocol.Frame) []byte {
	message, _ := frame.MarshalVT()
	return message
}

// greeting puts a client in a room of one cell, beside one other thing.
func greeting() [][]byte {
	return [][]byte{
		encode(&protocol.Frame{Notes: []*protocol.Note{
			{Kind: &protocol.Note_Welcome{Welcome: &protocol.Welcome{Avatar: 1, Radius: 1}}},
			{Kind: &protocol.Note_Pong{Pong: &protocol.Pong{WorldTime: 5e6}}},
		}}),
		encode(&protocol.Frame{
			Tick: 100,
			Feeds: []*feed.Feed{{
				Opening: &feed.Opening{Tiles: feed.PackTiles([]grid.Layer{{7}})}, Solids: make([]byte, 128),
				Shown: []*feed.Thing{{Ref: 1, X: 320, Y: 320}, {Slot: 1, Ref: 2, Record: "hen"}},
			}},
			Notes: []*protocol.Note{{Kind: &protocol.Note_Arrival{Arrival: &protocol.Arrival{Number: 1, X: 1, Y: 1, Bounds: protocol.NewArea(grid.Cell{}.Around(0))}}}},
		}),
	}
}

func greet(server transport.Conn) {
	for _, message := range greeting() {
		_ = server.Write(message)
	}
	synctest.Wait()
}

func TestASilentServerIsDialledAgainAndActionsAreNotLeftHanging(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, ends := scripted(t)
		greet(<-ends)
		if c.Status().Phase != client.Playing || c.Layers(grid.Cell{})[0][0] != 7 || len(c.Things(nil)) != 1 {
			t.Fatalf("not in the room: %+v", c.Status())
		}
		began := time.Now()
		if _, err := c.Take(2).Wait(t.Context()); !errors.Is(err, client.ErrDisconnected) || time.Since(began) != protocol.Silence {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
		if greet(<-ends); c.Status().Logins != 2 {
			t.Errorf("status %+v", c.Status())
		}
	})
}

func TestOnlyAChangeOfIntentIsSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, ends := scripted(t)
		server := <-ends
		greet(server)
		for i := range 200 {
			c.Steer(motion.Intent{Velocity: motion.Velocity{X: int32(1 + i/100)}})
			time.Sleep(7 * time.Millisecond)
		}
		c.Close()
		var intents int
		for message, err := server.Read(); err == nil; message, err = server.Read() {
			if request := new(protocol.Request); request.UnmarshalVT(message) == nil && request.GetIntent() != nil {
				intents++
			}
		}
		if intents != 2 {
			t.Errorf("sent %d intents", intents)
		}
	})
}

// FuzzFrames plays any frames to a client that is in the world, which must stay usable.
func FuzzFrames(f *testing.F) {
	for _, message := range append(greeting(),
		encode(&protocol.Frame{Tick: 104, Feeds: []*feed.Feed{{Motions: []int32{0, 9, 9, 1 << 30, -5}, Left: []uint32{1}}}}),
		encode(&protocol.Frame{Tick: 1 << 35, Feeds: []*feed.Feed{{Closed: true}}}),
		encode(&protocol.Frame{Notes: []*protocol.Note{{Kind: &protocol.Note_Applied{Applied: 1 << 31}}, {Kind: &protocol.Note_Contents{Contents: &protocol.Contents{Container: 2}}}}}),
	) {
		f.Add(protowire.AppendBytes(nil, message))
	}
	f.Fuzz(func(t *testing.T, messages []byte) {
		synctest.Test(t, func(t *testing.T) {
			c, ends := scripted(t)
			server := <-ends
			greet(server)
			c.Steer(motion.Intent{Velocity: motion.Velocity{X: 64}})
			for message, n := protowire.ConsumeBytes(messages); n > 0; message, n = protowire.ConsumeBytes(messages) {
				_ = server.Write(message)
				messages = messages[n:]
				time.Sleep(60 * time.Millisecond)
				pose := c.Avatar()
				c.Layers(pose.Cell())
				c.HasGround(pose.Within(40))
				c.Things(nil)
				if sum := pose.Pos.X + pose.Pos.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("the avatar is at %v", pose.Pos)
				}
			}
		})
	})
}

func TestALaggingServerIsNotFloodedWithPings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, ends := scripted(t)
		server := <-ends
		greet(server)
		// Its world time stands still, so the client never trusts its clock.
		pings := 0
		for end := time.Now().Add(time.Minute); time.Now().Before(end); {
			var request protocol.Request
			if message, err := server.Read(); err != nil || request.UnmarshalVT(message) != nil {
				t.Fatalf("after %d pings the connection ended: %v", pings, err)
			}
			if ping := request.GetPing(); ping != nil {
				pings++
				pong := &protocol.Note{Kind: &protocol.Note_Pong{Pong: &protocol.Pong{Sent: ping.Sent, WorldTime: 5e6}}}
				_ = server.Write(encode(&protocol.Frame{Tick: 100, Notes: []*protocol.Note{pong}}))
			}
		}
		if pings < 20 || pings > 50 {
			t.Errorf("it sent %d pings in a minute", pings)
		}
	})
}
