package server

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/tick"
)

// A write costs more than all else that is done for a player in a tick. So for each
// playersPerHold online, frames that can wait do so a tick more, to share one.
const playersPerHold = 64

// unsent is the frames that a connection has yet to be sent. But for hold and
// promised, it belongs to the goroutine that ticks.
type unsent struct {
	transport.Batch
	// pongs go last, in a frame of their own.
	pongs []heldPong
	// listed says that the hall knows of them, and open that this tick's has begun.
	listed, open bool
	// due is the tick after which they are sent.
	due tick.Tick
	// hold is how many ticks the client allows for.
	hold atomic.Uint32
	// promised is the hold in the last pong, and belongs to the goroutine that reads.
	promised uint32
}

type heldPong struct {
	*protocol.Pong
	pinged time.Time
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
	u := &c.unsent
	if u.open {
		return u.Data
	}
	u.open = true
	c.schedule()
	return appendTick(u.Data, c.server.hall.now)
}

// schedule has whatever is unsent go out within the hold.
func (c *connection) schedule() {
	if u, h := &c.unsent, &c.server.hall; !u.listed {
		u.listed, u.due = true, h.now+tick.Tick(u.hold.Load())
		h.framed = append(h.framed, c)
	}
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
	if u.hold.Load() == 0 {
		c.send(&protocol.Note{Kind: &protocol.Note_Pong{Pong: pong}})
		return
	}
	held := heldPong{pong, time.Now()}
	c.server.post(c, func() {
		u.pongs = append(u.pongs, held)
		c.schedule()
	})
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
	h.senders.Run(h.due, (*connection).flush)
	clear(h.due)
	h.due = h.due[:0]
}

func (c *connection) flush() {
	u := &c.unsent
	for _, held := range u.pongs {
		held.Waited = time.Since(held.pinged).Microseconds()
		u.Data = appendNote(u.Data, &protocol.Note{Kind: &protocol.Note_Pong{Pong: held.Pong}})
	}
	if len(u.pongs) > 0 {
		u.End()
	}
	c.server.contain(c, func() { c.out.pushAll(&u.Batch) })
	u.Reset()
	u.pongs, u.listed = u.pongs[:0], false
}
