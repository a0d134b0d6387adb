package world

import (
	"iter"
	"slices"
	"sync"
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

// spareEvents is room for more than usualEvents. They come in bursts, as cells load.
var spareEvents = sync.Pool{New: func() any { return new([]happening) }}

// expectEvents makes room for a burst.
func (r *Region) expectEvents(n int) {
	if cap(r.happening)-len(r.happening) < n {
		r.happening = slices.Grow(append(*spareEvents.Get().(*[]happening), r.happening...), n)
	}
}

// forgetEvents ends the systems' sight of what has happened.
func (r *Region) forgetEvents() {
	if r.happened = reset(r.happened); len(r.happening) == 0 {
		r.happened, r.happening = giveBack(r.happened), giveBack(r.happening)
	}
}

// giveBack returns empty room for events, unless it is more than usual.
func giveBack(room []happening) []happening {
	if cap(room) <= usualEvents {
		return room
	}
	spareEvents.Put(new(room))
	return nil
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
