package world

import (
	"slices"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// parcel is an instance that is in no region: one that is being loaded, created
// or handed over. Parcels come in slices, each holder before its contents.
type parcel struct {
	Ref      ref.Num
	Record   *assets.Record
	Count    int
	Name     string
	Holder   ref.Num
	Point    string
	Layer    int
	Pos      gmath.Vec
	Guise    *guise
	PlacedAt tick.Tick
	Look     uint8
	Revision uint64
	// Door is where a door leads, until that is in State.
	Door  grid.Spot
	State state
	// Blobs are those that State refers to.
	Blobs                               []blob.Hash
	Stored, Drifted, Temporary, Visitor bool
}

// Instance returns the instance with a RefNum if it is in this region, else nil.
func (r *Region) Instance(num ref.Num) *Instance { return r.registry.get(num) }

// create makes an instance and registers it. The caller must give it a place.
func (r *Region) create(p *parcel) *Instance {
	inst := &Instance{
		isAvatar: p.Record.IsPlayer(), temporary: p.Temporary, stored: p.Stored, visitor: p.Visitor,
		look: p.Look, count: int32(p.Count), ref: p.Ref, record: p.Record, region: r, placedAt: p.PlacedAt,
	}
	if p.Name != "" || p.Revision != 0 || p.Guise != nil {
		*inst.edit() = extras{name: p.Name, revision: p.Revision, guise: p.Guise}
	}
	if r.queried || r.hasTraits(p.Record) {
		r.makeEntity(inst)
		if door := inst.Get(components.Door); door != nil {
			door.To = p.Door
		}
		if age := inst.Get(components.Age); age != nil {
			age.Counted = r.Now()
		}
	}
	if inst.entity != donburi.Null || inst.extras != nil || len(p.State) > 0 {
		r.restore(inst, p.State, p.Blobs)
		r.review(inst)
	}
	r.registry.add(inst)
	r.charge(instanceBytes)
	r.world.instances.Add(1)
	return inst
}

// unpack creates each parcel and puts it in its holder, or else in the cell.
func (r *Region) unpack(parcels []parcel, cell *Cell) {
	for i := range parcels {
		p := &parcels[i]
		inst, to := r.create(p), berth{point: p.Point, layer: p.Layer, cell: cell, pos: p.Pos}
		if p.Holder != 0 {
			to.holder = r.registry.get(p.Holder)
		}
		if r.attach(inst, to); p.Drifted {
			r.Drift(inst)
		}
	}
}

// pack describes an instance and all that it holds.
func (r *Region) pack(root *Instance) (parcels []parcel) {
	for inst := range root.Tree() {
		p := parcel{
			Ref: inst.ref, Record: inst.record, Count: inst.Count(), Name: inst.Name(), Pos: inst.body.Pos(),
			PlacedAt: inst.placedAt, Look: inst.look, Revision: inst.Revision(),
			State: r.stateOf(inst, false), Stored: inst.stored,
			Point: inst.Point(), Layer: inst.Layer(), Guise: inst.extra().guise,
			Drifted: inst.drifted || inst.moved, Temporary: inst.temporary, Visitor: inst.visitor,
		}
		if foreign := inst.extra().foreign; foreign != nil {
			p.Blobs = foreign.blobs
		}
		if inst.holder != nil {
			p.Holder = inst.holder.ref
		}
		parcels = append(parcels, p)
	}
	return parcels
}

// release takes an instance and all that it holds out of memory. It changes
// nothing in the save.
func (r *Region) release(root *Instance) {
	r.detach(root)
	r.setAwake(root, false)
	for inst := range root.Tree() {
		r.registry.remove(inst.ref)
		delete(r.dirty, inst)
		r.removeEntity(inst)
		inst.region = nil
		r.charge(-instanceBytes)
		if inst.extras != nil {
			r.charge(-extrasBytes - inst.extras.weight)
		}
		r.world.instances.Add(-1)
	}
}

// berth is a place in this region: a holder, or else a position in a cell.
type berth struct {
	holder *Instance
	point  string
	layer  int
	cell   *Cell
	pos    gmath.Vec
}

// attach and detach change where an instance is, and leave saving to the caller.
func (r *Region) attach(inst *Instance, to berth) {
	if inst.leeway = 0; inst.Point() != to.point || inst.Layer() != to.layer {
		inst.edit().point, inst.edit().layer = to.point, to.layer
	}
	if to.holder != nil {
		inst.holder, inst.body = to.holder, components.BodyData{}
		to.holder.edit().contents = append(to.holder.Contents(), inst)
	} else {
		inst.body = components.BodyData{Point: to.cell.clamp(motion.PointAt(to.pos))}
		to.cell.insert(inst)
	}
	r.followCell(inst)
}

func (r *Region) detach(inst *Instance) {
	if holder := inst.holder; holder != nil {
		at := slices.Index(holder.Contents(), inst)
		holder.edit().contents, inst.holder = slices.Delete(holder.Contents(), at, at+1), nil
	} else {
		inst.cell.extract(inst)
	}
}
