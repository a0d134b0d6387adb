package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/world/tick"
)

const (
	clockSamples = 8
	// slack covers delays that the samples have not shown.
	slack = 15 * time.Millisecond
	// slewRatio bounds how much faster or slower than real time a clock runs
	// while it adjusts: by one part in this many, which nobody can see.
	slewRatio = 25
	// maxSlew is the largest error that is worked off rather than jumped.
	maxSlew = 500 * time.Millisecond
	// upset is the change between two samples that is more than jitter.
	upset = 250 * time.Millisecond
	// slowPatience is how long slow samples are put down to a stall.
	slowPatience = time.Second
)

// clock turns local time into two world times. The avatar lives ahead of the
// server, so that an intent gets there before the tick it is stamped with.
// Everything else is shown behind, so that its feeds have come.
type clock struct {
	// up and down are world time less local time, when a ping arrived there and
	// when its pong arrived here.
	up, down [clockSamples]time.Duration
	samples  int
	// slowSince is when the first of a run of slow samples came, or zero.
	slowSince time.Duration
	// hold is how long the server may keep a frame back.
	hold      time.Duration
	lead, lag offset
}

func (c *clock) set() bool { return c.samples > 0 }

// sample takes in a ping's round trip, of which it waited for some at the server. It
// reports whether more would be welcome.
func (c *clock) sample(sent, world, waited, received time.Duration) (unsure bool) {
	up, down := world-sent, received-waited-world
	if c.set() {
		last := (c.samples - 1) % clockSamples
		if up+down > c.up[last]+c.down[last]+upset {
			// A stall says nothing of what comes after it, but a slow network stays so.
			if c.slowSince = cmp.Or(c.slowSince, received); sent < c.slowSince+slowPatience {
				return true
			}
		}
		if (up-c.up[last]).Abs() > upset || (down-c.down[last]).Abs() > upset {
			// The route has changed, or a machine has slept or stalled.
			c.samples = 0
		}
	}
	c.slowSince = 0
	c.up[c.samples%clockSamples], c.down[c.samples%clockSamples] = up, down
	c.samples++
	n := min(c.samples, clockSamples)
	c.lead.aim(worst(c.up, n), received)
	// A motion describes the tick before it was sent, and that tick takes time.
	c.lag.aim(-worst(c.down, n)-tick.Length*3/2-c.hold, received)
	if c.samples == 1 {
		c.jump()
	}
	return c.samples == 1
}

// doubts reports whether a frame's tick is too far from where the clock has the server.
func (c *clock) doubts(frame tick.Tick, now time.Duration) bool {
	return c.set() && (frame.Duration()-now+c.down[(c.samples-1)%clockSamples]).Abs() > maxSlew
}

// worst returns a delay that few messages will exceed, judging by the first n
// samples. One freak among many is left out.
func worst(samples [clockSamples]time.Duration, n int) time.Duration {
	slices.Sort(samples[:n])
	high := samples[n-1-min(n/4, 1)]
	return high + (high-samples[0])/2 + slack
}

// jump finishes adjusting at once, for a moment when nothing is on show.
func (c *clock) jump() { c.lead.value, c.lag.value = c.lead.target, c.lag.target }

// ahead returns the avatar's time, in ticks.
func (c *clock) ahead(now time.Duration) float64 { return c.lead.ticks(now) }

// behind returns everything else's time, in ticks.
func (c *clock) behind(now time.Duration) float64 { return c.lag.ticks(now) }

// offset is a difference between clocks that follows its target smoothly.
type offset struct {
	value, target time.Duration
	at            time.Duration
}

func (o *offset) aim(target, now time.Duration) {
	o.ticks(now)
	o.target = target
	if (target - o.value).Abs() > maxSlew {
		o.value = target
	}
}

func (o *offset) ticks(now time.Duration) float64 {
	limit := (now - o.at) / slewRatio
	o.value += min(max(o.target-o.value, -limit), limit)
	o.at = now
	return float64(now+o.value) / float64(tick.Length)
}
