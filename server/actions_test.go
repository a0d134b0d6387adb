package server_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// bothSides runs a test with its things in the player's region, who stands at
// east, and again with them over the border.
func bothSides(t *testing.T, test func(t *testing.T, there grid.Spot)) {
	t.Run("same region", func(t *testing.T) { test(t, at(2.5, 5.5)) })
	t.Run("other region", func(t *testing.T) { test(t, at(-0.5, 5.5)) })
}

func inOpened(c *client.Client, record string) (ref.Num, int) {
	return among(c.Opened().GetItems(), record)
}

func TestPickUpSplitGiveAndDrop(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, testworld.Terrain{Outside: []assets.Spawn{spawn("gem", 9, there)}}, func(r *rig) {
			ann, bob := r.joinAt("Ann", east), r.joinAt("Bob", there)
			gems := r.seen(ann, "gem").Ref
			r.do(ann.Move(gems, 2, avatar(ann)))
			equal(r, "left on the ground", r.seen(bob, "gem").Count, 7)
			r.do(ann.Take(gems))
			equal(r, "on the ground", len(sees(bob, "gem")), 0)
			equal(r, "stacks", len(ann.Inventory()), 1)

			r.do(ann.Split(item(ann, "gem"), 4))
			equal(r, "stacks after a split", len(ann.Inventory()), 2)
			r.says(r.outcome(ann.Split(item(ann, "gem"), 5)), "both sides")
			r.do(ann.Move(item(ann, "gem"), 3, avatar(bob)))
			r.do(bob.Move(item(bob, "gem"), 1, 0))
			equal(r, "gems", [3]int{holds(ann, "gem"), holds(bob, "gem"), r.seen(ann, "gem").Count}, [3]int{6, 2, 1})
			equal(r, "dropped at his feet", r.seen(ann, "gem").Spot, there)
		})
	})
}

func TestOnlyOneOfTwoPlayersGetsAThing(t *testing.T) {
	serve(t, testworld.Terrain{Outside: []assets.Spawn{spawn("sword", 1, east)}}, func(r *rig) {
		ann, bob := r.joinAt("Ann", west), r.joinAt("Bob", west)
		sword := r.seen(ann, "sword").Ref
		first, second := ann.Take(sword), bob.Take(sword)
		equal(r, "one is refused", (r.outcome(first) == nil) != (r.outcome(second) == nil), true)
		equal(r, "swords", holds(ann, "sword")+holds(bob, "sword"), 1)
	})
}

func TestChestShowsItsContentsOnlyToWhoeverHasItOpen(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := testworld.Terrain{
			Outside: []assets.Spawn{spawn("chest", 1, there, spawn("bag", 1, there, spawn("gem", 5, there)))},
			Kit:     []assets.Spawn{{Record: "sword"}},
		}
		serve(t, terrain, func(r *rig) {
			ann, bob := r.joinAt("Ann", east), r.joinAt("Bob", east)
			chest := r.seen(ann, "chest").Ref
			r.says(r.outcome(ann.Move(item(ann, "sword"), 0, chest)), "out of reach")
			r.do(ann.Use(chest))
			gems, count := inOpened(ann, "gem")
			equal(r, "gems in the chest", count, 5)
			equal(r, "what Bob sees in it", bob.Opened() == nil, true)
			r.says(r.outcome(bob.Take(gems)), "out of reach")

			r.do(bob.Use(chest))
			bag, _ := inOpened(bob, "bag")
			r.do(bob.Move(gems, 2, avatar(bob)))
			r.do(bob.Move(item(bob, "sword"), 0, bag))
			equal(r, "items that Ann sees", len(ann.Opened().Items), 3)
			r.says(r.outcome(ann.Take(chest)), "cannot be moved")

			r.do(bob.CloseContainer())
			equal(r, "closed", bob.Opened() == nil, true)
			ann.Steer(heading(0, 1, motion.RunSpeed))
			r.until("walking away closes it", func() bool { return ann.Opened() == nil })
			r.says(r.outcome(ann.Take(gems)), "out of reach")
		})
	})
}

