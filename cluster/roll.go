package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// rollEvery is how often a node reads the roll and renews its lease.
	rollEvery = time.Second
	// rollSoon is the same while it is cut off, or a fenced node is still on the roll.
	rollSoon = 200 * time.Millisecond
	// rollRest is the least time between two calls, however many ask for one.
	rollRest = 20 * time.Millisecond
)

func (n *Node) nudge() {
	select {
	case n.nudged <- struct{}{}:
	default:
	}
}

func (n *Node) keepRoll() {
	for n.ctx.Err() == nil {
		err := n.callRoll()
		switch was := n.trouble.Load(); {
		case err != nil && was == nil && n.ctx.Err() == nil:
			n.log.Error("this node is cut off, and changes nothing until it is not", "error", err)
			n.trouble.Store(&err)
		case err == nil && was != nil:
			n.log.Info("this node is no longer cut off")
			n.trouble.Store(nil)
		}
		rest := rollEvery
		if err != nil || n.burying {
			rest = rollSoon
		}
		select {
		case <-time.After(rest):
		case <-n.nudged:
			time.Sleep(rollRest)
		case <-n.ctx.Done():
		}
	}
}

var errHung = errors.New("a tick has run for longer than a lease: /debug/pprof/goroutine on the admin address shows where")

// callRoll renews the lease only if the save answers and the world ticks. Otherwise the node
// should lose its regions, and must not keep the others waiting to bury a third.
func (n *Node) callRoll() error {
	nodes, latest, err := n.roll.Read()
	if err != nil {
		n.leases.since = time.Time{}
		return err
	}
	alive := slices.DeleteFunc(slices.Clone(nodes), func(e store.Enrolled) bool { return e.Fenced })
	if !slices.ContainsFunc(alive, func(e store.Enrolled) bool { return e.Node == n.ID() }) {
		n.end(store.ErrFenced)
		return nil
	}
	n.burying = len(alive) < len(nodes)
	if alive[0].Node == n.ID() && !n.clock.known() {
		n.clock.reach((latest + 1).Duration() + tick.Length)
	}
	if settled := n.follow(nodes); len(settled) > 0 {
		if err := n.roll.Settle(settled); err != nil {
			return err
		}
	}
	if at := n.receivedAt.Load(); at != nil && time.Since(*at) > Lease {
		return errHung
	}
	if err := n.renew(); err != nil {
		return err
	}
	others := slices.DeleteFunc(alive, func(e store.Enrolled) bool { return e.Node == n.ID() })
	readings, err := n.examine(others)
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, r := range readings {
		if l := n.links[others[i].Node]; r.renewal != 0 && l != nil {
			l.report = r.report
		}
	}
	return err
}

// follow tells the world who has come and gone. It returns the fenced nodes that the world
// has settled with.
func (n *Node) follow(nodes []store.Enrolled) (settled []world.Node) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, e := range nodes {
		l := n.links[e.Node]
		done, told := n.lost[e.Node]
		switch {
		case done:
			settled = append(settled, e.Node)
		case told || e.Node == n.ID():
		case e.Fenced:
			if l != nil {
				l.stop()
				delete(n.links, e.Node)
				n.log.Info("a node has gone", "node", e.Node)
			}
			n.lost[e.Node], n.tidings = false, append(n.tidings, world.Tidings{From: e.Node, Lost: true})
		case l == nil:
			l = &link{node: n, to: e.Node, subject: subjectOf(e.Mailbox), woken: make(chan struct{}, 1)}
			ctx, stop := context.WithCancel(n.ctx)
			n.links[e.Node], l.stop = l, stop
			n.tidings = append(n.tidings, world.Tidings{From: e.Node, Met: true})
			n.running.Go(func() { l.run(ctx) })
			n.log.Info("met another node", "node", e.Node)
		}
	}
	return settled
}
