// Package tick is world time: a count of simulation steps.
package tick

import "time"

// Tick numbers a step of the simulation, or counts steps. It is shared by all
// regions, kept in the save, and stands still while the server is stopped.
type Tick int64

const (
	// PerSecond is the rate of the simulation.
	PerSecond = 20
	// Length is the time between two ticks.
	Length = time.Second / PerSecond
)

// In returns how many ticks cover d, rounding up.
func In(d time.Duration) Tick { return Tick((d + Length - 1) / Length) }

// Duration returns the time that t ticks take.
func (t Tick) Duration() time.Duration { return time.Duration(t) * Length }
