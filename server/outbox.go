package server

import (
	"sync"
	"time"

	"github.com/farfield-engine/farfield/protocol/transport"
)

const (
	// maxBacklog is how many bytes may wait for a client before it is dropped.
	maxBacklog = 256 << 10
	// keptBuffer is the largest buffer that a connection keeps between frames.
	keptBuffer = 4 << 10
)

// outbox is a connection's send queue. Pushing never waits for the network.
type outbox struct {
	conn transport.Conn

	mu      sync.Mutex
	ready   sync.Cond
	waiting frames
	// excused is how much of waiting does not count as backlog.
	excused int
	writing bool
	// closing says that nothing more will be accepted.
	closing bool
	parting *time.Timer
}

// frames are messages end to end.
type frames struct {
	data []byte
	ends []int
}

func (f *frames) add(frame []byte) {
	f.data = append(f.data, frame...)
	f.ends = append(f.ends, len(f.data))
}

func (o *outbox) init(conn transport.Conn) { o.conn, o.ready.L = conn, &o.mu }

// push queues a copy of a frame.
func (o *outbox) push(frame []byte) {
	o.mu.Lock()
	overflow := len(o.waiting.data) > maxBacklog+o.excused
	if !o.closing && !overflow {
		o.waiting.add(frame)
	}
	o.mu.Unlock()
	o.ready.Signal()
	if overflow {
		o.abort()
	}
}

// pushLarge queues a frame of any size, which is no sign of a slow client. Call it
// only when the outbox is idle.
func (o *outbox) pushLarge(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.waiting.add(frame)
		o.excused = len(frame)
		o.ready.Signal()
	}
}

// idle reports whether everything pushed so far has been written.
func (o *outbox) idle() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.writing && len(o.waiting.ends) == 0
}

// finish queues a last frame, and hangs up when it is sent or has taken too long.
func (o *outbox) finish(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.waiting.add(frame)
		o.closing, o.parting = true, time.AfterFunc(partingTime, o.abort)
		o.ready.Signal()
	}
}

// abort hangs up now.
func (o *outbox) abort() {
	o.mu.Lock()
	o.waiting, o.closing = frames{}, true
	if o.parting != nil {
		o.parting.Stop()
	}
	o.mu.Unlock()
	o.ready.Signal()
	_ = o.conn.Close() // The peer is past caring.
}

// write sends frames until the connection ends.
func (o *outbox) write() {
	defer o.abort()
	var batch frames
	for o.take(&batch) {
		start := 0
		for _, end := range batch.ends {
			if o.conn.Write(batch.data[start:end]) != nil {
				return
			}
			start = end
		}
		batch = frames{recycle(batch.data), batch.ends[:0]}
	}
}

// take swaps an empty batch for what is waiting, once anything is.
func (o *outbox) take(batch *frames) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.writing = false; len(o.waiting.ends) == 0; o.ready.Wait() {
		if o.closing {
			return false
		}
	}
	*batch, o.waiting, o.excused, o.writing = o.waiting, *batch, 0, true
	return true
}

func recycle(buffer []byte) []byte {
	if cap(buffer) > keptBuffer {
		return nil
	}
	return buffer[:0]
}
