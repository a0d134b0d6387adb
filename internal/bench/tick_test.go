package bench

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// grazing returns a world, stepped by hand, with the herd of the npcs scenario.
func grazing(t testing.TB, cells square) *world.World {
	rules, err := systems.Rules(fieldContent(), systems.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.Open(world.Config{Content: fieldContent(), Data: t.TempDir(), Rules: rules, Settings: fieldSettings(int(cells) * npcsPerCell)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Abandon)
	for i := range int(cells) {
		w.Pin(cells.cell(i))
	}
	for w.Census().Cells < int(cells) {
		w.Step()
		runtime.Gosched()
	}
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range int(cells) {
		if err := scatter(w.Cell(cells.cell(i)), "npc", npcsPerCell, dice); err != nil {
			t.Fatal(err)
		}
	}
	for range 5 * tick.PerSecond {
		w.Step()
	}
	return w
}

func TestASteadyTickAllocatesNextToNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(100, grazing(t, 400).Step); allocations > 2 {
		t.Errorf("a tick of 3,200 NPCs in four regions makes %v allocations", allocations)
	}
}

// Ticks that run back to back find their data in the cache, so this flatters.
func BenchmarkTick(b *testing.B) {
	const cells = 625
	w := grazing(b, cells)
	b.ReportAllocs()
	for b.Loop() {
		w.Step()
	}
	b.ReportMetric(per(b.Elapsed(), b.N*cells*npcsPerCell), "ns/npc")
}
