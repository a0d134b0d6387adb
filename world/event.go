package world

import (
	"iter"
	"slices"
)

// Event is something that has happened to an instance, and to all that it holds.
type Event uint8

const (
	// Loaded is for an instance that has been read, generated or created.
	Loaded Event = iota
	// LoggedIn is for an avatar that has been read from the save.
	LoggedIn
	// Placed is for an instance that has moved within the region, but not by walking.
	Placed
	// Crossed is for an instance that has come from another region, or been sent
	// back by one.
	Crossed
	// Woken is for an instance whose cell is needed again.
	Woken
)

// usualEvents is how many a region keeps room for.
const usualEvents = 32

type happening struct {
	inst  *Instance
	event Event
}

func (r *Region) note(inst *Instance, event Event) {
	if len(r.happening) == cap(r.happening) {
		// What comes and goes within one tick must not pile up here.
		r.happening = slices.DeleteFunc(r.happening, func(h happening) bool { return h.inst.region != r })
		r.happening = slices.Grow(r.happening, len(r.happening))
	}
	r.happening, r.pending = append(r.happening, happening{inst, event}), true
}

// Events yields, in order, what has happened since the systems last ran to the
// instances that are still here. Every system sees the same events. Those that a
// system causes come in the next tick.
func (r *Region) Events() iter.Seq2[*Instance, Event] {
	return func(yield func(*Instance, Event) bool) {
		for _, h := range r.happened {
			if h.inst.region == r && !yield(h.inst, h.event) {
				return
			}
		}
	}
}

// OnLogout has f called for each avatar that logs out, just before it is saved.
// Call it from [Rules.Systems].
func (r *Region) OnLogout(f func(avatar *Instance)) { r.onLogout = append(r.onLogout, f) }

// Live reports whether the instance is still in the region where it was found.
func (i *Instance) Live() bool { return i.region != nil }

// Awake reports whether it, or its outermost holder, is being simulated.
func (i *Instance) Awake() bool { return i.Root().awake() }
