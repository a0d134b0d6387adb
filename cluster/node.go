// Package cluster makes a server one node of several that run the same world.
//
// It decides nothing by agreement. PostgreSQL says which nodes may write, and what each
// owns. A lease in JetStream says which are alive, and so when to ask PostgreSQL to fence
// one. NATS carries the packets between them. A wrong guess about a lease costs a
// restart, and never a change.
package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
)

// Config describes a node. Only NATS is required.
type Config struct {
	// NATS is the URL of a server with JetStream, or several with commas between them.
	NATS string
	// Makeup is what must be equal on every node, by the name that a refusal gives it.
	Makeup map[string]string
	// Scatter puts adjoining regions on different nodes, whoever wants them. It is the worst
	// case, for trials.
	Scatter bool
	// Log defaults to [slog.Default].
	Log *slog.Logger
}

// ErrDiffers is wrapped by the refusal of a node that is not like those already running.
var ErrDiffers = errors.New("this node differs from those that are running")

var errLeft = errors.New("the node has left the cluster")

// Node is one life of a server in a cluster. It implements [world.Peers], and any
// goroutine may call its methods.
type Node struct {
	log     *slog.Logger
	save    *store.Store
	conn    *nats.Conn
	mailbox string
	scatter bool
	clock   clock
	meter   meter
	// id is zero until the node has joined.
	id atomic.Uint32

	// ctx ends when the node can take no further part, and its cause says why.
	ctx     context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	leaving sync.Once

	// These three belong to the goroutine that calls the roll.
	roll    *store.Roll
	leases  leases
	burying bool
	// nudged asks for the roll to be called now.
	nudged  chan struct{}
	trouble atomic.Pointer[error]
	// receivedAt is when the world last took its tidings, or nil until it has begun to.
	receivedAt atomic.Pointer[time.Time]

	mu      sync.Mutex
	own     Report
	links   map[world.Node]*link
	tidings []world.Tidings
	// lost are the fenced nodes that the world has been told of, and whether it has settled.
	lost map[world.Node]bool
}

// Join enters a world in its cluster, and returns once it knows the world's time. That
// takes a lease's length if the last nodes did not stop in good order. The world must
// leave the cluster again.
func Join(ctx context.Context, config Config, w world.Joining) (_ *Node, err error) {
	n := &Node{
		log: cmp.Or(config.Log, slog.Default()), save: w.Save, mailbox: rand.Text(), clock: clock{began: time.Now()},
		scatter: config.Scatter, nudged: make(chan struct{}, 1), links: map[world.Node]*link{}, lost: map[world.Node]bool{},
	}
	if n.roll, err = w.Save.Roll(); err != nil {
		return nil, err
	}
	n.ctx, n.end = context.WithCancelCause(context.Background())
	defer func() {
		if err != nil {
			n.Leave()
		}
	}()
	if err := n.connect(config.NATS, w.Cached); err != nil {
		return nil, err
	}
	makeup := map[string]string{"message format": digest(w.Schema)}
	maps.Copy(makeup, config.Makeup)
	if err := n.enrol(ctx, makeup); err != nil {
		return nil, err
	}
	n.running.Go(n.keepRoll)
	for !n.clock.known() {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-n.Done():
			return nil, fmt.Errorf("%w while it joined: check that all use the same NATS", n.Err())
		}
	}
	n.log.Info("joined the cluster", "node", n.ID())
	return n, nil
}

// enrol puts the node on the roll, once no unlike node is on it.
func (n *Node) enrol(ctx context.Context, makeup map[string]string) error {
	renewals := map[world.Node]uint64{}
	for {
		if err := n.renew(); err != nil {
			return err
		}
		differing, err := n.roll.Join(n.mailbox, makeup, n.leases.valid)
		if err != nil || len(differing) == 0 {
			n.id.Store(uint32(n.save.Member().Node))
			return err
		}
		// An unlike node may be only what a crash has left, before an upgrade.
		for _, other := range differing {
			// The save is asked first, since a node that is in the wrong cluster altogether would
			// find no lease in its NATS, and fence them all.
			lease := []reading{{}}
			running, err := n.roll.Connected(other.Node)
			if err == nil && !running {
				lease, err = n.examine([]store.Enrolled{other})
			}
			if err != nil {
				return err
			}
			renewal := lease[0].renewal
			if seen := renewals[other.Node]; running || seen != 0 && renewal > seen {
				return fmt.Errorf("%w in its %s: give it the same, or stop them all before you change it", ErrDiffers, difference(makeup, other.Makeup))
			}
			renewals[other.Node] = renewal
		}
		select {
		case <-time.After(rollSoon):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// ID returns the node's number.
func (n *Node) ID() world.Node { return world.Node(n.id.Load()) }

// Done is closed when the node can take no further part. Its world must then be abandoned,
// since others have taken over, or are about to. Another may join in its place.
func (n *Node) Done() <-chan struct{} { return n.ctx.Done() }

// Err says why Done is closed, or is nil.
func (n *Node) Err() error { return context.Cause(n.ctx) }

// Time implements [world.Peers].
func (n *Node) Time() time.Duration { return n.clock.now() }

// Send implements [world.Peers].
func (n *Node) Send(to world.Node, packet []byte, after store.Seq) {
	n.mu.Lock()
	l := n.links[to]
	n.mu.Unlock()
	if l != nil && !l.push(packet, after) {
		n.end(fmt.Errorf("node %d has taken nothing for so long that %d MiB wait for it", to, maxBacklog>>20))
	}
}

// Receive implements [world.Peers].
func (n *Node) Receive() []world.Tidings {
	n.receivedAt.Store(new(time.Now()))
	n.mu.Lock()
	defer n.mu.Unlock()
	tidings := n.tidings
	n.tidings = nil
	return tidings
}

// Settled implements [world.Peers].
func (n *Node) Settled(lost world.Node) {
	n.mu.Lock()
	n.lost[lost] = true
	n.mu.Unlock()
	n.nudge()
}

// Trouble implements [world.Peers].
func (n *Node) Trouble() error {
	if err := n.trouble.Load(); err != nil {
		return *err
	}
	return n.leases.valid()
}

// Leave implements [world.Peers]. The node fences itself, so that the others need not wait
// for its lease.
func (n *Node) Leave() {
	n.leaving.Do(func() {
		n.end(errLeft)
		n.running.Wait()
		if n.ID() != 0 && n.roll.Fence(n.ID()) == nil {
			_ = n.roll.Settle(nil) // If it was the last, it buries itself. Else the next to start will.
		}
		if n.conn != nil {
			for _, l := range n.allLinks() {
				l.signal(kindNudge)
			}
			_ = n.conn.FlushTimeout(rollSoon) // They call the roll soon anyway.
			n.conn.Close()
		}
		n.roll.Close()
	})
}

func (n *Node) allLinks() (links []*link) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range n.links {
		links = append(links, l)
	}
	return links
}
