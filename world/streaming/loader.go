package streaming

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/grid"
)

// maxBurst is how many cells the host is asked for at once.
const maxBurst = 16

// burst is loads that start together. The host does several for less than each alone.
type burst struct {
	loads []*load
	// ctx ends once the streamer awaits none of them.
	ctx     context.Context
	cancel  context.CancelFunc
	awaited int
}

// loader runs loads on a few goroutines, in the order in which they start.
type loader struct {
	host    Host
	ctx     context.Context
	cancel  context.CancelFunc
	workers int
	working sync.WaitGroup
	todo    chan *burst
	done    chan *load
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
	l.host, l.todo, l.done = host, make(chan *burst, limit), make(chan *load, limit)
	// Half the processors stay free for the tick and the network.
	l.workers = max(runtime.GOMAXPROCS(0)/2, 1)
	for range l.workers {
		l.working.Go(func() {
			for b := range l.todo {
				l.run(b.ctx, b.loads)
			}
		})
	}
}

func (l *loader) stop() {
	l.cancel()
	close(l.todo)
	l.working.Wait()
}

// share hands loads to the workers.
func (l *loader) share(loads []*load) {
	for part := range slices.Chunk(loads, min(max(len(loads)-1, 0)/l.workers+1, maxBurst)) {
		b := &burst{loads: part, awaited: len(part)}
		b.ctx, b.cancel = context.WithCancel(l.ctx)
		for _, job := range part {
			job.burst = b
		}
		l.todo <- b
	}
}

// run brings each of some loads to its end.
func (l *loader) run(ctx context.Context, loads []*load) {
	for size := len(loads); ; {
		loads = slices.DeleteFunc(loads, func(job *load) bool {
			needless := job.cancelled.Load() || ctx.Err() != nil
			if needless {
				l.done <- job
			}
			return needless
		})
		if len(loads) == 0 {
			return
		}
		asked := loads[:min(size, len(loads))]
		built, err := l.ask(ctx, asked)
		switch {
		case err != nil && len(asked) > 1:
			size = 1 // So that a cell at fault keeps no other from loading.
			continue
		case err != nil:
			asked[0].err, built = err, []Built{{}}
		}
		for i := range built {
			l.finish(asked[i], built[i])
		}
		// Asking for more than the host took would have it begin the rest again and again.
		loads, size = slices.Delete(loads, 0, len(built)), len(built)
	}
}

func (l *loader) ask(ctx context.Context, loads []*load) (built []Built, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	cells := make([]grid.Cell, len(loads))
	for i, job := range loads {
		cells[i] = job.cell
	}
	return l.host.Load(ctx, cells)
}

func (l *loader) finish(job *load, built Built) {
	job.Built = built
	if ready := l.ready.Add(job.Bytes); job.excess() > 0 && ready > max(l.readyLimit.Load(), job.Bytes) {
		job.Install = nil
	}
	l.done <- job
}
