package streaming

import (
	"container/list"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// State is where a cell is in its life.
type State uint8

const (
	// Wanted cells wait for their turn, or for room in the budget.
	Wanted State = iota
	// Loading cells are being read or generated, off the tick.
	Loading
	// Active cells are loaded and claimed. They are simulated unless only prefetched.
	Active
	// Idle cells are loaded, unclaimed and frozen.
	Idle
	// Saving cells will unload once their changes are committed.
	Saving
	// Unloaded cells are remembered for a moment, to be seen.
	Unloaded
)

func (s State) String() string {
	return [...]string{"wanted", "loading", "active", "idle", "saving", "unloaded"}[s]
}

// Purpose is why a cell is claimed. Earlier purposes are served first, and are
// the last to be denied memory.
type Purpose uint8

const (
	// Presence is the ground around a player, or a pinned cell.
	Presence Purpose = iota
	// Arrival is the ground around a login or teleport that has yet to happen.
	Arrival
	// Prefetch is ground that a player may soon need.
	Prefetch

	purposes
)

func (p Purpose) String() string { return [...]string{"needed", "awaiting an arrival", "prefetch"}[p] }

// Reasons for a state, other than a [Purpose].
const (
	ReasonLeft      = "nobody needs it"
	ReasonIdleLife  = "idle life over"
	ReasonBudget    = "budget needs room"
	ReasonCancelled = "load cancelled"
	ReasonFailed    = "load failed"
	ReasonTooLarge  = "too large for the room left"
	ReasonLost      = "region failed"
	ReasonElsewhere = "on another node"
)

// Status describes a cell, or a change in its state.
type Status struct {
	Cell   grid.Cell
	State  State
	Reason string
	Since  tick.Tick
}

// entry is a cell that the streamer has anything to do with.
type entry struct {
	Status
	claims [purposes]int32
	// rank orders wanted cells of one purpose, lowest first.
	rank int64
	// excess is how far a load has shown the cell to be beyond the usual size.
	excess int64
	// queued is the entry's place in the list for its state.
	queued *list.Element
	// load is set while it is loading.
	load *load
}

// purpose returns the most pressing claim on the cell.
func (e *entry) purpose() (Purpose, bool) {
	for p, n := range e.claims {
		if n > 0 {
			return Purpose(p), true
		}
	}
	return 0, false
}

// needed reports whether the cell is claimed, and not just for prefetch.
func (e *entry) needed() bool { return e.claims[Presence]+e.claims[Arrival] > 0 }