func TestTakingFromADestroyedChestIsRefused(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, testworld.Terrain{Outside: []assets.Spawn{spawn("chest", 1, there, spawn("gem", 5, there))}}, func(r *rig) {
			ann := r.joinAt("Ann", east)
			chest := r.seen(ann, "chest").Ref
			r.do(ann.Use(chest))
			gems, _ := inOpened(ann, "gem")
			// Her request is already on its way when the chest goes.
			take := ann.Take(gems)
			r.ok(r.server().Do(func(w *world.World) {
				region := w.Region(there.Cell().Region())
				if err := region.Spill(region.Instance(chest)); err != nil {
					t.Error(err)
				}
			}))
			r.says(r.outcome(take), "no longer there")
			r.wait(5)
			equal(r, "closed", ann.Opened() == nil, true)
			equal(r, "gems that she has, and sees", [2]int{holds(ann, "gem"), r.seen(ann, "gem").Count}, [2]int{0, 5})
			all := r.saved(store.Query{Record: "gem"})
			equal(r, "gems in the world", [2]int{len(all), all[0].Count}, [2]int{1, 5})
			r.says(r.outcome(ann.Move(gems, 0, chest)), "out of reach")
		})
	})
}

func TestReachAndOwnershipAreChecked(t *testing.T) {
	terrain := testworld.Terrain{
		Outside: []assets.Spawn{spawn("gem", 1, at(6, 5.5)), spawn("chest", 1, at(6.5, 6.5)), spawn("hen", 1, at(30, 30))},
		Kit:     []assets.Spawn{spawn("bag", 1, east, spawn("marble", 10, east))},
	}
	serve(t, terrain, func(r *rig) {
		ann, bob, far := r.joinAt("Ann", east), r.joinAt("Bob", east), r.joinAt("Cy", at(9, 5))
		r.joinAt("Di", west)
		for what, pending := range map[string]client.Pending{
			"a far thing":         ann.Take(r.seen(ann, "gem").Ref),
			"a far chest":         ann.Use(r.seen(ann, "chest").Ref),
			"a far creature":      ann.Rename(r.seen(ann, "hen").Ref, "Pip"),
			"a far player":        ann.Move(item(ann, "marble"), 0, avatar(far)),
			"his marbles":         ann.Take(item(bob, "marble")),
			"dropping his":        ann.Move(item(bob, "marble"), 0, 0),
			"splitting his":       ann.Split(item(bob, "marble"), 1),
			"opening his bag":     ann.Use(item(bob, "bag")),
			"filling his bag":     ann.Move(item(ann, "marble"), 0, item(bob, "bag")),
			"opening him":         ann.Use(avatar(bob)),
			"carrying him":        ann.Take(avatar(bob)),
			"dropping herself":    ann.Move(avatar(ann), 0, 0),
			"naming him":          ann.Rename(avatar(bob), "Pip"),
			"nothing":             ann.Take(0),
			"too many":            ann.Move(item(ann, "marble"), math.MaxUint32, 0),
			"a bag into itself":   ann.Move(item(ann, "bag"), 0, item(ann, "bag")),
			"not a number":        ann.Teleport(at(math.NaN(), 0)),
			"infinity":            ann.Teleport(at(0, math.Inf(-1))),
			"an operator's power": ann.SetBudget(1 << 30),
			"a search":            ann.Search("gem"),
		} {
			if r.outcome(pending) == nil {
				r.Errorf("%s was allowed", what)
			}
		}
		equal(r, "marbles", [2]int{holds(ann, "marble"), holds(bob, "marble")}, [2]int{10, 10})
		equal(r, "rows", len(r.saved(store.Query{})), 12)
	})
}

func TestSourcesGrowBackWhileUnloaded(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, testworld.Terrain{Outside: []assets.Spawn{spawn("bush", 1, there)}}, func(r *rig) {
			ann := r.joinAt("Ann", east)
			r.wait(tick.In(3 * time.Minute)) // Time spent fully grown earns nothing.
			bush := r.seen(ann, "bush").Ref
			r.do(ann.Use(bush))
			r.do(ann.Use(bush))
			r.says(r.outcome(ann.Use(bush)), "nothing on it")
			equal(r, "look", r.seen(ann, "bush").Look, 1)
			equal(r, "the yield's RefNum", item(ann, "gem").Kind(), ref.Made)

			for _, trip := range []struct {
				away time.Duration
				look int
			}{{10 * time.Second, 1}, {60 * time.Second, 0}} {
				r.teleport(ann, at(3000, 3000))
				r.wait(tick.In(trip.away))
				equal(r, "cells", r.server().Status().CellsLoaded, 9)
				r.teleport(ann, east)
				equal(r, "look on return", r.seen(ann, "bush").Look, trip.look)
			}
			r.do(ann.Use(bush))
			r.says(r.outcome(ann.Use(bush)), "nothing on it")
			equal(r, "gems", holds(ann, "gem"), 3)
		})
	})
}

