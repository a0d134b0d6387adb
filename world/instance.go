package world

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// Instance is one thing in a region: its components, and its place. A pointer to it is
// good until the instance is removed or leaves the region, so anything kept
// across ticks is a [Handle].
type Instance struct {
	// body is the entity's Body component. Keeping it here saves each step of each
	// creature a cache miss.
	body components.BodyData
	// Its place is a slot of a cell, or else a holder.
	cell *Cell
	slot int32
	// wakings changes whenever it wakes or sleeps, and is odd while it is awake.
	wakings uint32

	isAvatar bool
	// temporary instances are never saved, and stay in their cell.
	temporary bool
	// visitor marks an avatar that is never saved, with all that it holds.
	visitor bool
	// stored says that the save has, or has been sent, a row for it.
	stored bool
	// drifted says that its row is out of date, moved that only the row's spot is, and
	// queued that it is among the drifters.
	drifted, moved, queued bool
	// newcomer says that it has walked into the region in this tick.
	newcomer bool
	// leeway is how many more steps at its velocity can meet nothing.
	leeway uint8
	look   uint8
	count  int32

	ref ref.Num
	// entity is null until something needs it: see [Instance.entry].
	entity   donburi.Entity
	record   *assets.Record
	region   *Region
	holder   *Instance
	placedAt tick.Tick
	// extras is nil until it is first written.
	extras *extras
}

// extras is what most instances do without. Leaving it out halves their size.
type extras struct {
	contents []*Instance
	name     string
	point    string
	layer    int
	guise    *guise
	revision uint64
	// replicas are the replicated components, as last encoded.
	replicas []*feed.Component
	foreign  *foreign
	// weight is what review has charged for the instance.
	weight int
}

// extra returns a copy of the instance's extras.
func (i *Instance) extra() extras {
	if i.extras == nil {
		return extras{}
	}
	return *i.extras
}

// edit returns the instance's extras, to be changed.
func (i *Instance) edit() *extras {
	if i.extras == nil {
		i.extras = new(extras)
		i.region.charge(extrasBytes)
	}
	return i.extras
}

// foreign is saved state that no trait claims, kept for when one does.
type foreign struct {
	state state
	blobs []blob.Hash
}

// Ref returns the RefNum.
func (i *Instance) Ref() ref.Num { return i.ref }

// Handle returns a reference that can be kept.
func (i *Instance) Handle() Handle {
	if i.Live() {
		i.entry()
	}
	return Handle{Ref: i.ref, Entity: i.entity}
}

// Record returns what kind of thing it is.
func (i *Instance) Record() *assets.Record { return i.record }

// Count returns the size of the stack, which is at least 1.
func (i *Instance) Count() int { return int(i.count) }

// Name returns its proper name, if it has one.
func (i *Instance) Name() string {
	if i.extras == nil {
		return ""
	}
	return i.extras.name
}

// Look returns the variant of its sprite.
func (i *Instance) Look() int { return int(i.look) }

// Holder returns its container, or nil if it is on the ground.
func (i *Instance) Holder() *Instance { return i.holder }

// Contents returns what it holds directly. The caller must not change the slice.
func (i *Instance) Contents() []*Instance {
	if i.extras == nil {
		return nil
	}
	return i.extras.contents
}

// PlacedAt returns when it was last put somewhere, or zero if it still is where
// the content has it.
func (i *Instance) PlacedAt() tick.Tick { return i.placedAt }

// Root returns its outermost holder, or itself.
func (i *Instance) Root() *Instance {
	for i.holder != nil {
		i = i.holder
	}
	return i
}

// Spot returns where its root is.
func (i *Instance) Spot() grid.Spot {
	return grid.Spot{Space: i.region.id.Space, Pos: i.Root().body.Pos()}
}

// Velocity returns how far it moved in the last tick.
func (i *Instance) Velocity() motion.Velocity { return i.body.Velocity }

// Revision returns the value of [Region.Revision] when anything inside it last
// changed. Only a root keeps it.
func (i *Instance) Revision() uint64 {
	if i.extras == nil {
		return 0
	}
	return i.extras.revision
}

// Revision returns a number that rises with every change to any container.
func (r *Region) Revision() uint64 { return r.world.revision.Load() }

// Tree yields the instance and all that it holds, holders first.
func (i *Instance) Tree() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) { i.walk(yield) }
}

func (i *Instance) walk(yield func(*Instance) bool) bool {
	if !yield(i) {
		return false
	}
	for _, held := range i.Contents() {
		if !held.walk(yield) {
			return false
		}
	}
	return true
}

// Within reports whether the instance is other, or inside it at any depth.
func (i *Instance) Within(other *Instance) bool {
	for i != nil && i != other {
		i = i.holder
	}
	return i != nil
}

func (i *Instance) size() int {
	n := 1
	for _, held := range i.Contents() {
		n += held.size()
	}
	return n
}

// depth counts the holders above the instance, and height the levels below it.
func (i *Instance) depth() (n int) {
	for ; i.holder != nil; i = i.holder {
		n++
	}
	return n
}

func (i *Instance) height() (n int) {
	for _, held := range i.Contents() {
		n = max(n, held.height()+1)
	}
	return n
}

func (i *Instance) awake() bool { return i.wakings%2 == 1 }

// CatchUp returns how many whole periods of an instance's age are unaccounted
// for, and accounts for them. The instance must have [components.Age]. Time counts
// whether or not its cell was loaded.
func (r *Region) CatchUp(inst *Instance, period tick.Tick) int {
	age := inst.Get(components.Age)
	periods := (r.Now() - age.Counted) / period
	age.Counted += periods * period
	return int(periods)
}
