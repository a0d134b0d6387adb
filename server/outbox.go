package server

import (
	"sync"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

// maxBacklog is how many bytes may wait for a client before it is dropped.
const maxBacklog = 256 << 10

// outbox is a connection's send queue. Pushing never waits for the network. It
// writes at once where it can, and a goroutine runs only while the client is behind.
type outbox struct {
	conn transport.Conn
	// eager is conn, if that can send without waiting.
	eager transport.Eager
	// guard runs the goroutine's work.
	guard func(func())
	// ended is closed once the outbox has hung up and stopped writing.
	ended chan struct{}

	mu sync.Mutex
	// waiting is empty unless the goroutine is writing.
	waiting transport.Batch
	writing bool
	// excused is how much of waiting does not count as backlog.
	excused int
	// closing says that nothing more will be accepted.
	closing, hungUp bool
	parting         *time.Timer
}

func (o *outbox) init(conn transport.Conn, guard func(func())) {
	o.conn, o.guard, o.ended = conn, guard, make(chan struct{})
	o.eager, _ = conn.(transport.Eager)
}

// push sends a copy of a frame.
func (o *outbox) push(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.accepts() {
		o.waiting.Add(frame)
		o.start()
	}
}

// pushAll sends a copy of some frames.
func (o *outbox) pushAll(frames *transport.Batch) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case !o.accepts():
	case o.eager != nil && !o.writing:
		o.offer(frames)
	default:
		for frame := range frames.Messages() {
			o.waiting.Add(frame)
		}
		o.start()
	}
}

// pushLarge sends a frame of any size, which is no sign of a slow client. Call it
// only when the outbox is idle.
func (o *outbox) pushLarge(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.accepts() {
		o.waiting.Add(frame)
		o.start()
		o.excused = len(o.waiting.Data)
	}
}

// idle reports whether everything pushed so far has been written.
func (o *outbox) idle() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.writing
}

// finish sends a last frame, and hangs up when it is sent or has taken too long.
func (o *outbox) finish(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.waiting.Add(frame)
		o.closing, o.parting = true, time.AfterFunc(partingTime, o.abort)
		if o.start(); !o.writing {
			o.hangUp()
		}
	}
}

// abort hangs up now.
func (o *outbox) abort() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.hangUp()
}

// accepts reports whether there is room for more, and hangs up if there is none.
func (o *outbox) accepts() bool {
	if len(o.waiting.Data) > maxBacklog+o.excused {
		o.hangUp()
	}
	return !o.closing
}

func (o *outbox) hangUp() {
	if o.hungUp {
		return
	}
	o.waiting, o.closing, o.hungUp = transport.Batch{}, true, true
	if o.parting != nil {
		o.parting.Stop()
	}
	_ = o.conn.Close() // The peer is past caring.
	if !o.writing {
		close(o.ended)
	}
}

// start gets what is waiting on its way.
func (o *outbox) start() {
	switch {
	case o.writing:
	case o.eager != nil:
		o.offer(&o.waiting)
		o.waiting.Reset()
	default:
		o.writeBehind()
	}
}

func (o *outbox) offer(frames *transport.Batch) {
	if sent, err := o.eager.Offer(frames); err != nil {
		o.hangUp()
	} else if !sent {
		o.writeBehind()
	}
}

// writeBehind starts the goroutine, which writes until nothing is waiting.
func (o *outbox) writeBehind() {
	o.writing = true
	go o.guard(func() {
		// Sending it empty waits for what an offer left queued.
		var batch transport.Batch
		caughtUp := false
		defer func() {
			if !caughtUp {
				o.giveUp()
			}
		}()
		for !caughtUp && batch.Send(o.conn) == nil {
			caughtUp = !o.take(&batch)
		}
	})
}

// take swaps an empty batch for what is waiting. If nothing is, writing is over.
func (o *outbox) take(batch *transport.Batch) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.waiting.Len() == 0 {
		o.stopWriting()
		return false
	}
	*batch, o.waiting, o.excused = o.waiting, *batch, 0
	return true
}

func (o *outbox) giveUp() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closing = true
	o.stopWriting()
}

func (o *outbox) stopWriting() {
	if o.closing {
		o.hangUp()
		close(o.ended)
	}
	o.writing = false
}
