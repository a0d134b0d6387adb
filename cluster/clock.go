package cluster

import (
	"sync/atomic"
	"time"
)

// clock is the world's time. Every message carries its sender's, and a node that is behind
// jumps forward. So all follow the fastest, less the network's delay, and no machine's wall
// clock matters.
type clock struct {
	began time.Time
	// offset is world time less the time since began, or zero while that is unknown.
	offset atomic.Int64
}

func (c *clock) known() bool { return c.offset.Load() != 0 }

// now is zero while the time is unknown.
func (c *clock) now() time.Duration {
	if offset := c.offset.Load(); offset != 0 {
		return time.Since(c.began) + time.Duration(offset)
	}
	return 0
}

// reach moves the clock on to a time, unless it is there already.
func (c *clock) reach(t time.Duration) {
	offset := int64(t-time.Since(c.began)) | 1
	for old := c.offset.Load(); t != 0 && (old == 0 || old < offset) && !c.offset.CompareAndSwap(old, offset); {
		old = c.offset.Load()
	}
}
