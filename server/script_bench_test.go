package server_test

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// deafPlayer ignores all that it is sent.
type deafPlayer struct{}

func (deafPlayer) Entered()      {}
func (deafPlayer) Feed([]byte)   {}
func (deafPlayer) Tell(any)      {}
func (deafPlayer) Dropped(error) {}

// steppedWorld is a world with the engine's rules and one player, that a benchmark
// steps itself.
func steppedWorld(b *testing.B, terrain testworld.Terrain) (*world.World, ref.Num) {
	content := terrain.Content()
	rules, err := systems.Rules(content, systems.Settings{})
	if err != nil {
		b.Fatal(err)
	}
	w, err := world.Open(world.Config{Content: content, Data: b.TempDir(), Rules: rules, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(w.Abandon)
	character := store.Character{Name: "Ada", Key: "ada"}
	if err := w.NewCharacter(b.Context(), &character, nil); err != nil {
		b.Fatal(err)
	}
	w.Enter(character.Ref, deafPlayer{})
	stepSlowly(w, 200)
	return w, character.Ref
}

// stepSlowly leaves time for loads and commits.
func stepSlowly(w *world.World, ticks int) {
	for range ticks {
		w.Step()
		time.Sleep(time.Millisecond)
	}
}

// BenchmarkHandover times the two ticks in which an avatar walks over a border with 38
// scripted attachments, each of which has changed since it was last saved.
func BenchmarkHandover(b *testing.B) {
	for name, handler := range map[string]string{"plain": "", "with crossing handlers": "function on.crossing() state.crossed = now() end"} {
		b.Run(name, func(b *testing.B) {
			terrain := demoWith(slices.Repeat([]string{"charm"}, systems.MaxAttachments)...)
			addScript(&terrain, "charm", "portable = true", handler+`
				function on.load() every(60) end
				function on.use() after(0, "soon") end
				function on.timer() state.count = (state.count or 0) + 1 end`)
			w, player := steppedWorld(b, terrain)
			act := func(action *protocol.Action) {
				w.Send(world.ToAvatar(player), &systems.Act{Avatar: player, Action: action})
			}
			here := func() *world.Instance {
				v, _ := w.Viewer(player)
				return w.Region(v.Spot.Cell().Region()).Instance(player)
			}
			attach := &protocol.Attach{Add: true}
			for _, inst := range here().Contents() {
				if inst.Record().ID == "charm" {
					attach.Items = append(attach.Items, &protocol.Attach_Item{Ref: uint64(inst.Ref())})
				}
			}
			act(&protocol.Action{Kind: &protocol.Action_Attach{Attach: attach}})
			act(&protocol.Action{Kind: &protocol.Action_Teleport{Teleport: &protocol.Teleport{X: 0.1, Y: 5}}})
			stepSlowly(w, 200)

			var sending, receiving []time.Duration
			timedStep := func(times *[]time.Duration) {
				began := time.Now()
				w.Step()
				*times = append(*times, time.Since(began))
			}
			for way := -1.0; b.Loop(); way = -way {
				for _, charm := range attach.Items {
					act(&protocol.Action{Kind: &protocol.Action_Use{Use: &protocol.Use{Target: charm.Ref}}})
				}
				stepSlowly(w, 4)
				was := here()
				w.Send(world.ToAvatar(player), &systems.Steer{Avatar: player, Arrival: 2, Intent: heading(way, 0, motion.WalkSpeed)})
				if timedStep(&sending); was.Live() {
					b.Fatal("the avatar did not cross")
				}
				w.Send(world.ToAvatar(player), &systems.Steer{Avatar: player, Arrival: 2})
				timedStep(&receiving)
			}
			for unit, times := range map[string][]time.Duration{"median-send-µs": sending, "median-receive-µs": receiving} {
				slices.Sort(times)
				b.ReportMetric(float64(times[len(times)/2].Microseconds()), unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// tenThousand puts instances of a record in the cells around the start.
func tenThousand(terrain *testworld.Terrain, record string) {
	for i := range 10_000 {
		terrain.Outside = append(terrain.Outside, assets.Spawn{Record: record, Pos: grid.TileCentre(i%96-32, i/96%96-32)})
	}
}

// BenchmarkIdleScripts times a tick among 10,000 things, with and without scripts.
func BenchmarkIdleScripts(b *testing.B) {
	for _, record := range []string{"statue", "sleeper"} {
		b.Run(record, func(b *testing.B) {
			terrain := demoWith()
			addScript(&terrain, "sleeper", "", `function on.load() after(3e7) end function on.timer() end function on.touch() end`)
			tenThousand(&terrain, record)
			w, _ := steppedWorld(b, terrain)
			for b.Loop() {
				w.Step()
			}
			b.ReportMetric(float64(w.Used())/1e4, "budget-B/thing")
		})
	}
}
