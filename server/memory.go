package server

import (
	"context"
	"runtime/debug"
	"time"
)

// The promise is an RSS under 64 MiB + 1.5 × budget + 64 KiB per connection. The
// Go runtime gets less, since code, SQLite's caches and overshoot are outside it.
const (
	baseMemory          = 32 << 20
	budgetPercent       = 140
	memoryPerConnection = 56 << 10
	// worthReturning is the least drop in use that is handed back at once.
	worthReturning = 8 << 20
)

// PromisedBytes returns the RSS that [Server.KeepMemoryPromise] stays under.
func (s Status) PromisedBytes() int64 {
	return 64<<20 + s.BudgetBytes/2*3 + int64(s.Connections)*64<<10
}

// KeepMemoryPromise holds the whole process to the memory that the budget allows,
// and returns memory to the operating system when players have left. It runs
// until ctx ends or the server closes, and suits a program that is only this server.
func (s *Server) KeepMemoryPromise(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var peak, previous int64
	for {
		status := s.Status()
		connections := int64(status.Connections) * memoryPerConnection
		debug.SetMemoryLimit(baseMemory + status.BudgetBytes/100*budgetPercent + connections)
		// The collector runs only when something allocates, and an empty server
		// does not. Waiting for use to level off makes one collection enough.
		used := status.WorldBytes + connections
		if peak = max(peak, used); used <= peak/2 && peak-used >= worthReturning && used >= previous {
			debug.FreeOSMemory()
			peak = used
		}
		previous = used
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		case <-s.ctx.Done():
			return
		}
	}
}
