package server

import (
	"context"
	"os"
	"runtime/debug"
	"time"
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

// PromisedBytes returns the RSS that [Server.KeepMemoryPromise] stays under.
func (s Status) PromisedBytes() int64 {
	return 64<<20 + s.BudgetBytes/2*3 + int64(s.Connections)*64<<10
}

// KeepMemoryPromise holds the whole process to the memory that the budget allows,
// and returns memory to the operating system once use has risen or fallen. It runs
// until ctx ends or the server closes, and suits a program that is only this server.
func (s *Server) KeepMemoryPromise(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var use tide
	var set collector
	for {
		status := s.Status()
		connections := int64(status.Connections) * memoryPerConnection
		set.adjust(baseMemory+status.BudgetBytes/100*budgetPercent+connections, int64(status.LiveHeapBytes))
		if use.turned(status.WorldBytes + connections) {
			debug.FreeOSMemory()
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		case <-s.ctx.Done():
			return
		}
	}
}

// collector is the garbage collector's settings, each of which stops the world to change.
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
