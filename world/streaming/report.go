package streaming

import (
	"iter"

	"github.com/farfield-engine/farfield/world/grid"
)

// history is the latest loads and unloads, and how many there have been.
type history struct {
	events         [1024]Status
	next           int
	loads, unloads uint64
}

func (h *history) add(event Status) {
	h.events[h.next%len(h.events)] = event
	h.next++
}

// Events yields the latest loads, unloads and cancelled loads, newest first.
func (s *Streamer) Events() iter.Seq[Status] {
	return func(yield func(Status) bool) {
		h := &s.history
		for i := h.next - 1; i >= max(h.next-len(h.events), 0); i-- {
			if !yield(h.events[i%len(h.events)]) {
				return
			}
		}
	}
}

// Totals returns how many cells have ever been loaded and unloaded.
func (s *Streamer) Totals() (loads, unloads uint64) { return s.history.loads, s.history.unloads }

// Count returns how many cells are in a state.
func (s *Streamer) Count(state State) int { return s.inState[state].Len() }

// All yields every cell that the streamer knows of, in no order. The streamer may
// step between two of them.
func (s *Streamer) All() iter.Seq[Status] {
	return func(yield func(Status) bool) {
		for _, e := range s.entries {
			if !yield(e.Status) {
				return
			}
		}
	}
}

// Cells yields the cells of an area that the streamer knows of, in no order.
func (s *Streamer) Cells(area grid.Area) iter.Seq[Status] {
	return func(yield func(Status) bool) {
		if area.Len() < int64(len(s.entries)) {
			for id := range area.Cells() {
				if e := s.entries[id]; e != nil && !yield(e.Status) {
					return
				}
			}
			return
		}
		for id, e := range s.entries {
			if area.Contains(id) && !yield(e.Status) {
				return
			}
		}
	}
}
