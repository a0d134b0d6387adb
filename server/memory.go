package server

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

// The promise is an RSS under 64 MiB + 1.5 × budget + 64 KiB per connection. The
// Go runtime gets less, since code, SQLite's caches and overshoot are outside it.
const (
	baseMemory          = 32 << 20
	budgetPercent       = 140
	memoryPerConnection = 56 << 10
	// worthReturning is the least drop in use that is handed back at once, and
	// worthTidying the least rise whose garbage is.
	worthReturning = 8 << 20
	worthTidying   = 1 << 20
	// headroom is how much a small heap may grow between collections, within the limit.
	headroom = 32 << 20
)

// PromisedBytes returns the RSS that [Config.KeepMemoryPromise] stays under.
func (s Status) PromisedBytes() int64 {
	return 64<<20 + s.BudgetBytes/2*3 + int64(s.Connections)*64<<10
}

// keeper keeps the promise of memory. It works on the goroutine that ticks, since
// waking one of its own would cost more than the work.
type keeper struct {
	use tide
	set collector
}

// keepMemoryPromise is called once a second.
func (s *Server) keepMemoryPromise() {
	if !s.config.KeepMemoryPromise {
		return
	}
	liveHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(liveHeap)
	connections := int64(s.connections()) * memoryPerConnection
	s.keeper.set.adjust(baseMemory+s.world.Streamer().Budget()/100*budgetPercent+connections, int64(liveHeap[0].Value.Uint64()))
	if s.keeper.use.turned(s.world.Used() + connections) {
		go debug.FreeOSMemory()
	}
}

// collector is the garbage collector's settings.
type collector struct {
	limit   int64
	percent int
}

func (c *collector) adjust(limit, liveHeap int64) {
	if limit != c.limit {
		c.limit = limit
		debug.SetMemoryLimit(limit)
	}
	// A collection has a fixed cost, which a small heap would otherwise pay every few MiB.
	percent := 100 * int(min(max(headroom/max(liveHeap, 1), 1), 4))
	if percent != c.percent && os.Getenv("GOGC") == "" {
		c.percent = percent
		debug.SetGCPercent(percent)
	}
}

// tide follows the use of memory. The collector runs only when something allocates,
// and a steady server does not, so what a great change leaves behind would stay.
type tide struct {
	// settled is the use at the last turn, and peak the most since.
	settled, peak, previous int64
}

// turned reports whether use has doubled or halved, and then levelled off. Waiting
// for that makes one collection enough.
func (t *tide) turned(used int64) bool {
	t.peak = max(t.peak, used)
	fallen := used <= t.peak/2 && t.peak-used >= worthReturning && used >= t.previous
	risen := used >= 2*t.settled && used-t.settled >= worthTidying && used <= t.previous+t.previous/1000
	if t.previous = used; fallen || risen {
		t.settled, t.peak = used, used
	}
	return fallen || risen
}
