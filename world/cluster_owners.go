package world

import (
	"iter"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// Every node hears who owns what, but few need to know at once, and a packet for each change
// would make a player cost more with every node. So the news waits for other messages to go
// with, or for the end of a round, unless a node is waiting for it.
const (
	newsTicks = 4 * tick.PerSecond
	// attentiveTicks is for how long a node that has shown its interest is told at once.
	attentiveTicks = tick.PerSecond
)

func (c *cluster) owns(id grid.Region) bool { return c.owners[id].Node == c.self }

// Owners yields each region of a cluster that has an owner, in no order. What it says of
// other nodes can be a few seconds old.
func (w *World) Owners() iter.Seq2[grid.Region, store.Owner] {
	return func(yield func(grid.Region, store.Owner) bool) {
		if w.cluster == nil {
			return
		}
		for id, owner := range w.cluster.owners {
			if !yield(id, owner) {
				return
			}
		}
	}
}

// OtherOwner returns the node that owns a region if that is not this one, or else zero.
func (w *World) OtherOwner(id grid.Region) Node {
	if c := w.cluster; c != nil && !c.owns(id) {
		return c.owners[id].Node
	}
	return 0
}

// ownership says that its sender has acquired a region, or released it.
type ownership struct {
	Region grid.Region
	Epoch  int64
	Owned  bool
}

func (m *ownership) arrive(c *cluster, from *peer, _ tick.Tick) {
	// What two nodes say can come in either order.
	switch known := c.owners[m.Region]; {
	case known.Node == c.self:
	case m.Owned && m.Epoch > known.Epoch:
		c.setOwner(m.Region, store.Owner{Node: from.node, Epoch: m.Epoch})
	case !m.Owned && m.Epoch == known.Epoch:
		c.setOwner(m.Region, store.Owner{})
	}
}

// reminder asks a node for its news of owners.
type reminder struct{}

func (*reminder) arrive(c *cluster, from *peer, _ tick.Tick) { c.attend(from) }

func (c *cluster) attend(p *peer) { p.attendedUntil = c.Now() + attentiveTicks }

// announce tells every node of a change in what this one owns.
func (c *cluster) announce(m *ownership) {
	for _, p := range c.others {
		c.enclose(p, m)
	}
}

// due reports whether a node's packet is to leave after a tick.
func (p *peer) due(ended tick.Tick) bool {
	return p.urgent || p.messages > 0 && (ended < p.attendedUntil || ended%newsTicks == 0)
}

func (c *cluster) setOwner(id grid.Region, owner store.Owner) {
	if c.owners[id] = owner; owner.Node == 0 {
		delete(c.owners, id)
	}
	c.followOwner(id)
}

func (c *cluster) introduceRegions(to Node) {
	for id := range c.owned {
		c.send(to, &ownership{id, c.owners[id].Epoch, true})
	}
}

func (c *cluster) loseRegions(node Node) {
	for id, owner := range c.owners {
		if owner.Node == node {
			c.setOwner(id, store.Owner{})
		}
	}
}
