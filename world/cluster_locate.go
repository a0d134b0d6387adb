package world

import (
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// inquiries are the calls of [World.Locate] that await other nodes.
type inquiries struct {
	asked uint64
	open  map[uint64]*inquest
}

type inquest struct {
	silent map[Node]struct{}
	done   func(at Location, live bool)
}

// inquire asks every other node whether it has an instance in memory.
func (c *cluster) inquire(num ref.Num, done func(at Location, live bool)) {
	c.asked++
	q := &inquest{map[Node]struct{}{}, done}
	for node := range c.others {
		q.silent[node] = struct{}{}
	}
	c.open[c.asked] = q
	c.sendAll(&inquiry{c.asked, num})
	c.hearFinding(c.self, &finding{Number: c.asked})
}

type inquiry struct {
	Number uint64
	Ref    ref.Num
}

func (m *inquiry) arrive(c *cluster, from *peer, _ tick.Tick) {
	at, live := c.locateLive(m.Ref)
	// If it is not here, the save is asked next, and must have its last row.
	c.promise(from.node, &finding{m.Number, at, live})
}

type finding struct {
	Number uint64
	At     Location
	Live   bool
}

func (m *finding) arrive(c *cluster, from *peer, _ tick.Tick) { c.hearFinding(from.node, m) }

func (c *cluster) hearFinding(from Node, m *finding) {
	q := c.open[m.Number]
	if q == nil {
		return
	}
	if delete(q.silent, from); m.Live || len(q.silent) == 0 {
		delete(c.open, m.Number)
		q.done(m.At, m.Live)
	}
}

func (c *cluster) loseInquiries(node Node) {
	for number := range c.open {
		c.hearFinding(node, &finding{Number: number})
	}
}
