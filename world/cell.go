package world

import (
	"iter"
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// Cell is a loaded cell. Like an [Instance], it is not to be kept across ticks.
type Cell struct {
	// The first fields are all that walking reads.
	id       grid.Cell
	watchers []*presence
	mirrors  []*mirror
	// solids is terrain plus the solid instances.
	solids, terrain grid.Solids

	region *Region
	awake  bool

	// slots hold the instances on the ground. An index is also the instance's
	// number in the feed, so an instance that leaves makes a hole.
	slots []slot
	// firstHole is no higher than the index of any hole.
	firstHole int
	// things counts only those that were put there.
	things, avatars int
	// changedAt is the last tick that wrote a row which loading this cell reads.
	changedAt tick.Tick

	// announced says that the cell is in its region's list of changed feeds.
	announced, solidsChanged bool

	tiles, scenery []byte
}

type slot struct {
	inst *Instance
	news news
}

// news is what a cell's next feed must say about a slot.
type news uint8

const (
	left news = 1 << iota
	shown
	turned
)

// Cell returns a loaded cell, or nil.
func (w *World) Cell(id grid.Cell) *Cell {
	if r := w.regions[id.Region()]; r != nil {
		return r.Cell(id)
	}
	return nil
}

// ID names the cell.
func (c *Cell) ID() grid.Cell { return c.id }

// Region returns the region that owns the cell.
func (c *Cell) Region() *Region { return c.region }

// Instances yields what is on the ground. The caller may remove them as it goes.
func (c *Cell) Instances() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for i := range len(c.slots) {
			if inst := c.slots[i].inst; inst != nil && !yield(inst) {
				return
			}
		}
	}
}

// Size returns how many instances the cell holds at any depth, and the bytes that
// it is charged with them.
func (c *Cell) Size() (instances, bytes int) {
	for inst := range c.Instances() {
		instances += inst.size()
	}
	return instances, c.groundBytes() + instances*(instanceBytes+entityBytes)
}

// Solids implements [motion.Ground] for what cannot leave the cell.
func (c *Cell) Solids(id grid.Cell) *grid.Solids {
	if id != c.id {
		return nil
	}
	return &c.solids
}

// clamp returns the point in the cell that is nearest to p.
func (c *Cell) clamp(p motion.Point) motion.Point {
	const inside = grid.CellTiles*motion.UnitsPerTile - 1
	origin := motion.Origin(c.id)
	return motion.Point{X: min(max(p.X, origin.X), origin.X+inside), Y: min(max(p.Y, origin.Y), origin.Y+inside)}
}

// insert gives an instance a slot. It leaves saving to the caller.
func (c *Cell) insert(inst *Instance) {
	at := slices.IndexFunc(c.slots[c.firstHole:], func(s slot) bool { return s.inst == nil })
	if at < 0 {
		at, c.slots = len(c.slots)-c.firstHole, append(c.slots, slot{})
	}
	at += c.firstHole
	c.slots[at].inst, c.firstHole = inst, at+1
	inst.cell, inst.slot = c, int32(at)
	c.count(inst, 1)
	c.announce(inst, shown)
	if inst.record.Solid {
		c.solids.Set(grid.TileAt(inst.body.Pos()))
		c.solidsChanged = true
	}
}

// extract is the inverse of insert.
func (c *Cell) extract(inst *Instance) {
	c.announce(inst, left)
	c.slots[inst.slot] = slot{news: left}
	c.firstHole = min(c.firstHole, int(inst.slot))
	inst.cell = nil
	c.count(inst, -1)
	if inst.record.Solid {
		c.solids, c.solidsChanged = c.terrain, true
		for other := range c.Instances() {
			if other.record.Solid {
				c.solids.Set(grid.TileAt(other.body.Pos()))
			}
		}
	}
}

func (c *Cell) count(inst *Instance, change int) {
	if inst.isAvatar {
		c.avatars += change
		c.region.awake += change
	} else if inst.placedAt != 0 {
		c.things += change
	}
}

func (c *Cell) announce(inst *Instance, n news) {
	c.slots[inst.slot].news |= n
	if !c.announced {
		c.announced = true
		c.region.changed = append(c.region.changed, c)
		c.region.pending = true
	}
}

func (c *Cell) setAwake(awake bool) {
	if c.awake == awake {
		return
	}
	c.awake = awake
	if awake {
		c.region.awake++
	} else {
		c.region.awake--
	}
	for inst := range c.Instances() {
		c.region.followCell(inst)
		if awake && !inst.isAvatar {
			c.region.note(inst, Woken)
		}
	}
}

// groundBytes is what a cell is charged without its instances.
func (c *Cell) groundBytes() int { return cellBytes + len(c.tiles) + len(c.scenery) }
