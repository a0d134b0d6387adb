package client

import (
	"maps"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Thing is an instance in sight, as it should be shown now.
type Thing struct {
	Ref    ref.Num
	Record string
	Count  int
	Name   string
	Look   int
	// Guise is nil for most things, and until it has been fetched.
	Guise *Guise
	// Leader is whom it follows, if it is an attachment that does. Only they can use it.
	Leader ref.Num
	Pose

	components []*feed.Component
}

// Pose is where something is and how it moves.
type Pose struct {
	grid.Spot
	// Velocity is in tiles a second.
	Velocity gmath.Vec
	// Facing is the direction in which it last moved, or zero.
	Facing gmath.Vec
	// Flying is known for the player's own avatar, and guessed for others.
	Flying bool
}

func newPose(spot grid.Spot, velocity, heading motion.Velocity) Pose {
	return Pose{spot, velocity.Over(tick.PerSecond), heading.Over(1).Normalized(), !motion.Intent{Velocity: velocity}.Legal()}
}

// Things appends everything in sight, but for the player's own avatar, to dst.
func (c *Client) Things(dst []Thing) []Thing {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Without a connection the last known state stands still.
	now := float64(c.view.now)
	if c.clock.set() {
		now = min(c.clock.behind(c.now()), now+float64(tick.In(maxQuiet)))
	}
	first := len(dst)
	for _, t := range c.view.things {
		if t.Ref == c.avatar() || t.space != c.self.spot.Space || t.left != 0 && now > float64(t.left) {
			continue
		}
		pos, velocity := t.At(now)
		dst = append(dst, Thing{t.Ref, t.Record, t.Count, t.Name, t.Look, c.guises.shown(t.Ref), 0, newPose(grid.Spot{Space: t.space, Pos: pos}, velocity, t.Heading), t.Components})
	}
	return c.appendFollowers(dst, first)
}

// Layers returns the tiles of a cell, or nil if it is not at hand. The caller
// must not change them.
func (c *Client) Layers(id grid.Cell) []grid.Layer {
	c.mu.Lock()
	defer c.mu.Unlock()
	cell := c.view.cell(id)
	if cell == nil {
		return nil
	}
	if cell.packed != nil {
		// Unpacking waits until now because a client that draws nothing never
		// needs it. Tiles that cannot be read show as a hole.
		cell.layers, _ = feed.UnpackTiles(cell.packed)
		cell.packed = nil
	}
	return cell.layers
}

// HasGround reports whether every cell of area that exists is at hand.
func (c *Client) HasGround(area grid.Area) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hasGround(area)
}

func (c *Client) hasGround(area grid.Area) bool {
	for id := range area.Intersect(c.status.Bounds).Cells() {
		if c.view.cell(id) == nil {
			return false
		}
	}
	return true
}

// Free reports whether a tile of the avatar's space is at hand and not solid.
func (c *Client) Free(x, y int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return motion.Free(&c.view, c.self.spot.Space, x, y)
}

// Cells returns how many cells the client holds.
func (c *Client) Cells() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.view.cells)
}

const (
	// lingerTicks keeps a thing that has left for as long as the lagging clock
	// might show it, or the next cell might take it over.
	lingerTicks = tick.PerSecond
	// maxQuiet bounds how far things are extrapolated when no frame comes.
	// Nothing walks that long without a change of cell.
	maxQuiet = grid.CellTiles * tick.PerSecond * tick.Length
)

// view is the cells that the server is sending, and the things in them.
type view struct {
	cells  map[uint32]*seenCell
	things map[ref.Num]seenThing
	// now and space are those of the feed being applied.
	now   tick.Tick
	space grid.Space
	// restyled are the things whose guise has changed, or that have been forgotten.
	restyled []ref.Num
	// sweepAt is when things that have left can be forgotten, or zero.
	sweepAt tick.Tick
}

type seenCell struct {
	feed.Mirror
	packed, scenery []byte
	layers          []grid.Layer
}

type seenThing struct {
	*feed.Sight
	space grid.Space
	left  tick.Tick
}

func newView() view { return view{cells: map[uint32]*seenCell{}, things: map[ref.Num]seenThing{}} }

func (v *view) apply(feeds []*feed.Feed, now tick.Tick) error {
	if now == 0 {
		return nil
	}
	v.now = now
	for _, f := range feeds {
		if f.Closed || f.Opening != nil {
			v.close(f.Key)
		}
		if f.Closed {
			continue
		}
		if f.Opening != nil && f.Key == feed.Key(f.Opening.Cell()) {
			v.cells[f.Key] = &seenCell{Cell: f.Opening.Cell(), packed: f.Opening.Tiles, scenery: f.Opening.Scenery}
		}
		cell := v.cells[f.Key]
		if cell == nil {
			return feed.ErrMalformed
		}
		v.space = cell.Cell.Space
		if err := cell.Apply(f, now, v); err != nil {
			return err
		}
	}
	if v.sweepAt != 0 && now >= v.sweepAt {
		v.sweep()
	}
	return nil
}

func (v *view) close(key uint32) {
	if cell := v.cells[key]; cell != nil {
		for s := range cell.Things() {
			v.Lost(s)
		}
		delete(v.cells, key)
	}
}

func (v *view) sweep() {
	v.sweepAt = 0
	maps.DeleteFunc(v.things, func(num ref.Num, t seenThing) bool {
		expired := t.left != 0 && v.now >= t.left+lingerTicks
		if expired && t.Guise != 0 {
			v.restyled = append(v.restyled, num)
		}
		if t.left != 0 && !expired {
			v.sweepAt = v.now + lingerTicks
		}
		return expired
	})
}

// Saw implements [feed.Observer].
func (v *view) Saw(s *feed.Sight) {
	before, ok := v.things[s.Ref]
	if ok && before.Guise != s.Guise || !ok && s.Guise != 0 {
		v.restyled = append(v.restyled, s.Ref)
	}
	if ok && before.space == v.space && (before.left == 0 || before.left >= v.now-1) {
		s.Continue(before.Sight)
	}
	v.things[s.Ref] = seenThing{Sight: s, space: v.space}
}

// Lost implements [feed.Observer].
func (v *view) Lost(s *feed.Sight) {
	// The cell that it moved to may have been heard from first.
	if t := v.things[s.Ref]; t.Sight == s {
		t.left = v.now
		v.things[s.Ref] = t
		if v.sweepAt == 0 {
			v.sweepAt = v.now + lingerTicks
		}
	}
}

func (v *view) cell(id grid.Cell) *seenCell {
	if cell := v.cells[feed.Key(id)]; cell != nil && cell.Cell == id {
		return cell
	}
	return nil
}

// Solids implements [motion.Ground].
func (v *view) Solids(id grid.Cell) *grid.Solids {
	if cell := v.cell(id); cell != nil {
		return &cell.Solids
	}
	return nil
}
