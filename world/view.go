package world

import (
	"iter"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/world/motion"
)

// View is a system's query: the awake instances that have a component. Awake are
// avatars, and whatever is on the ground in a cell that is needed. Unlike a donburi
// query it never visits idle cells, and it keeps each component's address.
type View[T any] struct {
	region    *Region
	component *donburi.ComponentType[T]
	rows      []viewRow[T]
	// sleeps is the region's count when every row was last known to be awake.
	sleeps uint64
}

type viewRow[T any] struct {
	inst    *Instance
	data    *T
	wakings uint32
}

// view is a [View] of any component.
type view interface {
	add(*Instance)
	compact()
}

// NewView makes a view. Call it from [Rules.Systems], before r has instances.
func NewView[T any](r *Region, component *donburi.ComponentType[T]) *View[T] {
	v := &View[T]{region: r, component: component}
	r.views = append(r.views, v)
	return v
}

// All yields each instance with its component. The caller may add, move and
// remove instances as it goes; those that wake meanwhile wait for the next call.
func (v *View[T]) All() iter.Seq2[*Instance, *T] {
	return func(yield func(*Instance, *T) bool) {
		for _, row := range v.rows {
			if v.sleeps != v.region.sleeps && row.stale() {
				continue
			}
			if !yield(row.inst, row.data) {
				return
			}
		}
	}
}

func (row viewRow[T]) stale() bool { return row.wakings != row.inst.wakings }

func (v *View[T]) add(inst *Instance) {
	if data := inst.Get(v.component); data != nil {
		v.rows = append(v.rows, viewRow[T]{inst, data, inst.wakings})
	}
}

func (v *View[T]) compact() {
	if v.sleeps != v.region.sleeps {
		v.rows, v.sleeps = slices.DeleteFunc(v.rows, viewRow[T].stale), v.region.sleeps
	}
}

// followCell wakes an instance, or puts it to sleep, to suit its place.
func (r *Region) followCell(inst *Instance) {
	awake := inst.cell != nil && (inst.cell.awake || inst.isAvatar)
	if !awake && inst.cell != nil {
		// Nothing will move it or save it for now.
		r.setVelocity(inst, motion.Velocity{})
		r.saveDriftedIn(inst)
	}
	r.setAwake(inst, awake)
}

func (r *Region) setAwake(inst *Instance, awake bool) {
	if inst.awake() == awake {
		return
	}
	inst.wakings++
	if !awake {
		r.sleeps++
		r.pending = true
		return
	}
	for _, v := range r.views {
		v.add(inst)
	}
}
