package world

import (
	"runtime/debug"
	"slices"

	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// Step runs one tick. It never waits for the disk. The world has no other clock:
// a server steps it every [tick.Length], and a test as fast as it likes.
func (w *World) Step() {
	now, phases, watch := w.Now(), &w.timers.phases, startStopwatch(1)
	w.background.finish()
	w.noteCommits()
	watch.lap(&phases[savingPhase])
	w.releaseHolds()
	w.trimCaches()
	w.streamer.Step(now)
	w.advanceJourneys()
	watch.lap(&phases[cellsPhase])
	if w.cluster != nil {
		w.cluster.beforeRoute()
	}
	w.route()
	watch.lap(&phases[mailPhase])

	w.stepRegions(now)

	watch = startStopwatch(1)
	for _, r := range w.due {
		if r.failed {
			w.refuseMail(r)
		}
	}
	for _, r := range w.due {
		w.collect(r)
	}
	for _, then := range w.afterCollect {
		then()
	}
	w.afterCollect = reset(w.afterCollect)
	if w.cluster != nil {
		w.cluster.beforeSubmit()
	}
	watch.lap(&phases[mailPhase])
	w.submit()
	watch.lap(&phases[savingPhase])
	w.publish()
	watch.lap(&phases[feedsPhase])
	for _, r := range w.due {
		if r.empty() {
			w.dropRegion(r)
		}
	}
	clear(w.due)
	w.now.Add(1)
	w.streamer.StartLoads()
	watch.lap(&phases[cellsPhase])
	if w.cluster != nil {
		w.cluster.endStep(now)
		watch.lap(&phases[mailPhase])
	}
}

func (w *World) trimCaches() {
	w.blobs.SetLimit(w.blobLimit())
	// Regions renew the records of their instances once in each cell sweep.
	shortest := 2 * (w.settings.CellSweep + tick.Length)
	switch now := w.Now(); {
	case now%tick.PerSecond == 0 && w.streamer.Pressure() > streaming.Easy:
		w.records.Sweep(shortest)
	case now%tick.In(w.settings.RecordSweep) == 0:
		w.records.Sweep(max(w.settings.RecordLife, shortest))
	}
}

// stepRegions runs the regions that have work.
func (w *World) stepRegions(now tick.Tick) {
	w.due = w.due[:0]
	for _, r := range w.regionList {
		if r.pending || r.awake > 0 || now >= r.nextSweep {
			w.due = append(w.due, r)
		}
	}
	w.saves.round.startTick(now)
	w.timers.sample = sampleOf(len(w.due))
	w.steppers.Run(w.due, (*Region).step)
}

func (r *Region) step() {
	defer func() {
		if fault := recover(); fault != nil {
			r.failed = true
			r.world.log.Error("a region failed, and will load again from the save",
				"region", r.id, "panic", fault, "stack", string(debug.Stack()))
		}
	}()
	now, phases, watch := r.Now(), &r.world.timers.phases, r.world.timers.sample.stopwatch(r.index)
	if now >= r.nextSweep {
		r.sweep()
	}
	for _, v := range r.views {
		v.compact()
	}
	watch.lap(&phases[cellsPhase])
	for _, m := range r.inbox {
		m.Deliver(r)
	}
	watch.lap(&phases[mailPhase])
	r.happened, r.happening = r.happening, r.happened
	r.fetchGround()
	for _, system := range r.systems {
		system.run()
		watch.lap(system.total)
	}
	r.saveRound(now)
	r.flush()
	watch.lap(&phases[savingPhase])
	r.encodeFeeds()
	watch.lap(&phases[feedsPhase])
	r.inbox, r.toSweep, r.pending = reset(r.inbox), reset(r.toSweep), len(r.happening)+len(r.drifters.queue) > 0
	r.forgetEvents()
}

// collect takes over what a region's step produced.
func (w *World) collect(r *Region) {
	if r.failed {
		w.discard(r)
		return
	}
	w.saves.rows = append(w.saves.rows, r.rows...)
	w.mail = append(w.mail, r.outbox...)
	for _, request := range r.requests {
		request(w)
	}
	r.rows, r.outbox, r.requests = reset(r.rows), reset(r.outbox), reset(r.requests)
}

// reset empties a slice that is used in every tick. It keeps a modest array for
// the next, but nothing that the array points to.
func reset[T any](s []T) []T {
	if cap(s) > 1024 && len(s) < cap(s)/8 {
		return nil
	}
	clear(s)
	return s[:0]
}

func (w *World) dropRegion(r *Region) {
	if w.regions[r.id] != r {
		return
	}
	for id, m := range r.mirrors {
		if c := w.Cell(id); c != nil {
			c.mirrors = slices.DeleteFunc(c.mirrors, func(other *mirror) bool { return other == m })
		}
	}
	w.bytes.Add(-r.bytes)
	delete(w.regions, r.id)
	last := len(w.regionList) - 1
	w.regionList[r.index], w.regionList[last].index = w.regionList[last], r.index
	w.regionList[last] = nil
	w.regionList = w.regionList[:last]
}
