package world

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
)

// An entity takes more time and memory than all the rest of an instance, so donburi
// is told only what it needs to know. An instance with no traits, such as a pebble,
// gets its entity when a handle or a query calls for one. RefNum and Body, which live
// in the instance itself, are added to the others for the region's first query.

// Get returns the instance's component, or nil if it has none of that type. After
// changing a saved component, call [Region.Touch].
func (i *Instance) Get[T any](component *donburi.ComponentType[T]) *T {
	if i.entity != donburi.Null || !i.Live() {
		if entry := i.entry(); entry.HasComponent(component) {
			return component.Get(entry)
		}
	}
	switch component.Id() {
	case components.RefNum.Id():
		return any(&i.ref).(*T)
	case components.Body.Id():
		return any(&i.body).(*T)
	}
	return nil
}

// ECS returns the region's donburi world, for queries, which also cover instances
// that are asleep or held. Entities are created and removed only by the Region.
func (r *Region) ECS() donburi.World {
	if !r.queried {
		r.queried = true
		for inst := range r.registry.all() {
			if entry := inst.entry(); !entry.HasComponent(components.Body) {
				r.remakeEntity(inst)
			}
		}
	}
	return r.ecs
}

func (i *Instance) entry() *donburi.Entry {
	// Asking donburi for a stale entity would corrupt the one that has its slot.
	if !i.Live() {
		panic("world: instance " + i.ref.String() + " was used after it left its region: keep a Handle instead")
	}
	if i.entity == donburi.Null {
		i.region.makeEntity(i)
	}
	return i.region.ecs.Entry(i.entity)
}

func (r *Region) hasTraits(record *assets.Record) bool {
	for i := range r.world.rules.Traits {
		if r.world.rules.Traits[i].For(record) {
			return true
		}
	}
	return false
}

func (r *Region) makeEntity(inst *Instance) {
	r.layout = r.layout[:0]
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.For(inst.record) {
			r.layout = append(r.layout, t.Component)
		}
	}
	whole := r.queried || len(r.layout) == 0
	if whole {
		r.layout = append(r.layout, components.RefNum, components.Body)
	}
	inst.entity = r.ecs.Create(r.layout...)
	if r.fitTables(); whole {
		entry := r.ecs.Entry(inst.entity)
		components.RefNum.Set(entry, &inst.ref)
		components.Body.Set(entry, &inst.body)
	}
	for int(inst.entity.Id()) >= len(r.byEntity) {
		r.byEntity = append(r.byEntity, nil)
		r.charge(entityBytes)
	}
	r.byEntity[inst.entity.Id()] = inst
}

// remakeEntity keeps each component at its address. Adding to the old entity would not
// do, since donburi miscounts an archetype that is first reached that way.
func (r *Region) remakeEntity(inst *Instance) {
	old, kept := inst.entry(), map[donburi.IComponentType]unsafe.Pointer{}
	for _, component := range old.Archetype().ComponentTypes() {
		kept[component] = old.Component(component)
	}
	r.removeEntity(inst)
	r.makeEntity(inst)
	for component, data := range kept {
		inst.entry().SetComponent(component, data)
	}
}

func (r *Region) removeEntity(inst *Instance) {
	if inst.entity != donburi.Null {
		r.byEntity[inst.entity.Id()] = nil
		r.ecs.Remove(inst.entity)
	}
}
