package server

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// A write costs more than all else that is done for a player in a tick. So for
	// each playersPerHold online, frames that can wait do so a tick more, to share one.
	playersPerHold = 64
	// writesPerHelper is how many writes repay the waking of another processor.
	writesPerHelper = 256
)

// unsent is the frames that a connection has yet to be sent. But for hold and
// promised, it belongs to the goroutine that ticks.
type unsent struct {
	transport.Batch
	// open says that this tick's frame has begun.
	open bool
	// due is the tick after which they are sent.
	due tick.Tick
	// hold is how many ticks the client allows for.
	hold atomic.Uint32
	// promised is the hold in the last pong, and belongs to the goroutine that reads.
	promised uint32
}

// end closes the frame that has begun, if one has.
func (u *unsent) end() {
	if u.open {
		u.End()
		u.open = false
	}
}

// frame returns the unsent frames, ending in this tick's, which it starts if need be.
func (c *connection) frame() []byte {
	u, h := &c.unsent, &c.server.hall
	if u.open {
		return u.Data
	}
	if u.open = true; u.Len() == 0 {
		u.due = h.now + tick.Tick(u.hold.Load())
		h.framed = append(h.framed, c)
	}
	return appendTick(u.Data, h.now)
}

// hurry has the frames so far sent after this tick.
func (c *connection) hurry() { c.unsent.due = c.server.hall.now }

// pong answers a ping. A longer hold starts one pong after it is announced, by
// when the client has eased its clock back, so that nobody sees the change.
func (c *connection) pong(ping *protocol.Ping) {
	u, hold := &c.unsent, c.server.hold.Load()
	u.hold.Store(min(hold, u.promised))
	u.promised = hold
	pong := &protocol.Pong{Sent: ping.Sent, WorldTime: c.server.clock.worldTime().Microseconds(), HoldTicks: hold}
	c.send(&protocol.Note{Kind: &protocol.Note_Pong{Pong: pong}})
}

// sendFrames ends this tick's frames, and sends those that are due.
func (s *Server) sendFrames() {
	h := &s.hall
	s.hold.Store(uint32(min(len(h.players)/playersPerHold, protocol.MaxHoldTicks)))
	h.framed = slices.DeleteFunc(h.framed, func(c *connection) bool {
		u := &c.unsent
		u.end()
		if u.due <= h.now {
			h.due = append(h.due, c)
		}
		return u.due <= h.now
	})
	if helpers := min(len(h.due)/writesPerHelper, runtime.GOMAXPROCS(0)-1); helpers > 0 {
		var sending sync.WaitGroup
		for share := range slices.Chunk(h.due, len(h.due)/(helpers+1)+1) {
			sending.Go(func() { s.flush(share) })
		}
		sending.Wait()
	} else {
		s.flush(h.due)
	}
	clear(h.due)
	h.due = h.due[:0]
}

func (s *Server) flush(due []*connection) {
	for _, c := range due {
		s.contain(c, func() { c.out.pushAll(&c.unsent.Batch) })
		c.unsent.Reset()
	}
}
