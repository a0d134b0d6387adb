package world

import (
	"slices"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// What has drifted is saved in rounds. A small world's round is one batch, since each
// costs a sync. A large world's is spread out, so that no tick has much to encode.
const (
	// driftTicks is the time from one round to the next.
	driftTicks = 5 * tick.PerSecond
	// leastQuota is how many instances a tick may always save.
	leastQuota = 256
	// roundTicks is the longest that a round is spread over.
	roundTicks = driftTicks / 2
)

// round is the world's side of that.
type round struct {
	// size counts the instances in this round, and quota how many more this tick may save.
	size, quota atomic.Int64
}

func (d *round) startTick(now tick.Tick) {
	if now%driftTicks == 0 {
		d.size.Store(0)
	}
	d.quota.Store(max(leastQuota, d.size.Load()/int64(roundTicks)+1))
}

// take returns how many of n instances may be saved in this tick.
func (d *round) take(n int) int {
	if d.quota.Load() <= 0 {
		return 0
	}
	return n + int(max(min(d.quota.Add(int64(-n)), 0), int64(-n)))
}

// drifters is a region's side.
type drifters struct {
	// queue is oldest first. Some in it have since been saved, or have gone.
	queue []*Instance
	// owed is how many at its front are in this round.
	owed int
}

// Drift is like [Region.Touch] for a change that nobody has been promised. It is
// saved in about five seconds, and only if the instance is in the save already.
func (r *Region) Drift(inst *Instance) {
	r.review(inst)
	r.drift(inst)
}

// Persist is like [Region.Drift], but first puts an instance in the save if it is not
// there yet.
func (r *Region) Persist(inst *Instance) {
	if r.Drift(inst); !inst.stored {
		r.save(inst)
	}
}

func (r *Region) drift(inst *Instance) {
	if !inst.drifted && inst.stored {
		inst.drifted = true
		r.enqueue(inst)
	}
}

// noteMove is drift for a change of position. An avatar's row is large, so only its spot is
// written. A creature's whims change as it walks, and are saved with it.
func (r *Region) noteMove(inst *Instance) {
	if !inst.isAvatar {
		r.drift(inst)
	} else if !inst.moved && inst.stored {
		inst.moved = true
		r.enqueue(inst)
	}
}

func (r *Region) enqueue(inst *Instance) {
	if r.pending = true; !inst.queued {
		inst.queued, r.drifters.queue = true, append(r.drifters.queue, inst)
	}
}

// saveRound does the region's share of the round under way.
func (r *Region) saveRound(now tick.Tick) {
	d, saves := &r.drifters, &r.world.saves
	if now%driftTicks == 0 && len(d.queue) > 0 {
		d.owed = len(d.queue)
		saves.round.size.Add(int64(d.owed))
	}
	if d.owed > 0 && saves.failing == nil {
		r.saveDrifted(saves.round.take(d.owed))
	}
}

// saveDrifted saves the first n in the queue.
func (r *Region) saveDrifted(n int) {
	d := &r.drifters
	for _, inst := range d.queue[:n] {
		switch inst.queued = false; {
		case !inst.Live():
		case inst.drifted:
			r.save(inst)
		case inst.moved:
			inst.moved = false
			r.rows = append(r.rows, store.Row{Ref: inst.ref, Record: inst.record.ID, Spot: r.savedSpot(inst), Moved: true})
		}
	}
	d.queue, d.owed = slices.Delete(d.queue, 0, n), max(d.owed-n, 0)
}

func (r *Region) saveDriftedIn(root *Instance) {
	for inst := range root.Tree() {
		if inst.drifted || inst.moved {
			r.save(inst)
		}
	}
}
