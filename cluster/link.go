package cluster

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

const (
	// maxPiece keeps a message well inside what NATS allows by default.
	maxPiece = 256 << 10
	// window is how many bytes may be on their way, and maxBacklog how many may wait.
	window     = 4 << 20
	maxBacklog = 32 << 20

	// An acknowledgement waits a moment for a packet to go with. Beats keep the clocks together.
	ackAfter    = 100 * time.Millisecond
	resendAfter = 400 * time.Millisecond
	beatEvery   = 5 * time.Second
)

// kind is what a message is for.
type kind uint8

const (
	// kindBeat carries only its header.
	kindBeat kind = iota
	// kindPiece is part of a packet, and kindLast its last or only part.
	kindPiece
	kindLast
	// kindNudge says that the roll has changed.
	kindNudge
	// kindFenced answers a node that has not learnt that it is.
	kindFenced
)

// header starts every message.
type header struct {
	kind kind
	from world.Node
	time time.Duration
	// number counts the pieces from 1, and acked is the last that the sender has had.
	number, acked uint64
}

const headerBytes = 1 + 4 + 3*8

func (h header) appendTo(data []byte) []byte {
	data = binary.BigEndian.AppendUint32(append(data, byte(h.kind)), uint32(h.from))
	for _, n := range [...]uint64{uint64(h.time), h.number, h.acked} {
		data = binary.BigEndian.AppendUint64(data, n)
	}
	return data
}

func readHeader(data []byte) (h header, body []byte, ok bool) {
	if len(data) < headerBytes {
		return h, nil, false
	}
	order := binary.BigEndian
	h = header{kind(data[0]), world.Node(order.Uint32(data[1:])), time.Duration(order.Uint64(data[5:])), order.Uint64(data[13:]), order.Uint64(data[21:])}
	return h, data[headerBytes:], true
}

// link is the traffic with one other node. NATS keeps the order of what it delivers, but
// drops what is sent while either end is away. So pieces are numbered, and sent again
// until they are acknowledged.
type link struct {
	node    *Node
	to      world.Node
	subject string
	woken   chan struct{}
	stop    func()
	// report belongs to the node's lock.
	report Report

	mu sync.Mutex
	// queue is the pieces after the one numbered acked. The first few have been sent.
	queue           []piece
	acked           uint64
	sent            int
	queued, inSight int // bytes
	progressAt      time.Time

	// received is the last piece that has come, and owedAt since when the other end has not
	// been told so.
	received        uint64
	owedAt, spokeAt time.Time
	partial         []byte
}

type piece struct {
	kind  kind
	data  []byte
	after store.Seq
}

// push reports false if too much is waiting.
func (l *link) push(packet []byte, after store.Seq) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for data := range slices.Chunk(packet, maxPiece) {
		l.queue = append(l.queue, piece{kindPiece, data, after})
	}
	l.queue[len(l.queue)-1].kind = kindLast
	l.queued += len(packet)
	l.wake()
	return l.queued <= maxBacklog
}

func (l *link) wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

func (l *link) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		h, data, awaited := l.next(l.node.save.Committed())
		beatIn, rest := l.due()
		switch {
		case h.kind != kindBeat || beatIn <= 0:
			l.publish(h, data)
		case awaited != 0 && l.node.save.Failing() == nil:
			wait, cancel := context.WithTimeout(ctx, rest)
			_ = l.node.save.Wait(wait, awaited) // The next round sees how it went.
			cancel()
		default:
			timer.Reset(rest)
			select {
			case <-timer.C:
			case <-l.woken:
			case <-ctx.Done():
			}
		}
	}
}

// next returns the piece to send now. Without one it returns a beat, and the batch that the
// next piece waits for, if any.
func (l *link) next(committed store.Seq) (h header, data []byte, awaited store.Seq) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sent == 0 || time.Since(l.progressAt) > resendAfter {
		l.sent, l.inSight, l.progressAt = 0, 0, time.Now()
	}
	if l.sent == len(l.queue) || l.inSight >= window {
		return h, nil, 0
	}
	p := l.queue[l.sent]
	if p.after > committed {
		return h, nil, p.after
	}
	l.sent++
	l.inSight += len(p.data)
	return header{kind: p.kind, number: l.acked + uint64(l.sent)}, p.data, 0
}

// due returns how long it is until a beat must go, and until the link needs another look.
func (l *link) due() (beatIn, rest time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if beatIn = time.Until(l.spokeAt.Add(beatEvery)); !l.owedAt.IsZero() {
		beatIn = min(beatIn, time.Until(l.owedAt.Add(ackAfter)))
	}
	if len(l.queue) > 0 {
		return beatIn, min(beatIn, resendAfter/2)
	}
	return beatIn, beatIn
}

func (l *link) signal(k kind) { l.publish(header{kind: k}, nil) }

func (l *link) publish(h header, data []byte) {
	l.mu.Lock()
	h.acked, l.owedAt, l.spokeAt = l.received, time.Time{}, time.Now()
	l.mu.Unlock()
	l.node.publish(l.subject, h, data)
}

// take applies a message, and returns the packet that it completes, if any.
func (l *link) take(h header, data []byte) (packet []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for ; l.acked < h.acked && len(l.queue) > 0; l.acked++ {
		size := len(l.queue[0].data)
		if l.queued -= size; l.sent > 0 {
			l.sent, l.inSight = l.sent-1, l.inSight-size
		}
		l.queue[0] = piece{}
		if l.queue, l.progressAt = l.queue[1:], time.Now(); l.inSight+size >= window {
			l.wake()
		}
	}
	if h.kind != kindPiece && h.kind != kindLast {
		return nil
	}
	if l.owedAt.IsZero() {
		l.owedAt = time.Now()
		l.wake()
	}
	if h.number != l.received+1 {
		return nil
	}
	l.received++
	if l.partial = append(l.partial, data...); h.kind == kindLast {
		packet, l.partial = l.partial, nil
	}
	return packet
}

func (n *Node) publish(subject string, h header, data []byte) {
	h.from, h.time = n.ID(), n.Time()
	message := append(h.appendTo(make([]byte, 0, headerBytes+len(data))), data...)
	if n.conn.PublishRequest(subject, subjectOf(n.mailbox), message) == nil {
		n.meter.published(len(message))
	}
}

// hear takes a message from the node's mailbox.
func (n *Node) hear(m *nats.Msg) {
	h, body, ok := readHeader(m.Data)
	if !ok {
		return
	}
	// The lock keeps a packet from following the tidings that its sender is lost.
	n.mu.Lock()
	l := n.links[h.from]
	_, lost := n.lost[h.from]
	if l != nil {
		n.clock.reach(h.time)
		if packet := l.take(h, body); packet != nil {
			n.tidings = append(n.tidings, world.Tidings{From: h.from, Packet: packet})
		}
	}
	n.mu.Unlock()
	if l != nil && h.time == 0 && n.clock.known() {
		l.signal(kindBeat) // It is waiting to learn the time.
	}
	switch {
	case h.kind == kindFenced:
		n.end(store.ErrFenced)
	case lost:
		n.publish(m.Reply, header{kind: kindFenced}, nil)
	case l == nil || h.kind == kindNudge:
		n.nudge()
	}
}
