package world

import (
	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
)

// An entity takes more time and memory than all the rest of an instance. One whose
// record has no traits, such as a pebble, gets its entity only when a handle or a
// query needs it.

// Get returns an instance's component, or nil if it has none of that type. After
// changing a saved component, call [Region.Touch].
func Get[T any](inst *Instance, component *donburi.ComponentType[T]) *T {
	if inst.entity == donburi.Null && inst.Live() && component.Id() != components.RefNum.Id() && component.Id() != components.Body.Id() {
		return nil
	}
	if entry := inst.entry(); entry.HasComponent(component) {
		return component.Get(entry)
	}
	return nil
}

// ECS returns the region's donburi world, for queries, which also cover instances
// that are asleep or held. Entities are created and removed only by the Region.
func (r *Region) ECS() donburi.World {
	if !r.queried {
		r.queried = true
		for _, inst := range r.registry {
			inst.entry()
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
	r.layout = append(r.layout[:0], components.RefNum, components.Body)
	for i := range r.world.rules.Traits {
		if t := &r.world.rules.Traits[i]; t.For(inst.record) {
			r.layout = append(r.layout, t.Component)
		}
	}
	archetypes := len(r.ecs.Archetypes())
	inst.entity = r.ecs.Create(r.layout...)
	if len(r.ecs.Archetypes()) > archetypes {
		r.fitTables()
	}
	entry := r.ecs.Entry(inst.entity)
	components.RefNum.SetValue(entry, inst.ref)
	components.Body.Set(entry, &inst.body)
	for int(inst.entity.Id()) >= len(r.byEntity) {
		r.byEntity = append(r.byEntity, nil)
		r.charge(entityBytes)
	}
	r.byEntity[inst.entity.Id()] = inst
}

func (r *Region) removeEntity(inst *Instance) {
	if inst.entity != donburi.Null {
		r.byEntity[inst.entity.Id()] = nil
		r.ecs.Remove(inst.entity)
	}
}
