package server_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestKickAndAnnounce(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann, guest := r.join("Ann"), r.joinWith(client.Config{Name: "Ann", Guest: true})
		_, err := r.server().Kick("Ann (guest)", "one is enough")
		r.ok(err)
		r.sentOff(guest, "sent you off this server: one is enough")
		_, err = r.server().Kick("Bob", "")
		r.says(err, "nobody called")

		told, err := r.server().Announce("Back\tsoon")
		r.ok(err)
		r.wait(5)
		equal(r, "told", told, 1)
		equal(r, "heard", ann.Chat()[0].From+" "+ann.Chat()[0].Text, "[Server] Back soon")
	}, admitGuests)
}

func TestAnOperatorsTeleportIsSavedWhenItIsAnswered(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.join("Ann")
		for _, to := range []grid.Spot{at(-9000.5, 70.5), r.server().Entrance(testworld.Room())} {
			r.ok(r.server().Teleport(r.Context(), "ANN", to))
			equal(r, "saved", r.saved(store.Query{Record: "player"})[0].Spot, to)
			r.wait(10)
			equal(r, "shown", ann.Avatar().Spot, to)
		}
		r.says(r.server().Teleport(r.Context(), "Ann", grid.Spot{Space: grid.Named("void")}), "nowhere")
		r.says(r.server().Teleport(r.Context(), "Bob", west), "nobody called")
	}, strict)
}

func TestClearingACellSparesPlayersAndWhatIsTheirs(t *testing.T) {
	terrain := testworld.Terrain{Outside: []assets.Spawn{spawn("statue", 1, at(20.5, 20.5))}, Kit: []assets.Spawn{{Record: "gem", Count: 3}}}
	serve(t, terrain, func(r *rig) {
		ann := r.join("Ann")
		r.join("Away").Close()
		litter := func() {
			r.ok(r.server().Do(func(w *world.World) {
				region := w.Cell(grid.Cell{}).Region()
				add := func(id string, count int, to world.Place) *world.Instance {
					record, _ := w.Records().Get(id)
					inst, _ := region.Add(record, count, to)
					return inst
				}
				add("marble", 7, world.On(at(3.5, 3.5)))
				add("sword", 1, world.In(add("bag", 1, world.On(at(4.5, 3.5)))))
				_ = region.Rename(add("crate", 1, world.On(at(5.5, 3.5))), "Mine")
			}))
		}
		expect := func(all bool, spared int, deleted map[string]int) {
			r.Helper()
			done, err := r.server().Clear(r.Context(), grid.Cell{}, all)
			r.ok(err)
			if done.Spared != spared || !maps.Equal(done.Deleted, deleted) {
				r.Fatalf("got %+v", done)
			}
			for record := range deleted {
				equal(r, "saved "+record, len(r.saved(store.Query{Record: record})), 0)
			}
		}
		litter()
		expect(false, 2, map[string]int{"marble": 7})
		expect(true, 0, map[string]int{"bag": 1, "sword": 1, "crate": 1})
		r.wait(5)
		r.seen(ann, "statue")

		litter()
		r.teleport(ann, at(9000, 0))
		r.until("the cell unloads", func() bool { report, _ := r.server().Cell(grid.Cell{}); return report.State == "" })
		expect(true, 0, map[string]int{"marble": 7, "bag": 1, "sword": 1, "crate": 1})
		r.until("it is let go", func() bool { report, _ := r.server().Cell(grid.Cell{}); return report.State == "" })
		equal(r, "gems", holds(ann, "gem")+holds(r.join("Away"), "gem"), 6)

		_, err := r.server().Clear(r.Context(), grid.Cell{Space: testworld.Room(), X: 1}, true)
		r.says(err, "there is no cell")
	})
}

func TestClearingACellSparesWhatIsOnAPlot(t *testing.T) {
	serve(t, plotAt(66, "stool", "pebble"), func(r *rig) {
		ada := r.claimPlot(66)
		r.teleport(ada, at(66.5, 16.5))
		r.do(ada.SetOut(item(ada, "stool"), 67, 16))
		r.do(ada.SetOut(item(ada, "pebble"), 65, 16))
		for _, want := range []string{"pebble", "stool"} {
			done, err := r.server().Clear(r.Context(), grid.Cell{X: 2}, want == "stool")
			r.ok(err)
			equal(r, "deleted", fmt.Sprint(done.Deleted), "map["+want+":1]")
		}
	})
}

// pinSquare loads side × side cells.
func pinSquare(tb testing.TB, s *server.Server, side int32) {
	err := s.Do(func(w *world.World) {
		for cell := range (grid.Area{MaxX: side, MaxY: side}).Cells() {
			w.Pin(cell)
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
}

func TestALargeSurveyIsSpreadOverTicks(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		r.join("Ann")
		// Most are still only wanted, and go on loading during the survey.
		const side = 160
		pinSquare(t, r.server(), side)
		began := time.Now()
		survey, err := r.server().Survey(r.Context())
		r.ok(err)
		if ticks := tick.In(time.Since(began)); ticks < 3 {
			t.Errorf("it was done in %d ticks", ticks)
		}
		cells := map[grid.Cell]bool{}
		for _, c := range survey.Cells {
			cells[c.Cell] = true
		}
		equal(r, "cells, with those west and north of Ann", len(cells), side*side+5)
		equal(r, "players", fmt.Sprint(len(survey.Players), survey.Players[0].Name), "1Ann")
	})
}

// BenchmarkSurvey reports what watching 100,000 cells adds to a tick.
func BenchmarkSurvey(b *testing.B) {
	const side = 317
	var busy time.Duration
	var ticks int
	s, err := server.Start(server.Config{
		Content: testworld.Terrain{}.Content(), Data: b.TempDir(), Settings: world.Settings{Budget: 4 << 30, LoadsPerTick: 4096},
		AfterTick: func(took time.Duration) { busy, ticks = busy+took, ticks+1 },
	})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	for pinSquare(b, s, side); s.Status().CellsLoaded < side*side; {
		time.Sleep(tick.Length)
	}
	meanTick := func() (ms float64) {
		_ = s.Do(func(*world.World) { ms, busy, ticks = busy.Seconds()*1000/float64(ticks), 0, 0 })
		return ms
	}
	time.Sleep(time.Second)
	meanTick()
	time.Sleep(2 * time.Second)
	unwatched := meanTick()
	for b.Loop() {
		if survey, err := s.Survey(b.Context()); err != nil || len(survey.Cells) != side*side {
			b.Fatal(len(survey.Cells), err)
		}
	}
	b.ReportMetric(meanTick(), "ms/tick")
	b.ReportMetric(unwatched, "ms/unwatched-tick")
}
