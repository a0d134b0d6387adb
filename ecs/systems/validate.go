package systems

import (
	"context"
	"slices"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// validateBakes brings to life the appearance of whoever has arrived, by loading,
// login, teleport or crossing, and makes sure that others can fetch its bakes.
func validateBakes(r *world.Region) world.System {
	return func() {
		for inst, event := range r.Events() {
			if record := inst.Record(); !record.IsPlayer() && !record.IsNPC() || event == world.Woken {
				continue
			}
			a := inst.Get(components.Appearance)
			if a == nil {
				continue
			}
			fresh := a.Live == nil
			if fresh {
				a.Live = &components.LiveAppearance{Look: a.Saved, Kept: a.Saved.Bakes}
			}
			d, _ := dresserOf(r, inst)
			switch {
			case d.isNPC():
				d.arriveAsNPC(fresh)
			case fresh:
				d.logIn()
			case !inst.Visitor():
				d.validate()
			}
			if d.pending() {
				localOf(r).queued.add(inst.Ref())
			}
		}
	}
}

// logIn derives the wearables from what is worn, which strikes out whatever the
// saved appearance lists and the character no longer has.
func (d dresser) logIn() {
	params := d.Params
	if d.Serial == 0 {
		params = appearance.DefaultParams()
	}
	d.setParams(params)
	d.Wearables = wornWearables(d.inst)
	d.Serial += serialSkip
	d.saved.Saved.Serial, d.saved.Saved.Params = d.Serial, d.Params
	d.r.Touch(d.inst)

	wanted := d.wanted()
	if d.takeSharedBakes(wanted) {
		d.queueSave()
	}
	if d.Overdue = d.stale(wanted); d.inst.Visitor() {
		d.expectBakes()
	} else {
		d.validate()
	}
	d.send()
}

// takeSharedBakes fills stale slots with the server's bakes of equal outfits, and
// reports whether that changed any.
func (d dresser) takeSharedBakes(wanted cacheIDs) bool {
	before := d.Bakes
	for slot, want := range wanted {
		if hash, ok := d.r.Blobs().Alias(want); d.Bakes[slot].CacheID != want && (ok || want.IsZero()) {
			d.Bakes[slot] = components.Bake{CacheID: want, Hash: hash}
		}
	}
	return d.Bakes != before
}

// validate looks for each bake in memory, and then in the bake store.
func (d dresser) validate() {
	var absent []blob.Hash
	for _, bake := range d.Bakes {
		if !bake.Hash.IsZero() && d.r.Blobs().Get(bake.Hash) == nil {
			absent = append(absent, bake.Hash)
		}
	}
	if len(absent) == 0 {
		d.rebakeStale()
		return
	}
	blobs, wearer := d.r.Blobs(), d.inst.Ref()
	d.r.Background(d.address(), func(ctx context.Context) world.Message {
		return &validated{wearer, slices.DeleteFunc(absent, func(hash blob.Hash) bool {
			data, _ := blobs.Load(ctx, hash) // Baking again mends an unreadable one too.
			return data != nil
		})}
	})
}

// validated lists the bakes that not even the bake store has.
type validated struct {
	wearer ref.Num
	lost   []blob.Hash
}

// Deliver implements [world.Message].
func (m *validated) Deliver(r *world.Region) {
	d, here := dresserOf(r, r.Instance(m.wearer))
	if !here {
		return
	}
	for slot, bake := range d.Bakes {
		if slices.Contains(m.lost, bake.Hash) {
			// The hash stays on show, since baking again will most likely match it.
			d.Bakes[slot].CacheID, d.Kept = blob.Hash{}, components.Bakes{}
		}
	}
	d.rebakeStale()
}

// rebakeStale starts a rebake cycle, if one is needed.
func (d dresser) rebakeStale() {
	switch wanted := d.wanted(); {
	case !d.stale(wanted):
	case d.isNPC():
		d.bakeOnServer()
	default:
		for slot, want := range wanted {
			if !want.IsZero() && d.Bakes[slot].CacheID != want {
				d.requestRebake(appearance.Slot(slot), want)
			}
		}
		d.queueSave()
		d.queue(&d.BakeAt, answerTicks)
	}
}

// Revalidate says that a watcher could not fetch one of a thing's bakes. Those of
// visitors and of most NPCs are only ever in memory.
type Revalidate struct{ Ref ref.Num }

// Deliver implements [world.Message].
func (m *Revalidate) Deliver(r *world.Region) {
	if d, ok := dresserOf(r, r.Instance(m.Ref)); ok {
		d.validate()
	}
}
