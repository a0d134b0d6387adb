package world

import (
	"slices"

	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// mirror is a region's read-only copy of a cell that adjoins one of its own.
type mirror struct {
	region *Region
	feed.Mirror
}

// mirrorIn returns a region's mirror of the cell, or nil.
func (c *Cell) mirrorIn(r *Region) *mirror {
	for _, m := range c.mirrors {
		if m.region == r {
			return m
		}
	}
	return nil
}

// Sighting is a thing on the ground, in this region or just over its border.
type Sighting struct {
	Record string
	Name   string
	// Spot is a tick old if the thing is over the border.
	Spot grid.Spot
	// Owner is the region to send to, to act on it.
	Owner Address
}

// See looks for a thing on the ground in this region and the cells that adjoin it.
func (r *Region) See(num ref.Num) (Sighting, bool) {
	if inst := r.registry.get(num); inst != nil {
		return Sighting{inst.record.ID, inst.Name(), inst.Spot(), r.Address()}, inst.holder == nil
	}
	if m, ok := r.indexSights()[num]; ok {
		return Sighting{m.Record, m.Name, grid.Spot{Space: r.id.Space, Pos: m.On(r.Now() - 1)}, ToRegion(m.cell.Region())}, true
	}
	return Sighting{}, false
}

// sights is the things in a region's mirrors.
type sights struct {
	count int
	// byRef is nil until it is needed. In most regions nothing looks over the border.
	byRef map[ref.Num]mirrored
}

type mirrored struct {
	*feed.Sight
	cell grid.Cell
}

// indexSights returns the things in the mirrors, and keeps that up to date from then on.
func (r *Region) indexSights() map[ref.Num]mirrored {
	if r.sights.byRef == nil {
		r.sights.byRef = make(map[ref.Num]mirrored, r.sights.count)
		for _, m := range r.mirrors {
			for s := range m.Things() {
				r.sights.byRef[s.Ref] = mirrored{s, m.Cell}
			}
		}
	}
	return r.sights.byRef
}

// Saw implements [feed.Observer].
func (m *mirror) Saw(s *feed.Sight) {
	if byRef := m.region.sights.byRef; byRef != nil {
		byRef[s.Ref] = mirrored{s, m.Cell}
	}
	m.region.sights.count++
	m.region.charge(sightBytes)
}

// Lost implements [feed.Observer].
func (m *mirror) Lost(s *feed.Sight) {
	if byRef := m.region.sights.byRef; byRef[s.Ref].Sight == s {
		delete(byRef, s.Ref)
	}
	m.region.sights.count--
	m.region.charge(-sightBytes)
}

func (m *mirror) apply(f *feed.Feed, of tick.Tick) {
	if err := m.Apply(f, of, m); err != nil {
		m.region.world.log.Error("cannot mirror a cell", "cell", m.Cell, "error", err)
	}
}

// remirrorAround queues the cells whose mirrors depend on whether id is loaded.
func (w *World) remirrorAround(id grid.Cell) {
	before := len(w.remirroring)
	for other := range id.Around(1).Cells() {
		if other.Region() != id.Region() {
			w.remirroring = append(w.remirroring, other)
		}
	}
	if len(w.remirroring) > before {
		w.remirroring = append(w.remirroring, id)
	}
}

// remirror keeps the rule that a loaded cell is mirrored by every other region
// with a loaded cell beside it. Whatever crosses then finds its old ground there.
func (w *World) remirror() {
	for _, id := range w.remirroring {
		c := w.Cell(id)
		if c == nil {
			if w.cluster != nil {
				w.cluster.remirrorFar(id)
			}
			continue
		}
		regions := w.regionsBeside(id)
		c.mirrors = slices.DeleteFunc(c.mirrors, func(m *mirror) bool {
			needless := !slices.Contains(regions, m.region)
			if needless {
				m.region.dropMirror(id)
			}
			return needless
		})
		for _, r := range regions {
			if c.mirrorIn(r) == nil {
				m := r.addMirror(id)
				m.apply(w.opener.open(c), w.Now())
				c.mirrors = append(c.mirrors, m)
			}
		}
	}
	w.remirroring = reset(w.remirroring)
}

// regionsBeside returns the regions, other than a cell's own, with a loaded cell beside it.
func (w *World) regionsBeside(id grid.Cell) (regions []*Region) {
	for beside := range id.Around(1).Cells() {
		if other := w.Cell(beside); other != nil && other.region.id != id.Region() && !slices.Contains(regions, other.region) {
			regions = append(regions, other.region)
		}
	}
	return regions
}

func (r *Region) addMirror(id grid.Cell) *mirror {
	if r.mirrors == nil {
		r.mirrors = map[grid.Cell]*mirror{}
	}
	m := &mirror{r, feed.Mirror{Cell: id, Forgetful: true}}
	r.mirrors[id] = m
	r.charge(mirrorBytes)
	return m
}

func (r *Region) dropMirror(id grid.Cell) {
	m := r.mirrors[id]
	for s := range m.Things() {
		m.Lost(s)
	}
	delete(r.mirrors, id)
	r.charge(-mirrorBytes)
}
