package streaming_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// host holds cells of 100 bytes each.
type host struct {
	*streaming.Streamer
	now      tick.Tick
	load     func(context.Context) error
	loaded   map[int32]bool
	unloaded []int32
}

// Load builds at most three cells at once, and cannot build the cell at x = 13.
func (h *host) Load(ctx context.Context, cells []grid.Cell) (built []streaming.Built, err error) {
	for _, c := range cells[:min(len(cells), 3)] {
		if c.X == 13 {
			panic("a fault in the generator")
		}
		built = append(built, streaming.Built{Install: func() { h.loaded[c.X] = true }, Bytes: 100})
	}
	return built, h.load(ctx)
}

func (h *host) Unload(c grid.Cell) bool {
	delete(h.loaded, c.X)
	h.unloaded = append(h.unloaded, c.X)
	return true
}

func (h *host) SetAwake(grid.Cell, bool) {}
func (h *host) Used() int64              { return 100 * int64(len(h.loaded)) }
func (h *host) Estimate(grid.Cell) int64 { return 100 }

func (h *host) step(ticks int) {
	for range ticks {
		h.now++
		h.Step(h.now)
		h.StartLoads()
		synctest.Wait()
	}
}

func stream(t *testing.T, load func(context.Context) error, test func(*testing.T, *host)) {
	synctest.Test(t, func(t *testing.T) {
		h := &host{load: load, loaded: map[int32]bool{}}
		h.Streamer = streaming.New(h, streaming.Config{Budget: 600, IdleLife: 1000, Sweep: 10, LoadsPerTick: 4, Log: slog.New(slog.DiscardHandler)})
		defer h.Close()
		test(t, h)
	})
}

func only(x int32) streaming.Interest {
	return streaming.Around(grid.Cell{X: x}, 0, grid.ExteriorBounds())
}

func TestTheBudgetEvictsTheLeastRecentlyUsed(t *testing.T) {
	stream(t, func(context.Context) error { return nil }, func(t *testing.T, h *host) {
		var claim streaming.Claim
		for _, x := range []int32{1, 2, 3, 1, 4, 5, 6, 7} {
			h.Set(&claim, only(x))
			h.step(3)
		}
		if got := fmt.Sprint(h.unloaded); got != "[2 3 1]" {
			t.Errorf("unloaded %s", got)
		}
	})
}

func TestALoadThatIsNoLongerWantedIsCancelled(t *testing.T) {
	var cancelled atomic.Bool
	slow := func(ctx context.Context) error {
		<-ctx.Done()
		cancelled.Store(true)
		return nil
	}
	stream(t, slow, func(t *testing.T, h *host) {
		var claim streaming.Claim
		h.Set(&claim, only(1))
		h.step(5)
		if h.Count(streaming.Loading) != 1 {
			t.Fatal("the tick did not go on beside a slow load")
		}
		h.Set(&claim, streaming.Interest{})
		h.step(2)
		if !cancelled.Load() || len(h.loaded) != 0 {
			t.Errorf("cancelled %v, loaded %v", cancelled.Load(), h.loaded)
		}
	})
}

func TestAFailedLoadIsTriedAgainAfterAPause(t *testing.T) {
	var tries atomic.Int32
	flaky := func(context.Context) error {
		switch tries.Add(1) {
		case 1:
			return errors.New("unreadable")
		case 2:
			panic("a fault in the generator")
		}
		return nil
	}
	stream(t, flaky, func(t *testing.T, h *host) {
		h.Set(new(streaming.Claim), only(1))
		if h.step(30); tries.Load() != 1 {
			t.Errorf("%d tries in a second and a half", tries.Load())
		}
		if h.step(60); !h.loaded[1] {
			t.Error("the cell never loaded")
		}
	})
}

func TestCellsThatStartTogetherEndEachByItself(t *testing.T) {
	for name, test := range map[string]struct {
		cells []int32
		want  string
	}{
		"more than the host takes": {[]int32{2, 3, 4, 5}, "[2 3 4 5]"},
		"one at fault":             {[]int32{2, 13, 4, 5}, "[2 4 5]"},
		"one cancelled":            {[]int32{1, 2, 3, 4}, "[2 3 4]"},
	} {
		t.Run(name, func(t *testing.T) {
			slow := func(ctx context.Context) error {
				time.Sleep(time.Second)
				return ctx.Err()
			}
			stream(t, slow, func(t *testing.T, h *host) {
				var claims [14]streaming.Claim
				for _, x := range test.cells {
					h.Set(&claims[x], only(x))
				}
				h.step(1)
				h.Set(&claims[1], streaming.Interest{})
				h.step(1)
				time.Sleep(time.Minute)
				h.step(1)
				if got := fmt.Sprint(slices.Sorted(maps.Keys(h.loaded))); got != test.want || h.Count(streaming.Loading) != 0 {
					t.Errorf("loaded %s, with %d still loading", got, h.Count(streaming.Loading))
				}
			})
		})
	}
}

func TestPrefetchesWaitForCompanyAndNeededCellsNever(t *testing.T) {
	var bursts atomic.Int32
	count := func(context.Context) error {
		bursts.Add(1)
		return nil
	}
	stream(t, count, func(t *testing.T, h *host) {
		for x := range int32(3) {
			h.Set(&streaming.Claim{Purpose: streaming.Prefetch}, only(x))
			h.step(1)
		}
		if bursts.Load() != 0 {
			t.Error("a prefetch started by itself")
		}
		if h.step(2); len(h.loaded) != 3 {
			t.Errorf("after five ticks, only %v are loaded", h.loaded)
		}
		h.Set(new(streaming.Claim), only(7))
		if h.step(2); !h.loaded[7] {
			t.Error("a needed cell waited")
		}
	})
}
