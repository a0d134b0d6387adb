package world_test

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// bench returns a world with an area loaded. It runs on the real clock.
func bench(b *testing.B, s setup, area grid.Area) *rig {
	s.settings = world.Settings{Budget: 1 << 32}.WithDefaults()
	r := newRig(b, s)
	b.Cleanup(r.discard)
	for id := range area.Cells() {
		r.Pin(id)
	}
	for int64(r.Census().Cells) < area.Len() {
		r.Step()
		time.Sleep(time.Millisecond)
	}
	return r
}

func BenchmarkResolve(b *testing.B) {
	r := bench(b, setup{}, east.Cell().Around(0))
	handles := make([]world.Handle, 256)
	for i := range handles {
		handles[i] = r.add("sword", 1, east).Handle()
	}
	region := r.region(east)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, standing := region.Resolve(&handles[i%len(handles)]); standing != world.Live {
			b.Fatal(standing)
		}
	}
}

// With -benchtime 17000000x the entity's generation wraps, under the eyes of a handle.
func BenchmarkAddAndRemove(b *testing.B) {
	r := bench(b, setup{}, east.Cell().Around(0))
	region, chest, sword := r.region(east), r.add("chest", 1, east), r.record("sword")
	first := r.addTo(chest, "sword", 1)
	stale := first.Handle()
	r.ok(region.Remove(first))
	before := heap()
	for i := 0; b.Loop(); i++ {
		item, err := region.Add(sword, 1, world.In(chest))
		if h := stale; err != nil {
			b.Fatal(err)
		} else if inst, _ := region.Resolve(&h); inst != nil {
			b.Fatal("a stale handle resolved")
		}
		if i%10_000 == 0 {
			r.Step()
		}
		if err := region.Remove(item); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(heap()-before), "heap-growth-B")
}

func BenchmarkCreatures(b *testing.B) {
	area := grid.Cell{}.Around(40)
	r := bench(b, setup{}, area)
	for id := range area.Cells() {
		for range 8 {
			r.add("hen", 1, grid.Spot{Pos: id.Origin().Add(grid.TileCentre(16, 16))})
		}
	}
	r.pass(200)
	b.ReportAllocs()
	for b.Loop() {
		r.Step()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(8*area.Len()), "ns/creature")
}

// BenchmarkWakingRegions is why regions share a few goroutines: it compares only
// what it costs to give each of 2,500 regions its turn.
func BenchmarkWakingRegions(b *testing.B) {
	turns := make([]int, 2500)
	b.Run("a goroutine each", func(b *testing.B) {
		var done sync.WaitGroup
		wake := make([]chan struct{}, len(turns))
		for i := range wake {
			wake[i] = make(chan struct{}, 1)
			defer close(wake[i])
			go func() {
				for range wake[i] {
					turns[i]++
					done.Done()
				}
			}()
		}
		for b.Loop() {
			done.Add(len(wake))
			for _, c := range wake {
				c <- struct{}{}
			}
			done.Wait()
		}
	})
	b.Run("a goroutine per processor", func(b *testing.B) {
		for b.Loop() {
			var next atomic.Int64
			var done sync.WaitGroup
			for range runtime.GOMAXPROCS(0) {
				done.Go(func() {
					for i := next.Add(1); i <= int64(len(turns)); i = next.Add(1) {
						turns[i-1]++
					}
				})
			}
			done.Wait()
		}
	})
}
