package world

import (
	"context"
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// Location is where an instance was found.
type Location struct {
	// Standing is [Live], [Unloaded] or [Deleted].
	Standing Standing
	// Holder is its container, or zero.
	Holder ref.Num
	// Spot is where it lies, or its outermost holder does.
	Spot grid.Spot
}

// Locate finds an instance wherever it is, and calls found in a later step. It
// fails only if the save cannot be read, or is behind and cannot be written.
func (w *World) Locate(num ref.Num, found func(Location, error)) {
	if at, ok := w.locateLive(num); ok {
		w.background.run(func(context.Context) func() { return func() { found(at, nil) } })
		return
	}
	if w.cluster == nil {
		w.locateSaved(num, found)
		return
	}
	w.cluster.inquire(num, func(at Location, live bool) {
		if live {
			w.background.run(func(context.Context) func() { return func() { found(at, nil) } })
		} else {
			w.locateSaved(num, found)
		}
	})
}

func (w *World) locateSaved(num ref.Num, found func(Location, error)) {
	// Reading waits for this tick's batch, which may hold the instance's last row.
	w.saves.afterSubmit = append(w.saves.afterSubmit, func() {
		w.background.run(func(ctx context.Context) func() {
			at := Location{Standing: Deleted}
			var failure error
			for match, err := range w.Find(ctx, store.Query{Ref: max(num, 1)}) {
				if failure = err; err == nil && num != 0 {
					at = Location{Unloaded, match.Holder, match.Spot}
				}
			}
			return func() {
				if live, ok := w.locateLive(num); ok {
					at, failure = live, nil
				}
				found(at, failure)
			}
		})
	})
}

func (w *World) locateLive(num ref.Num) (Location, bool) {
	for _, r := range w.regionList {
		if inst := r.registry.get(num); inst != nil {
			at := Location{Standing: Live, Spot: inst.Spot()}
			if inst.holder != nil {
				at.Holder = inst.holder.ref
			}
			return at, true
		}
	}
	return w.locateInMail(num)
}

// locateInMail finds an instance that is between two regions.
func (w *World) locateInMail(num ref.Num) (Location, bool) {
	for _, e := range w.mail {
		if t, ok := e.message.(*transfer); ok {
			if at, ok := t.locate(num); ok {
				return at, true
			}
		}
	}
	if w.cluster != nil {
		return w.cluster.carrying(num)
	}
	return Location{}, false
}

func (t *transfer) locate(num ref.Num) (Location, bool) {
	if i := slices.IndexFunc(t.Parcels, func(p parcel) bool { return p.Ref == num }); i >= 0 {
		return Location{Live, t.Parcels[i].Holder, t.Origin}, true
	}
	return Location{}, false
}

// locatedLife is how long a region trusts an answer before it asks again.
const locatedLife = tick.PerSecond

type located struct {
	Location
	// at is when the answer came, or zero while it is awaited.
	at       tick.Tick
	answered bool
}

func (l *located) stale(now tick.Tick) bool { return l.at != 0 && now >= l.at+locatedLife }

// Locate settles what [Region.Resolve] leaves [Away]. It never waits: it reports
// false until an answer has come, a few ticks later, so ask in every tick. An
// answer may be a second old.
func (r *Region) Locate(h *Handle) (Location, bool) {
	if _, standing := r.Resolve(h); standing == Deleted {
		return Location{Standing: Deleted}, true
	}
	num := h.Ref
	l := r.memory.located[num]
	if l == nil {
		if r.memory.located == nil {
			r.memory.located = map[ref.Num]*located{}
		}
		l = &located{at: -locatedLife}
		r.memory.located[num] = l
	}
	if l.stale(r.Now()) {
		l.at = 0
		r.request(func(w *World) {
			w.Locate(num, func(at Location, err error) {
				if l.at = w.Now(); err != nil {
					return
				}
				l.Location, l.answered = at, true
				if at.Standing == Deleted {
					r.memory.noteDeleted(num)
				}
			})
		})
	}
	return l.Location, l.answered
}
