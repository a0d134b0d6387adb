// Package crew shares a recurring job among processors, when it is long enough to
// repay waking them.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// worthHelp is the least work that is shared out. Waking another processor and
// filling its caches costs about a twentieth of it.
const worthHelp = 3 * time.Millisecond

// Crew does one job again and again, and judges each time by the last. The zero Crew
// is ready, for one goroutine to use.
type Crew[T any] struct {
	// took is about how long one goroutine would have needed, or zero if the clock
	// could not tell.
	took    time.Duration
	next    atomic.Int64
	helpers sync.WaitGroup
}

// Run calls do for each item, in any order and perhaps at the same time, and returns
// when all are done.
func (c *Crew[T]) Run(items []T, do func(T)) { c.run(items, do, worthHelp) }

// RunAfter is [Crew.Run] for a job that comes straight after another crew's. If that
// one was long, other processors are awake, and much less work repays their help.
func (c *Crew[T]) RunAfter(before *Crew[T], items []T, do func(T)) {
	if before.took >= worthHelp {
		c.run(items, do, worthHelp/10)
	} else {
		c.Run(items, do)
	}
}

func (c *Crew[T]) run(items []T, do func(T), least time.Duration) {
	if len(items) == 0 {
		return
	}
	workers, began := 1, time.Now()
	if c.took == 0 || c.took >= least {
		workers = min(runtime.GOMAXPROCS(0), len(items))
	}
	// Taking several at a time spares the counter, and leaves little for the last worker.
	batch := 1 + len(items)/(64*workers)
	c.next.Store(0)
	for range workers - 1 {
		c.helpers.Go(func() { c.work(items, batch, do) })
	}
	c.work(items, batch, do)
	c.helpers.Wait()
	c.took = time.Since(began) * time.Duration(workers)
}

func (c *Crew[T]) work(items []T, batch int, do func(T)) {
	for {
		end := int(c.next.Add(int64(batch)))
		if end-batch >= len(items) {
			return
		}
		for _, item := range items[end-batch : min(end, len(items))] {
			do(item)
		}
	}
}
