package world_test

import (
	"testing"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestManyDriftersAreAllSavedButNotInOneTick(t *testing.T) {
	play(t, setup{settings: world.Settings{CellCapacity: 1000}}, func(t *testing.T, r *rig) {
		r.load(east)
		statues := make([]*world.Instance, 600)
		for i := range statues {
			statues[i] = r.add("statue", 1, east)
		}
		r.step(2)
		to := east.Pos
		to.Y++
		for _, statue := range statues {
			r.region(east).Shift(statue, to)
		}
		var saved, ticks int
		for range 6 * tick.PerSecond {
			before := r.Store().Submitted()
			if r.step(1); r.Store().Submitted() == before {
				continue
			}
			ticks++
			r.ok(r.Store().Wait(t.Context(), r.Store().Submitted()))
			was := saved
			saved = 0
			for match, err := range r.Store().Find(t.Context(), store.Query{Record: "statue"}) {
				if r.ok(err); match.Spot.Pos == to {
					saved++
				}
			}
			if saved-was > 256 {
				t.Errorf("one tick saved %d", saved-was)
			}
		}
		equal(r, "saved", saved, len(statues))
		equal(r, "batches", ticks, 3)
	})
}
