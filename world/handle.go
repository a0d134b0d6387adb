package world

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/ref"
)

// Handle is a reference to an instance that is safe to keep.
type Handle = components.Handle

// Standing is what has become of an instance.
type Standing uint8

const (
	// Away means not in this region. [Region.Locate] says more.
	Away Standing = iota
	// Live means in memory: in this region if [Region.Resolve] says so, and in
	// some region if a [Location] does.
	Live
	// Unloaded means only in the save, or still where the content has it.
	Unloaded
	// Deleted is final.
	Deleted
)

func (s Standing) String() string { return [...]string{"away", "live", "unloaded", "deleted"}[s] }

// Resolve returns a handle's instance if it is [Live] in this region, and
// otherwise says [Deleted] or [Away]. It never waits, and never returns another
// instance. It updates the handle's hint.
func (r *Region) Resolve(h *Handle) (*Instance, Standing) {
	// The RefNum decides, not the entity's generation, which wraps.
	if id := int(h.Entity.Id()); id < len(r.byEntity) {
		if inst := r.byEntity[id]; inst != nil && inst.ref == h.Ref {
			return inst, Live
		}
	}
	if inst := r.registry.get(h.Ref); inst != nil {
		h.Entity = inst.Handle().Entity
		return inst, Live
	}
	if h.Deleted || h.Ref == 0 || r.memory.deleted(h.Ref) {
		h.Deleted = true
		return nil, Deleted
	}
	return nil, Away
}

// deletionsKept is how many of its latest deletions a region is sure to remember.
const deletionsKept = 512

// memory is what a region knows of instances that are not in it.
type memory struct {
	newer, older map[ref.Num]struct{}
	located      map[ref.Num]*located
}

func (m *memory) deleted(num ref.Num) bool {
	_, newer := m.newer[num]
	_, older := m.older[num]
	return newer || older
}

func (m *memory) noteDeleted(num ref.Num) {
	if len(m.newer) == deletionsKept {
		m.newer, m.older = m.older, m.newer
		clear(m.newer)
	}
	if m.newer == nil {
		m.newer = map[ref.Num]struct{}{}
	}
	m.newer[num] = struct{}{}
}
