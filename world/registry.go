package world

import (
	"slices"

	"github.com/quasilyte/gmath"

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
func (r *Region) Instance(num ref.Num) *Instance { return r.registry[num] }

// create makes an entity and registers it. The caller must give it a place.
func (r *Region) create(p *parcel) *Instance {
	r.layout = append(r.layout[:0], components.RefNum, components.Body)
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.For(p.Record) {
			r.layout = append(r.layout, t.Component)
		}
	}
	archetypes := len(r.ecs.Archetypes())
	entity := r.ecs.Create(r.layout...)
	if len(r.ecs.Archetypes()) > archetypes {
		r.fitTables()
	}
	entry := r.ecs.Entry(entity)
	inst := &Instance{
		isAvatar: p.Record.IsPlayer(), temporary: p.Temporary, stored: p.Stored,
		look: p.Look, count: int32(p.Count), ref: p.Ref, entity: entity, record: p.Record, region: r,
		name: p.Name, placedAt: p.PlacedAt, revision: p.Revision, guise: p.Guise, visitor: p.Visitor,
	}
	components.RefNum.SetValue(entry, p.Ref)
	components.Body.Set(entry, &inst.body)
	if door := Get(inst, components.Door); door != nil {
		door.To = p.Door
	}
	if age := Get(inst, components.Age); age != nil {
		age.Counted = r.Now()
	}
	r.restore(inst, p.State, p.Blobs)
	r.review(inst)

	r.registry[p.Ref] = inst
	for int(entity.Id()) >= len(r.byEntity) {
		r.byEntity = append(r.byEntity, nil)
		r.charge(entityBytes)
	}
	r.byEntity[entity.Id()] = inst
	r.charge(instanceBytes)
	r.world.instances.Add(1)
	return inst
}

// unpack creates each parcel and puts it in its holder, or else in the cell.
func (r *Region) unpack(parcels []parcel, cell *Cell) {
	for i := range parcels {
		p := &parcels[i]
		inst := r.create(p)
		r.attach(inst, berth{holder: r.registry[p.Holder], point: p.Point, layer: p.Layer, cell: cell, pos: p.Pos})
		if p.Drifted {
			r.Drift(inst)
		}
	}
}

// pack describes an instance and all that it holds.
func (r *Region) pack(root *Instance) (parcels []parcel) {
	for inst := range root.Tree() {
		p := parcel{
			Ref: inst.ref, Record: inst.record, Count: inst.Count(), Name: inst.name, Pos: inst.body.Pos,
			PlacedAt: inst.placedAt, Look: inst.look, Revision: inst.revision,
			State: r.stateOf(inst, false), Stored: inst.stored,
			Point: inst.point, Layer: inst.Layer(), Guise: inst.guise,
			Drifted: inst.drifted, Temporary: inst.temporary, Visitor: inst.visitor,
		}
		if inst.foreign != nil {
			p.Blobs = inst.foreign.blobs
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
		delete(r.registry, inst.ref)
		delete(r.dirty, inst)
		delete(r.drifted, inst)
		r.byEntity[inst.entity.Id()] = nil
		r.ecs.Remove(inst.entity)
		inst.region = nil
		r.charge(-instanceBytes - int(inst.weight))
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
	inst.point, inst.layer = to.point, int32(to.layer)
	if to.holder != nil {
		inst.holder, inst.body = to.holder, components.BodyData{}
		to.holder.contents = append(to.holder.contents, inst)
	} else {
		inst.body = components.BodyData{Pos: to.cell.clamp(motion.Snap(to.pos))}
		to.cell.insert(inst)
	}
	r.followCell(inst)
}

func (r *Region) detach(inst *Instance) {
	if holder := inst.holder; holder != nil {
		at := slices.Index(holder.contents, inst)
		holder.contents, inst.holder = slices.Delete(holder.contents, at, at+1), nil
	} else {
		inst.cell.extract(inst)
	}
}
