package streaming

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// retryAfter is how long a cell whose load failed waits for another try.
const retryAfter = 2 * tick.PerSecond

// load is one attempt to bring in a cell.
type load struct {
	ctx   context.Context
	entry *entry
	cell  grid.Cell
	// estimate is the usual size, and reserved what was set aside for this cell.
	estimate, reserved int64
	install            func()
	bytes              int64
	err                error
}

// loader runs loads on a few goroutines, in the order in which they start.
type loader struct {
	ctx        context.Context
	cancel     context.CancelFunc
	workers    sync.WaitGroup
	todo, done chan *load
	// underWay and reserved count the loads, cancelled ones too, that have not
	// come back, and the bytes set aside for them.
	underWay int
	reserved int64
	// ready is the size of the loads that wait to be installed. A worker throws
	// away an unusually large one that would take that past readyLimit.
	ready, readyLimit atomic.Int64
}

func (l *loader) start(host Host, limit int) {
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.todo, l.done = make(chan *load, limit), make(chan *load, limit)
	// Half the processors stay free for the tick and the network.
	for range max(runtime.GOMAXPROCS(0)/2, 1) {
		l.workers.Go(func() {
			for job := range l.todo {
				job.run(host)
				if ready := l.ready.Add(job.bytes); job.excess() > 0 && ready > max(l.readyLimit.Load(), job.bytes) {
					job.install = nil
				}
				l.done <- job
			}
		})
	}
}

func (l *loader) stop() {
	l.cancel()
	close(l.todo)
	l.workers.Wait()
}

func (job *load) run(host Host) {
	defer func() {
		if fault := recover(); fault != nil {
			job.err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	if job.ctx.Err() == nil {
		job.install, job.bytes, job.err = host.Load(job.ctx, job.cell)
	}
}

// excess returns how much more than was set aside, and a little slack, the cell needs.
func (job *load) excess() int64 { return max(job.bytes-job.estimate-32<<10, 0) }

// install takes in the loads that have finished.
func (s *Streamer) install() {
	for range len(s.loader.done) {
		job := <-s.loader.done
		s.loader.underWay--
		s.loader.reserved -= job.reserved
		s.loader.ready.Add(-job.bytes)
		if job.ctx.Err() != nil {
			continue
		}
		e := job.entry
		e.cancel()
		e.cancel = nil
		if job.err != nil {
			s.config.Log.Error("cannot load a cell; trying again shortly", "cell", e.Cell, "error", job.err)
			s.enter(e, Wanted, ReasonFailed)
			continue
		}
		if e.excess = job.excess(); job.install == nil || e.excess > 0 && !s.fits(e, s.host.Used()) {
			s.enter(e, Wanted, ReasonTooLarge)
			continue
		}
		job.install()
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
	for _, e := range wanted {
		purpose, _ := e.purpose()
		if s.loader.underWay == s.config.LoadsPerTick || !s.fits(e, used+s.loader.reserved) {
			return
		}
		job := &load{entry: e, cell: e.Cell, estimate: s.host.Estimate(e.Cell)}
		job.ctx, e.cancel = context.WithCancel(s.loader.ctx)
		s.enter(e, Loading, purpose.String())
		s.loader.underWay++
		job.reserved = job.estimate + e.excess
		s.loader.reserved += job.reserved
		s.loader.todo <- job
	}
}
