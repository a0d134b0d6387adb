// Package daytime turns the world's tick into the time of day, which is therefore
// the same for every player and script.
package daytime

import (
	"fmt"
	"math"
	"time"
)

// Hour is a time of day, from 0 at midnight to just under 24.
type Hour float64

const (
	// Morning is when a new world starts.
	Morning Hour = 8
	// Noon is the hour, for ever, of a world that has no night.
	Noon Hour = 12
	// Sunrise is half way through the morning's twilight.
	Sunrise Hour = 5
	// Sunset is as late as in summer, since people would rather play by daylight.
	Sunset Hour = 21
	// twilight is how long the light takes to come or go.
	twilight Hour = 2
)

// At returns the hour in a world of some age, which is the duration of its tick.
// A day of no length means that it is always noon.
func At(age, day time.Duration) Hour {
	if day <= 0 {
		return Noon
	}
	return Hour(math.Mod(float64(Morning)+24*float64(max(age, 0)%day)/float64(day), 24))
}

// Daylight is 1 by day and 0 by night, and eases between them.
func (h Hour) Daylight() float64 {
	up := min(max(float64(min(h-Sunrise, Sunset-h)/twilight)+0.5, 0), 1)
	return up * up * (3 - 2*up)
}

// String is the hour as a clock shows it.
func (h Hour) String() string { return fmt.Sprintf("%02d:%02d", int(h), int(h*60)%60) }
