package feed

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// MaxSlots is how many things a feed can show in one cell.
const MaxSlots = 1 << 16

// MotionFields is how many numbers one change of motion takes in a [Feed].
const MotionFields = 5

// Mirror is a read-only copy of a cell, kept up to date from its feeds.
type Mirror struct {
	// The first fields are all that a change of motion reads.
	slots []*Sight
	Cell  grid.Cell
	// Forgetful saves memory where nobody asks [Sight.At] about the past.
	Forgetful bool
	Solids    grid.Solids
}

// Observer is told when things enter and leave a mirror. A thing that changes,
// other than by moving, is lost and seen again.
type Observer interface {
	Saw(*Sight)
	Lost(*Sight)
}

// Things yields everything in the cell.
func (m *Mirror) Things() iter.Seq[*Sight] {
	return func(yield func(*Sight) bool) {
		for _, s := range m.slots {
			if s != nil && !yield(s) {
				return
			}
		}
	}
}

// Apply brings m up to the tick of f. It keeps only the components in f.
func (m *Mirror) Apply(f *Feed, now tick.Tick, observer Observer) error {
	if len(f.Solids) > 0 {
		if len(f.Solids) != 4*len(m.Solids) {
			return ErrMalformed
		}
		for i := range m.Solids {
			m.Solids[i] = binary.LittleEndian.Uint32(f.Solids[4*i:])
		}
	}
	for _, slot := range f.Left {
		m.empty(slot, observer)
	}
	m.slots = slices.Grow(m.slots, max(len(f.Shown)-len(m.slots), 0))
	for _, t := range f.Shown {
		if t.Slot >= MaxSlots {
			return ErrMalformed
		}
		m.empty(t.Slot, observer)
		if missing := int(t.Slot) + 1 - len(m.slots); missing > 0 {
			m.slots = append(m.slots, make([]*Sight, missing)...)
		}
		s := &Sight{Ref: ref.Num(t.Ref), Record: t.Record, Count: int(t.Count), Name: t.Name, Look: int(t.Look), Guise: t.Guise, Components: t.Components}
		s.turn(m.leg(now, t.X, t.Y, t.VelocityX, t.VelocityY))
		m.slots[t.Slot] = s
		observer.Saw(s)
	}
	if len(f.Motions)%MotionFields != 0 {
		return ErrMalformed
	}
	for n := f.Motions; len(n) > 0; n = n[MotionFields:] {
		s := m.at(uint32(n[0]))
		if s == nil {
			return ErrMalformed
		}
		if !m.Forgetful {
			s.remember(s)
		}
		s.turn(m.leg(now, n[1], n[2], n[3], n[4]))
	}
	return nil
}

func (m *Mirror) at(slot uint32) *Sight {
	if slot >= uint32(len(m.slots)) {
		return nil
	}
	return m.slots[slot]
}

// empty tolerates a slot that is already empty: a thing can come and go within
// one tick.
func (m *Mirror) empty(slot uint32, observer Observer) {
	if s := m.at(slot); s != nil {
		m.slots[slot] = nil
		observer.Lost(s)
	}
}

func (m *Mirror) leg(now tick.Tick, x, y, velocityX, velocityY int32) leg {
	origin := motion.Origin(m.Cell)
	return leg{now, origin.X + int64(x), origin.Y + int64(y), motion.Velocity{X: velocityX, Y: velocityY}}
}
