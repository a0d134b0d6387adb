// Package streaming decides which cells are in memory. It loads the claimed ones
// in the background, nearest first, and unloads the rest within a budget. It
// knows nothing of what a cell holds.
package streaming

import (
	"container/list"
	"context"
	"log/slog"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// Host holds the cells. But for Load, its methods are called on the streamer's
// goroutine.
type Host interface {
	// Load reads or generates cells, on another goroutine: always the first, and as
	// many of the following ones as it likes. It is asked again for the rest.
	Load(context.Context, []grid.Cell) ([]Built, error)
	// SetAwake starts or stops simulating a loaded cell.
	SetAwake(cell grid.Cell, awake bool)
	// Unload drops a cell, or reports false if memory still holds the only copy
	// of a change. It is then asked again on every tick.
	Unload(grid.Cell) bool
	// Used returns the bytes that count against the budget.
	Used() int64
	// Estimate guesses how many bytes loading a cell would add.
	Estimate(grid.Cell) int64
}

// Built is a cell that is ready to come into memory.
type Built struct {
	// Install puts it there, awake. If it is no longer wanted, nobody calls that.
	Install func()
	// Bytes is about what it will add.
	Bytes int64
}

// Config sets a streamer's limits. Every field is required.
type Config struct {
	Budget int64
	// IdleLife is how long an unclaimed cell stays, and Sweep how often that is
	// checked.
	IdleLife, Sweep tick.Tick
	// LoadsPerTick bounds the loads under way, and so the work of installing.
	LoadsPerTick int
	Log          *slog.Logger
}

// Streamer is used from one goroutine.
type Streamer struct {
	host   Host
	config Config
	now    tick.Tick

	entries map[grid.Cell]*entry
	// inState lists the entries in each state, longest there first.
	inState [Unloaded + 1]list.List
	// reclaimed are the entries whose claims have changed since the last step.
	reclaimed []*entry
	// scratch is for sorting the wanted entries.
	scratch  []*entry
	arrivals int64
	// expired is when a cell must have turned idle for the last sweep to end it.
	expired  tick.Tick
	pressure Pressure
	// cramped is the most pressing purpose with a cell that is too large to load, or
	// purposes if there is none.
	cramped Purpose
	loader  loader
	history history
	// elsewhere is nil unless the world is shared.
	elsewhere func(grid.Cell, Purpose) bool
}

// New starts a streamer. The caller must close it.
func New(host Host, config Config) *Streamer {
	s := &Streamer{host: host, config: config, entries: map[grid.Cell]*entry{}, expired: -1, cramped: purposes}
	s.loader.start(host, config.LoadsPerTick)
	return s
}

// Share has the streamer ask about each wanted cell, in every tick, whether it is another
// machine's to load. Such a cell stays [Wanted].
func (s *Streamer) Share(elsewhere func(grid.Cell, Purpose) bool) { s.elsewhere = elsewhere }

// Close cancels the loads under way and waits for them.
func (s *Streamer) Close() { s.loader.stop() }

// Claim is one holder's interest. The zero Claim is a [Presence] in no cells.
type Claim struct {
	Purpose  Purpose
	interest Interest
}

// Interest returns what was last set.
func (c *Claim) Interest() Interest { return c.interest }

// Set changes a claim, with effect from the next step. The zero Interest
// releases it.
func (s *Streamer) Set(c *Claim, next Interest) {
	for id := range c.interest.Reach.Cells() {
		e := s.entries[id]
		e.claims[c.purposeOf(id)]--
		s.reclaimed = append(s.reclaimed, e)
	}
	c.interest = next
	s.arrivals++
	for id := range next.Reach.Cells() {
		e := s.entries[id]
		if e == nil {
			e = &entry{Cell: id}
			s.entries[id] = e
			s.enter(e, Unloaded, "")
		}
		dx, dy := int64(id.X-next.Centre.X), int64(id.Y-next.Centre.Y)
		rank := dx*dx + dy*dy
		if c.Purpose == Arrival {
			// First come, first served: half the ground is of no use to anyone.
			rank += s.arrivals << 16
		}
		if _, claimed := e.purpose(); !claimed || rank < e.rank {
			e.rank = rank
		}
		e.claims[c.purposeOf(id)]++
		s.reclaimed = append(s.reclaimed, e)
	}
}

func (c *Claim) purposeOf(id grid.Cell) Purpose {
	if c.interest.Need.Contains(id) {
		return c.Purpose
	}
	return Prefetch
}

// Step installs and unloads cells at the start of a tick. It never waits.
func (s *Streamer) Step(now tick.Tick) {
	s.now = now
	s.followClaims()
	s.install()
	s.evict()
	s.forget()
}

// StartLoads ends a tick, so that what it has claimed can be ready for the next.
func (s *Streamer) StartLoads() {
	s.followClaims()
	s.startLoads()
}

func (s *Streamer) followClaims() {
	for _, e := range s.reclaimed {
		s.follow(e)
	}
	clear(s.reclaimed)
	s.reclaimed = s.reclaimed[:0]
}

// follow moves an entry to the state that its claims call for.
func (s *Streamer) follow(e *entry) {
	purpose, claimed := e.purpose()
	switch {
	case claimed && e.State == Unloaded:
		s.enter(e, Wanted, purpose.String())
	case claimed && e.State >= Active:
		// No camera reaches a cell that is only prefetched, so nothing need move in it.
		s.host.SetAwake(e.Cell, purpose != Prefetch)
		if e.Reason = purpose.String(); e.State != Active {
			s.enter(e, Active, e.Reason)
		}
	case claimed && e.Reason != ReasonFailed && e.Reason != ReasonTooLarge:
		e.Reason = purpose.String()
	case claimed:
	case e.State == Active:
		s.host.SetAwake(e.Cell, false)
		s.enter(e, Idle, ReasonLeft)
	case e.State == Loading:
		e.load.cancel()
		s.enter(e, Unloaded, ReasonCancelled)
		s.history.add(e.Status)
	case e.State == Wanted:
		s.enter(e, Unloaded, ReasonCancelled)
	}
}

func (s *Streamer) enter(e *entry, state State, reason string) {
	if e.queued != nil {
		s.inState[e.State].Remove(e.queued)
	}
	e.State, e.Reason, e.Since = state, reason, s.now
	e.queued = s.inState[state].PushBack(e)
}

// oldest returns the entry that has been longest in a state, or nil.
func (s *Streamer) oldest(state State) *entry {
	if front := s.inState[state].Front(); front != nil {
		return front.Value.(*entry)
	}
	return nil
}

// each visits the entries in a state, oldest first, until visit reports false.
// It may move the entry that it is given to another state.
func (s *Streamer) each(state State, visit func(*entry) bool) {
	for at := s.inState[state].Front(); at != nil; {
		e := at.Value.(*entry)
		at = at.Next()
		if !visit(e) {
			return
		}
	}
}

// Lost reports that the host has dropped a loaded cell by itself. If the cell is
// still claimed, it loads again after a pause, in case the fault is in the cell.
func (s *Streamer) Lost(id grid.Cell) {
	e := s.entries[id]
	if s.unloaded(e, ReasonLost); e.State == Wanted {
		e.Reason = ReasonFailed
	}
}

func (s *Streamer) unloaded(e *entry, reason string) {
	s.enter(e, Unloaded, reason)
	s.history.add(e.Status)
	s.history.unloads++
	s.follow(e)
}

// remembered is how long a cell shows as just unloaded.
const remembered = 3 * tick.PerSecond

func (s *Streamer) forget() {
	for e := s.oldest(Unloaded); e != nil && e.Since <= s.now-remembered; e = s.oldest(Unloaded) {
		s.inState[Unloaded].Remove(e.queued)
		delete(s.entries, e.Cell)
	}
}
