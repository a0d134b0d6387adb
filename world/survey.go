package world

import (
	"iter"
	"maps"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/streaming"
)

// Regions yields the running regions, in no order.
func (w *World) Regions() iter.Seq[*Region] { return maps.Values(w.regions) }

// Size returns how many instances the region holds, and the bytes that it is charged.
func (r *Region) Size() (instances int, bytes int64) { return r.registry.count, r.bytes }

// SpaceName returns the name of a space in the form that [grid.ParseSpace] reads.
// Any goroutine may call it.
func (w *World) SpaceName(space grid.Space) string {
	if name, authored := w.chart.spaces[space]; authored {
		return name
	}
	return space.String()
}

// Queues are the lengths of what is waiting in a world.
type Queues struct {
	// Wanted, Loading and Saving count the cells in those states.
	Wanted, Loading, Saving int
	// Arrivals are the logins and teleports that wait for their ground.
	Arrivals int
	// Mail is the messages for the next tick.
	Mail int
	// Batches are those that the save has yet to commit.
	Batches int
}

// Queues returns the present lengths.
func (w *World) Queues() Queues {
	s, committed := w.streamer, w.store.Committed()
	return Queues{
		Wanted: s.Count(streaming.Wanted), Loading: s.Count(streaming.Loading), Saving: s.Count(streaming.Saving),
		Arrivals: len(w.journeys), Mail: len(w.mail), Batches: int(w.store.Submitted() - committed),
	}
}