func TestHarvestIntoAFullInventoryCostsNothing(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		terrain := testworld.Terrain{Outside: []assets.Spawn{spawn("bush", 1, there)}}
		for range 8 {
			terrain.Kit = append(terrain.Kit, assets.Spawn{Record: "sword"})
		}
		serve(t, terrain, func(r *rig) {
			ann := r.joinAt("Ann", east)
			bush := r.seen(ann, "bush").Ref
			r.says(r.outcome(ann.Use(bush)), "no room")
			r.do(ann.Move(item(ann, "sword"), 0, 0))
			r.do(ann.Use(bush))
			r.do(ann.Use(bush))
			equal(r, "gems", holds(ann, "gem"), 2)
		})
	})
}

func TestDoorsLeadToANamedInteriorAndBack(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		room := grid.Spot{Space: testworld.Room(), Pos: grid.TileCentre(4, 4)}
		terrain := testworld.Terrain{
			Outside: []assets.Spawn{{Record: "door", Pos: there.Pos, To: room}},
			Inside:  []assets.Spawn{{Record: "door", Pos: room.Pos, To: east}},
		}
		serve(t, terrain, func(r *rig) {
			ann := r.joinAt("Ann", east)
			r.do(ann.Use(r.seen(ann, "door").Ref))
			equal(r, "space", ann.Status().SpaceName, "The Room")
			equal(r, "cells", ann.Cells(), 1)
			r.do(ann.Use(r.seen(ann, "door").Ref))
			equal(r, "spot", ann.Avatar().Spot, east)
		})
	})
}

func TestNothingIsConfirmedWhileWritesFailAndPlayResumes(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{spawn("gem", 5, east)}}, func(r *rig) {
		ann := r.join("Ann")
		r.disk.Full.Store(true)
		first := ann.Move(item(ann, "gem"), 1, 0)
		r.wait(200)
		equal(r, "answers", len(first), 0)
		equal(r, "notice", ann.Status().Notice, world.ErrCannotSave.Error())
		equal(r, "the log names the cause", strings.Contains(r.log.String(), "the disk is full"), true)
		r.says(r.outcome(ann.Move(item(ann, "gem"), 1, 0)), "cannot be saved")
		bob := r.connect(client.Config{Name: "Bob"})
		r.wait(20)
		equal(r, "what Bob is told", bob.Status().Reason, world.ErrCannotSave.Error())

		r.disk.Full.Store(false)
		r.do(first)
		equal(r, "saved when confirmed", len(r.saved(store.Query{Record: "gem", Within: &store.Bounds{Rect: east.Pos.BoundsRect(99, 99)}})) >= 2, true)
		r.until("Bob is in and the notice has gone", func() bool { return bob.Status().Phase == client.Playing && ann.Status().Notice == "" })
		r.do(ann.Move(item(ann, "gem"), 1, 0))
	})
}

func TestAddingAndRemovingThroughTheServerLeavesTheSaveFlat(t *testing.T) {
	rounds := 2_000
	if os.Getenv("FARFIELD_FULL_TESTS") != "" {
		rounds = 100_000
	}
	serve(t, testworld.Terrain{Kit: []assets.Spawn{spawn("marble", 100, east), {Record: "bag"}}}, func(r *rig) {
		ann := r.joinWith(client.Config{Name: "Ann", Dial: r.server().DialSolo})
		marbles, bag := item(ann, "marble"), item(ann, "bag")
		churn := func(rounds int) (size int64) {
			for range rounds {
				r.ok(r.outcome(ann.Move(marbles, 1, bag)))
				r.ok(r.outcome(ann.Take(ref.Num(ann.Inventory()[2].Ref))))
			}
			files, _ := filepath.Glob(filepath.Join(r.config.Data, "world.db*"))
			for _, file := range files {
				info, err := os.Stat(file)
				r.ok(err)
				size += info.Size()
			}
			return size
		}
		// By now the write-ahead log has reached its working size.
		warm := churn(500)
		if end := churn(rounds); end > warm+64<<10 {
			r.Errorf("the save grew from %d to %d bytes", warm, end)
		}
		equal(r, "rows", len(r.saved(store.Query{})), 3)
	}, func(c *server.Config) { c.Flat = true })
}
