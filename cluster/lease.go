package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/farfield-engine/farfield/world/store"
)

const (
	// Lease is how long a node may be silent before the others fence it.
	Lease = 5 * time.Second
	// leaseWait is how long JetStream has to answer.
	leaseWait = time.Second
	bucket    = "farfield-leases"
)

var errLapsed = errors.New("this node's lease has run out")

// leases is the bucket in which each node keeps a key alive, under its mailbox.
type leases struct {
	stream   jetstream.JetStream
	replicas int
	keys     jetstream.KeyValue
	// until is when this node's own ends, by a clock that runs on while the process is frozen.
	until atomic.Pointer[time.Time]
	// since is from when it has been renewed without a hitch, and reconnects how many of
	// those there had been by then.
	since      time.Time
	reconnects uint64
}

func (l *leases) valid() error {
	if until := l.until.Load(); until == nil || time.Now().After(*until) {
		return errLapsed
	}
	return nil
}

// renew extends this node's lease, which also publishes its report.
func (n *Node) renew() error {
	ctx, cancel := context.WithTimeout(n.ctx, leaseWait)
	defer cancel()
	l, began := &n.leases, time.Now()
	n.mu.Lock()
	report, _ := json.Marshal(n.own) // It is plain data.
	n.mu.Unlock()
	err := l.open(ctx)
	if err == nil {
		_, err = l.keys.Put(ctx, n.mailbox, report)
	}
	if err != nil {
		l.keys, l.since = nil, time.Time{}
		return fmt.Errorf("cannot renew the lease in NATS (%w): check that it is running, with JetStream turned on", err)
	}
	last := l.until.Swap(new(began.Add(Lease)))
	if reconnects := n.conn.Stats().Reconnects; l.since.IsZero() || reconnects != l.reconnects || time.Until(*last) < Lease/2 {
		l.since, l.reconnects = time.Now(), reconnects
	}
	return nil
}

// open makes the bucket if need be. It is in memory, so a restart of NATS takes it away.
func (l *leases) open(ctx context.Context) (err error) {
	if l.keys != nil {
		return nil
	}
	if l.keys, err = l.stream.KeyValue(ctx, bucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		l.keys, err = l.stream.CreateKeyValue(ctx, jetstream.KeyValueConfig{
			Bucket: bucket, TTL: Lease, Storage: jetstream.MemoryStorage, Replicas: l.replicas,
		})
	}
	return err
}

// reading is another node's lease. The renewal rises with each, and is zero for none.
type reading struct {
	report  Report
	renewal uint64
	err     error
}

// examine reads other nodes' leases, and fences those that have none. It asks for all at once,
// since waking for an answer costs more than the answer does.
func (n *Node) examine(others []store.Enrolled) ([]reading, error) {
	ctx, cancel := context.WithTimeout(n.ctx, leaseWait)
	defer cancel()
	readings := make([]reading, len(others))
	var asking sync.WaitGroup
	for i, other := range others {
		asking.Go(func() { readings[i] = n.leases.read(ctx, other.Mailbox) })
	}
	asking.Wait()
	for i, r := range readings {
		// What held this node up may have held that one up too. It gets a whole lease to recover.
		if r.err == nil && r.renewal == 0 && time.Since(n.leases.since) >= Lease {
			r.err = n.fence(others[i])
		}
		if r.err != nil {
			return nil, r.err
		}
	}
	return readings, nil
}

func (l *leases) read(ctx context.Context, mailbox string) (r reading) {
	switch entry, err := l.keys.Get(ctx, mailbox); {
	case err == nil:
		r.renewal, r.err = entry.Revision(), json.Unmarshal(entry.Value(), &r.report)
	case !errors.Is(err, jetstream.ErrKeyNotFound):
		r.err = fmt.Errorf("cannot read a lease in NATS: %w", err)
	}
	return r
}

func (n *Node) fence(other store.Enrolled) error {
	n.log.Warn("a node's lease has run out, so it is fenced and its regions move", "node", other.Node)
	if err := n.roll.Fence(other.Node); err != nil {
		return err
	}
	n.nudge()
	for _, l := range n.allLinks() {
		l.signal(kindNudge)
	}
	return nil
}
