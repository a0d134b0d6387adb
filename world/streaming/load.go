package streaming

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// retryAfter is how long a cell whose load failed waits for another try.
	retryAfter = 2 * tick.PerSecond
	// A few prefetches start only in one tick of gatherTicks. They have a whole lookahead, and
	// waking a worker costs as much as several cells do.
	gatherTicks = 4
)

// load is one attempt to bring in a cell.
type load struct {
	entry *entry
	cell  grid.Cell
	burst *burst
	// estimate is the usual size, and reserved what was set aside for this cell.
	estimate, reserved int64
	cancelled          atomic.Bool

	Built
	err error
}

func (job *load) cancel() {
	job.cancelled.Store(true)
	job.release()
}

// release ends the entry's wait for the load.
func (job *load) release() {
	job.entry.load = nil
	if job.burst.awaited--; job.burst.awaited == 0 {
		job.burst.cancel()
	}
}

// excess returns how much more than was set aside, and a little slack, the cell needs.
func (job *load) excess() int64 { return max(job.Bytes-job.estimate-32<<10, 0) }

// install takes in the loads that have finished.
func (s *Streamer) install() {
	for range len(s.loader.done) {
		job := <-s.loader.done
		s.loader.underWay--
		s.loader.reserved -= job.reserved
		s.loader.ready.Add(-job.Bytes)
		if job.cancelled.Load() {
			continue
		}
		e := job.entry
		job.release()
		if job.err != nil {
			s.config.Log.Error("cannot load a cell; trying again shortly", "cell", e.Cell, "error", job.err)
			s.enter(e, Wanted, ReasonFailed)
			continue
		}
		if e.excess = job.excess(); job.Install == nil || e.excess > 0 && !s.fits(e, s.host.Used()) {
			s.enter(e, Wanted, ReasonTooLarge)
			continue
		}
		job.Install()
		s.enter(e, Active, e.Reason)
		s.reclaimed = append(s.reclaimed, e)
		s.history.add(e.Status)
		s.history.loads++
	}
}

// startLoads starts the most pressing loads that the budget has room for.
func (s *Streamer) startLoads() {
	used := s.host.Used()
	s.cramped = purposes
	s.loader.readyLimit.Store(s.config.Budget / 8)
	wanted := s.scratch[:0]
	defer func() {
		clear(wanted)
		s.scratch = wanted
	}()
	s.each(Wanted, func(e *entry) bool {
		if purpose, _ := e.purpose(); s.elsewhere != nil && s.elsewhere(e.Cell, purpose) {
			e.Reason = ReasonElsewhere
		} else if !s.fits(e, used) && e.excess > 0 {
			s.cramped = min(s.cramped, purpose)
		} else if s.fits(e, used) && (e.Reason != ReasonFailed || s.now >= e.Since+retryAfter) {
			wanted = append(wanted, e)
		}
		return true
	})
	slices.SortFunc(wanted, func(a, b *entry) int {
		pa, _ := a.purpose()
		pb, _ := b.purpose()
		return cmp.Or(cmp.Compare(pa, pb), cmp.Compare(a.rank, b.rank))
	})
	if s.now%gatherTicks != 0 && len(wanted) < min(maxBurst, s.config.LoadsPerTick) && !slices.ContainsFunc(wanted, (*entry).needed) {
		return
	}
	var started []*load
	for _, e := range wanted {
		purpose, _ := e.purpose()
		if s.loader.underWay == s.config.LoadsPerTick || !s.fits(e, used+s.loader.reserved) {
			break
		}
		job := &load{entry: e, cell: e.Cell, estimate: s.host.Estimate(e.Cell)}
		s.enter(e, Loading, purpose.String())
		s.loader.underWay++
		job.reserved = job.estimate + e.excess
		s.loader.reserved += job.reserved
		e.load, started = job, append(started, job)
	}
	s.loader.share(started)
}
