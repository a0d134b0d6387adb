package bench

import (
	"runtime"
	"runtime/debug"
	"time"
)

// usage is what this process has used, as the operating system counts it.
type usage struct {
	// cpu is user and system time, of all threads.
	cpu time.Duration
	// rss is resident memory in bytes, and peakRSS the most that it has been.
	rss, peakRSS int64
}

// restingRSS returns resident memory with no garbage in it. Growth from there is
// not flattered by reusing what earlier work has left behind.
func restingRSS() (int64, error) {
	debug.FreeOSMemory()
	u, err := readUsage()
	return u.rss, err
}

// allocations returns how many objects the process has ever allocated.
func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}
