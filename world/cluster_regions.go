package world

import (
	"context"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// bidTicks is how long a node waits to bid again for what another still owned.
	bidTicks = tick.PerSecond / 4
	// keepTicks is how long a region is kept before its first cell is wanted.
	keepTicks = 3 * tick.PerSecond
	// retryEvery paces the calls on a save that is failing.
	retryEvery = 100 * time.Millisecond
)

// placement is who owns each region. The save decides that. This is what the owners have
// announced, so it is exact only about this node.
type placement struct {
	owners map[grid.Region]store.Owner
	// owned has the tick in which this node got each of its own.
	owned map[grid.Region]tick.Tick
	// bids has when each region may next be bid for.
	bids   map[grid.Region]tick.Tick
	blanks *blanks
}

func newPlacement() placement {
	return placement{map[grid.Region]store.Owner{}, map[grid.Region]tick.Tick{}, map[grid.Region]tick.Tick{}, &blanks{byRegion: map[grid.Region]*cellSet{}}}
}

func regionKey(id grid.Region) string { return fmt.Sprintf("region %d %d %d", id.Space, id.X, id.Y) }

func (c *cluster) owns(id grid.Region) bool { return c.owners[id].Node == c.self }

// Owners yields each region of a cluster that has an owner, in no order.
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

// elsewhere is asked in every tick about each cell that is wanted and not loaded. It
// finds the cell's region an owner, and reports whether the cell must not load here.
func (c *cluster) elsewhere(id grid.Cell, purpose streaming.Purpose) bool {
	region := id.Region()
	switch c.owners[region].Node {
	case c.self:
		return c.unsettled(region)
	case 0:
		west, east := region, region
		west.X, east.X = region.X-1, region.X+1
		c.place(region, c.peers.Place(region, [...]Node{c.owners[west].Node, c.owners[east].Node}))
	}
	c.lookAt(id, purpose)
	return true
}

// place has a node bid for a region.
func (c *cluster) place(id grid.Region, node Node) {
	if c.draining || c.Now() < c.bids[id] {
		return
	}
	if node != c.self && c.send(node, &invitation{id}) {
		c.bids[id] = c.Now() + bidTicks
		return
	}
	c.bids[id] = math.MaxInt64
	bid := store.NewBid(regionKey(id))
	c.persist(func(ctx context.Context) (func(), error) {
		var blank *cellSet
		// It is not enough that this node owns it, since its release may still be on the way.
		owner, won, err := c.store.Acquire(ctx, bid)
		if won {
			blank, err = readBlanks(ctx, c.store, id)
		}
		return func() {
			if c.bids[id] = c.Now() + bidTicks; won {
				c.owned[id] = c.Now()
				c.blanks.set(id, blank)
				c.setOwner(id, owner)
				c.sendAll(&ownership{id, owner.Epoch, true})
			}
		}, err
	})
}

// persist is like [background.run] for work on the save, which it repeats until it succeeds.
func (c *cluster) persist(work func(context.Context) (func(), error)) {
	c.background.run(func(ctx context.Context) func() {
		for {
			if c.store.Failing() == nil {
				if then, err := work(ctx); err == nil {
					return then
				}
			}
			select {
			case <-time.After(retryEvery):
			case <-ctx.Done():
				return func() {}
			}
		}
	})
}

// invitation asks a node to bid for a region that its sender has no room for.
type invitation struct{ Region grid.Region }

func (m *invitation) arrive(c *cluster, _ *peer, _ tick.Tick) {
	if c.owners[m.Region].Node == 0 {
		c.place(m.Region, c.self)
	}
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

// sweepRegions releases the regions that nobody has a use for. The release follows their
// last rows in the queue, so the next owner reads those.
func (c *cluster) sweepRegions() {
	if c.Now()%tick.PerSecond != 0 {
		return
	}
	for id, next := range c.bids {
		if c.Now() >= next {
			delete(c.bids, id)
		}
	}
	for id, since := range c.owned {
		if c.Now() < since+keepTicks || c.inUse(id) {
			continue
		}
		c.sendAll(&ownership{id, c.owners[id].Epoch, false})
		c.saves.ledger.Release(regionKey(id))
		delete(c.owned, id)
		c.blanks.set(id, nil)
		c.setOwner(id, store.Owner{})
	}
}

func (c *cluster) inUse(id grid.Region) bool {
	if c.regions[id] != nil || c.unsettled(id) {
		return true
	}
	for cell := range c.streamer.Cells(cellsOf(id)) {
		if cell.State != streaming.Unloaded {
			return true
		}
	}
	return false
}

func cellsOf(id grid.Region) grid.Area {
	x, y := id.X*grid.RegionCells, id.Y*grid.RegionCells
	return grid.Area{Space: id.Space, MinX: x, MinY: y, MaxX: x + grid.RegionCells, MaxY: y + grid.RegionCells}
}
