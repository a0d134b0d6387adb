package streaming

import "github.com/farfield-engine/farfield/world/grid"

// Pressure is how much the budget is holding back. Each level includes those
// before it.
type Pressure uint8

const (
	// Easy holds nothing back, though idle cells may be leaving early.
	Easy Pressure = iota
	// NoPrefetch loads only what players need now.
	NoPrefetch
	// NoArrivals refuses logins and teleports.
	NoArrivals
	// NoLoads holds walkers at the edge of loaded ground.
	NoLoads
	// NoChanges refuses actions that create or change instances.
	NoChanges
)

// String says what is being held back, in words for a player.
func (p Pressure) String() string {
	return [...]string{
		"",
		"the world is short of memory, so it is not loading ground ahead",
		"the world is short of memory, so logins, doors and teleports must wait",
		"the world is out of memory, so it cannot load more ground for now",
		"the world is out of memory, so nothing can be moved or changed for now",
	}[p]
}

// Shares of the budget, in per cent. Prefetched cells are shed only well above
// the mark at which they stop loading, so that the two never chase each other.
const (
	IdleShare     = 75
	prefetchShare = 80
	shedShare     = 85
	arrivalShare  = 88
	presenceShare = 95
)

func (s *Streamer) share(percent int64) int64 { return s.config.Budget / 100 * percent }

// ceiling returns the usage at which loading for a purpose stops.
func (s *Streamer) ceiling(p Purpose) int64 {
	return s.share([purposes]int64{Presence: presenceShare, Arrival: arrivalShare, Prefetch: prefetchShare}[p])
}

// fits reports whether a claimed cell may load while so many bytes are in use.
func (s *Streamer) fits(e *entry, used int64) bool {
	purpose, _ := e.purpose()
	return used+e.excess < s.ceiling(purpose)
}

// Budget returns the budget in bytes.
func (s *Streamer) Budget() int64 { return s.config.Budget }

// SetBudget changes the budget, with effect from the next step.
func (s *Streamer) SetBudget(bytes int64) { s.config.Budget = bytes }

// Pressure returns the level as of the last step.
func (s *Streamer) Pressure() Pressure { return s.pressure }

// TooLarge reports whether a wanted cell of an area is too large for the budget,
// even though no idle cell is left to make room.
func (s *Streamer) TooLarge(area grid.Area) bool {
	if s.cramped == purposes || s.oldest(Idle) != nil || s.oldest(Saving) != nil {
		return false
	}
	for id := range area.Cells() {
		if e := s.entries[id]; e != nil && e.State == Wanted && e.excess > 0 && !s.fits(e, s.host.Used()) {
			return true
		}
	}
	return false
}

// evict unloads the cells whose time is up, and more while the budget needs room.
func (s *Streamer) evict() {
	s.each(Saving, func(e *entry) bool {
		if s.host.Unload(e.Cell) {
			s.unloaded(e, e.Reason)
		}
		return true
	})
	if s.now%s.config.Sweep == 0 {
		s.expired = s.now - s.config.IdleLife
	}
	// The quota spreads a large sweep over several ticks, and outruns loading.
	quota := 2*s.config.LoadsPerTick + minQuota
	s.each(Idle, func(e *entry) bool {
		reason := ReasonIdleLife
		if e.Since > s.expired {
			if s.host.Used() <= s.share(IdleShare) && s.cramped >= Prefetch {
				return false
			}
			reason = ReasonBudget
		}
		if s.host.Unload(e.Cell) {
			s.unloaded(e, reason)
		} else {
			s.enter(e, Saving, reason)
		}
		quota--
		return quota > 0
	})
	if quota > 0 {
		s.shedPrefetch()
	}
	s.pressure = Easy
	if s.oldest(Idle) == nil {
		used := s.host.Used()
		for _, mark := range [...]int64{s.ceiling(Prefetch), s.ceiling(Arrival), s.ceiling(Presence), s.config.Budget} {
			if used >= mark {
				s.pressure++
			}
		}
		if s.cramped == Presence {
			s.pressure = max(s.pressure, NoLoads)
		}
	}
}

// minQuota is how many cells can unload in a tick however slowly they load.
const minQuota = 64

func (s *Streamer) shedPrefetch() {
	s.each(Active, func(e *entry) bool {
		if s.host.Used() <= s.share(shedShare) {
			return false
		}
		if purpose, _ := e.purpose(); purpose == Prefetch && s.host.Unload(e.Cell) {
			s.unloaded(e, ReasonBudget)
		}
		return true
	})
}
