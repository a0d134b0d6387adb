package world_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

func dawdle(*world.Region) world.System { return func() { time.Sleep(time.Millisecond) } }

func TestTimeIsCountedUnderTheNameOfASystemsMaker(t *testing.T) {
	data := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		w, err := world.Open(world.Config{Content: testworld.Terrain{}.Content(), Data: data, Rules: world.Rules{
			Systems: func(r *world.Region) []world.System { return []world.System{dawdle(r)} },
		}})
		if err != nil {
			t.Fatal(err)
		}
		defer w.Abandon()
		// There are enough that only some are timed.
		const regions = 48
		for i := range int32(regions) {
			w.Pin(grid.Cell{X: 2 * i * grid.RegionCells})
		}
		spent := func(ticks int) (total time.Duration) {
			for range ticks {
				w.Step()
				synctest.Wait()
			}
			for _, timing := range w.Timings() {
				if timing.System && timing.Name == "dawdle" {
					total += timing.Total
				}
			}
			return total
		}
		before := spent(3)
		if got, want := spent(tick.PerSecond)-before, regions*tick.PerSecond*time.Millisecond; got != want {
			t.Errorf("got %v, want %v, of %v", got, want, w.Timings())
		}
	})
}
