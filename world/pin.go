package world

import (
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// Pin keeps a cell loaded and active, with or without players, until release is
// called. A cell that does not exist is ignored.
func (w *World) Pin(id grid.Cell) (release func()) {
	space, _ := w.generator.Space(id.Space)
	claim := new(streaming.Claim)
	w.streamer.Set(claim, streaming.Around(id, 0, space.Bounds))
	return func() { w.streamer.Set(claim, streaming.Interest{}) }
}

// holdTicks is how long [Region.Hold] lasts.
const holdTicks = 5 * tick.PerSecond

type hold struct {
	until   tick.Tick
	release func()
}

// Hold has any cell loaded, such as the one that [Region.Locate] names, and keeps
// it active for five seconds from the last call.
func (r *Region) Hold(id grid.Cell) {
	r.request(func(w *World) {
		if w.holds[id] == nil {
			w.holds[id] = &hold{release: w.Pin(id)}
		}
		w.holds[id].until = w.Now() + holdTicks
	})
}

func (w *World) releaseHolds() {
	for ; len(w.arrived) > 0 && w.Now() >= w.arrived[0].until; w.arrived = w.arrived[1:] {
		w.arrived[0].release()
	}
	for id, h := range w.holds {
		if w.Now() >= h.until {
			h.release()
			delete(w.holds, id)
		}
	}
}
