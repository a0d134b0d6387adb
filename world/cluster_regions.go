package world

import (
	"context"
	"fmt"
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

// keysBeside returns those of the regions that adjoin one.
func keysBeside(id grid.Region) (keys []string) {
	for i := range int32(3 * 3) {
		if other := (grid.Region{Space: id.Space, X: id.X + i%3 - 1, Y: id.Y + i/3 - 1}); other != id {
			keys = append(keys, regionKey(other))
		}
	}
	return keys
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
		c.sendAll(&reminder{}) // Any of them may have it already.
		return
	}
	c.bids[id] = math.MaxInt64
	bid := store.NewBid(regionKey(id), keysBeside(id)...)
	c.persist(func(ctx context.Context) (func(), error) {
		var blank *cellSet
		// It is not enough that this node owns it, since its release may still be on the way.
		award, err := c.store.Acquire(ctx, bid)
		if award.Won {
			blank, err = readBlanks(ctx, c.store, id)
		}
		return func() {
			if c.bids[id] = c.Now() + bidTicks; award.Won {
				c.owned[id] = c.Now()
				c.blanks.set(id, blank)
				c.setOwner(id, award.Owner)
				c.announce(&ownership{id, award.Epoch, true})
			}
			// Of two nodes that come to share a border, the later one always sees the other here.
			for _, rival := range award.Rivals {
				c.send(rival, &reminder{})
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
	if owner := c.owners[m.Region].Node; owner == 0 {
		c.place(m.Region, c.self)
	} else {
		c.send(owner, &reminder{}) // It may have released it.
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
		c.announce(&ownership{id, c.owners[id].Epoch, false})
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
