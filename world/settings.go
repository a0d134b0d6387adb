package world

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/streaming"
)

// Settings are an operator's choices. A zero field takes its default.
type Settings struct {
	// Budget bounds the memory of world data, in bytes. The default is 256 MiB.
	Budget int64
	// Radius is how many cells around its own a player needs. The default is 1.
	Radius int
	// IdleLife is how long a cell that nobody needs stays loaded. The default is
	// 3 minutes.
	IdleLife time.Duration
	// LitterLife is how long litter lies on the ground. The default is 5 minutes.
	LitterLife time.Duration
	// CleanUpAll treats everything that was dropped as litter.
	CleanUpAll bool
	// CellSweep is how often those two lives are checked. The default is 30
	// seconds, and it is never more than a quarter of the idle life.
	CellSweep time.Duration
	// RecordLife is how long an unused record stays loaded, and RecordSweep how
	// often that is checked. The defaults are 5 and 2 minutes.
	RecordLife, RecordSweep time.Duration
	// CellCapacity is how many things can be put down in one cell. The default
	// is 512.
	CellCapacity int
	// LoadsPerTick bounds how many cells load in one tick. The default is 256.
	LoadsPerTick int
}

// MaxCellCapacity leaves half of a feed's slots for those who walk in.
const MaxCellCapacity = feed.MaxSlots / 2

// WithDefaults returns s with its zero fields filled in.
func (s Settings) WithDefaults() Settings {
	s.Budget = cmp.Or(s.Budget, 256<<20)
	s.Radius = cmp.Or(s.Radius, 1)
	s.IdleLife = cmp.Or(s.IdleLife, 3*time.Minute)
	s.LitterLife = cmp.Or(s.LitterLife, 5*time.Minute)
	s.CellSweep = max(min(cmp.Or(s.CellSweep, 30*time.Second), s.IdleLife/4), 1)
	s.RecordLife = cmp.Or(s.RecordLife, 5*time.Minute)
	s.RecordSweep = cmp.Or(s.RecordSweep, 2*time.Minute)
	s.CellCapacity = cmp.Or(s.CellCapacity, 512)
	s.LoadsPerTick = cmp.Or(s.LoadsPerTick, 256)
	return s
}

// Validate reports the first setting that a world would refuse.
func (s Settings) Validate() error {
	if min(s.IdleLife, s.LitterLife, s.CellSweep, s.RecordLife, s.RecordSweep) < 0 || s.LoadsPerTick < 0 {
		return fmt.Errorf("lives, sweeps and loads per tick cannot be negative")
	}
	s = s.WithDefaults()
	switch {
	case s.Radius < 1 || s.Radius > streaming.MaxRadius:
		return fmt.Errorf("a radius of %d cells is out of range: choose from 1 to %d", s.Radius, streaming.MaxRadius)
	case s.CellCapacity < 1 || s.CellCapacity > MaxCellCapacity:
		return fmt.Errorf("a cell capacity of %d is out of range: choose from 1 to %d", s.CellCapacity, MaxCellCapacity)
	case s.Budget < s.MinBudget():
		return fmt.Errorf("a budget of %s is too small for one player: raise it to at least %dKiB",
			humanize.IBytes(uint64(max(s.Budget, 0))), s.MinBudget()>>10)
	}
	return nil
}

// MinBudget returns the smallest budget that keeps one player supplied, standing
// where four regions meet.
func (s Settings) MinBudget() int64 {
	side := int64(2*s.WithDefaults().Radius + 2)
	bytes := (4*typicalRegionBytes + side*side*typicalCellBytes) * 100 / streaming.IdleShare
	const round = 256 << 10
	return (bytes + round - 1) / round * round
}
