package server_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const warded = "somebody else's"

// plotAt is the demo with a plot, whose western column of tiles is at x.
func plotAt(x float64, kit ...string) testworld.Terrain {
	terrain := demoWith(kit...)
	terrain.Outside = []assets.Spawn{spawn("plot", 1, at(x+5.5, 16.5))}
	return terrain
}

func (r *rig) claimPlot(x float64) *client.Client {
	r.Helper()
	c := r.joinAt("Ada", at(x+4.5, 16.5))
	r.talk(c, "plot", "Claim")
	return c
}

func TestAWardTurnsStrangersAwayOnEveryPath(t *testing.T) {
	for name, x := range map[string]float64{"in one region": 64, "over a border": testworld.Border} {
		t.Run(name, func(t *testing.T) {
			terrain := plotAt(x, "oak-chest", "stool", "top-hat", "lantern", "apple", "pebble", "wand", "chute")
			terrain.Outside = append(terrain.Outside, spawn("cart", 1, at(x+0.5, 15.5)), spawn("berry-bush", 1, at(x+1.5, 15.5)))
			addScript(&terrain, "wand", "portable = true", `function on.use(player) assert(delete(find(4, "top-hat")[1])) end`)
			addScript(&terrain, "chute", "portable = true", `function on.use() local here = describe(self) assert(move(find(1, "pebble")[1], here.x + 2, here.y)) end`)
			serve(t, terrain, func(r *rig) {
				ada, tile := r.claimPlot(x), int(x)
				r.teleport(ada, at(x+2.1, 17.5))
				for record, y := range map[string]int{"oak-chest": 17, "stool": 16, "top-hat": 18, "lantern": 18} {
					r.do(ada.SetOut(item(ada, record), tile, y))
				}
				chest, apple := r.seen(ada, "oak-chest").Ref, item(ada, "apple")
				r.do(ada.Use(chest))
				r.do(ada.Move(apple, 0, chest))
				ada.Close()
				r.restart()

				bo := r.joinBaking("Bo")
				r.teleport(bo, at(x-0.5, 16.5))
				r.do(bo.Move(item(bo, "pebble"), 0, 0))
				thing := func(record string) ref.Num { return r.seen(bo, record).Ref }
				for what, try := range map[string]func() client.Pending{
					"take":       func() client.Pending { return bo.Take(thing("top-hat")) },
					"take chest": func() client.Pending { return bo.Take(chest) },
					"shift":      func() client.Pending { return bo.SetOut(thing("stool"), tile-1, 17) },
					"attach":     func() client.Pending { return bo.Attach(thing("top-hat"), "", false) },
					"open":       func() client.Pending { return bo.Use(chest) },
					"use":        func() client.Pending { return bo.Use(thing("lantern")) },
					"harvest":    func() client.Pending { return bo.Use(thing("berry-bush")) },
					"sit":        func() client.Pending { return bo.Sit(thing("stool")) },
					"ride":       func() client.Pending { return bo.Sit(thing("cart")) },
					"put down":   func() client.Pending { return bo.SetOut(item(bo, "apple"), tile+1, 16) },
					"by script":  func() client.Pending { return bo.Use(item(bo, "chute")) },
				} {
					if err := r.outcome(try()); err == nil || !strings.Contains(err.Error(), warded) {
						t.Errorf("%s: got %v", what, err)
					}
				}
				equal(r, "a wand works", r.outcome(bo.Use(item(bo, "wand"))) == nil, false)
				equal(r, "took by guessing", r.outcome(bo.Take(apple)) == nil, false)
				equal(r, "the client foresees it", bo.MaySetOut(assets.Placeholder("apple"), tile+1, 16, bo.Wards(nil, bo.Things(nil))), false)

				ada = r.joinAt("Ada", at(x+4.5, 16.5))
				r.talk(ada, "plot", "Welcome a guest", "Bo")
				r.do(bo.Take(thing("top-hat")))
				r.do(bo.Use(chest))
				equal(r, "a guest sees inside", len(bo.Opened().GetItems()), 1)
				r.pick(ada, "Stop welcoming Bo")
				r.says(r.outcome(bo.Take(apple)), warded)
				r.says(r.outcome(bo.Move(item(bo, "lantern"), 0, chest)), warded)
				r.pick(ada, "Give up", "Give it up")
				r.do(bo.Take(apple))
			})
		})
	}
}

func TestAWardHoldsWhileItsScriptIsStoppedAndKeepsLitter(t *testing.T) {
	terrain := plotAt(64, "stick", "switch")
	addScript(&terrain, "switch", "portable = true", `function on.use() assert(stop(find(4, "plot")[1])) end`)
	serve(t, terrain, func(r *rig) {
		ada, bo := r.claimPlot(64), r.joinAt("Bo", at(68.5, 17.5))
		r.do(ada.Move(item(ada, "stick"), 0, 0))
		r.says(r.outcome(bo.Use(item(bo, "switch"))), warded)
		r.do(ada.Use(item(ada, "switch")))
		r.wait(100)
		r.says(r.outcome(bo.Take(r.seen(bo, "stick").Ref)), warded)
	}, func(c *server.Config) { c.Settings.LitterLife, c.Settings.CellSweep = time.Second, time.Second })
}

func TestAStrangersCartStopsAtAWard(t *testing.T) {
	terrain := plotAt(64)
	terrain.Outside = append(terrain.Outside, spawn("cart", 1, at(61.5, 14.5)))
	serve(t, terrain, func(r *rig) {
		r.claimPlot(64)
		bo := r.joinAt("Bo", at(61.5, 15.5))
		r.do(bo.Sit(r.seen(bo, "cart").Ref))
		r.walkFor(bo, 1, motion.WalkSpeed, 60)
		equal(r, "the rider walks on", r.truth(bo).Pos.X > 70, true)
		equal(r, "seat", r.guiseSeen(bo, avatar(bo)).Seat, 0)
		x := r.seen(bo, "cart").Pos.X
		equal(r, "the cart is at the edge", x > 63 && x < 64, true)
	})
}

func TestAPlayerHasOnePlotAtFirst(t *testing.T) {
	playGame(t, nil, func(r *rig) {
		c := r.claimPlot(35)
		r.teleport(c, at(55.5, 16.5))
		r.talk(c, "plot")
		r.has("answer", lastSpeech(c), "as many plots as your rank allows")
		r.teleport(c, ashby)
		r.talk(c, "signpost", "Your plot")
		r.until("on the plot", func() bool { return r.truth(c) == at(40.5, 17.5) })
		r.wait(10)
		r.talk(c, "plot", "Give up", "Give it up")
		r.teleport(c, at(55.5, 16.5))
		r.talk(c, "plot", "Claim")
	})
}

func TestSolidThingsBlockNoDoorRoadOrPlayer(t *testing.T) {
	terrain := plotAt(64, "table", "crate")
	terrain.Outside = append(terrain.Outside, assets.Spawn{Record: "door", Pos: at(16.5, 14.5).Pos})
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.says(r.outcome(c.SetOut(item(c, "table"), 18, 16)), "ground of your own")
		r.says(r.outcome(c.Move(item(c, "table"), 0, 0)), "ground of your own")
		r.do(c.Attach(item(c, "table"), "", false))
		r.says(r.outcome(c.Detach(item(c, "table"), true)), "ground of your own")
		r.says(r.outcome(c.SetOut(item(c, "crate"), 16, 15)), "block a door")
		r.says(r.outcome(c.SetOut(item(c, "crate"), 16, 16)), "in the way")
		r.says(r.outcome(c.SetOut(item(c, "crate"), 26, 16)), "out of reach")
		r.says(r.outcome(c.SetOut(item(c, "crate"), -1<<31, 1<<31-1)), "out of reach")
	})
}

func TestNoOrderOfFencePostsEnclosesAnyGround(t *testing.T) {
	terrain := plotAt(64)
	terrain.Kit = []assets.Spawn{{Record: "fence-post", Count: 99}}
	serve(t, terrain, func(r *rig) {
		c, dice := r.claimPlot(64), rand.New(rand.NewPCG(8, 8))
		r.teleport(c, at(66.5, 13.5))
		for range 100 {
			_ = r.outcome(c.SetOut(item(c, "fence-post"), 64+dice.IntN(5), 11+dice.IntN(5)))
		}
		r.wait(5)
		equal(r, "set out a good many", len(sees(c, "fence-post")) > 10, true)
		around := grid.Square{MinX: 63, MinY: 10, MaxX: 69, MaxY: 16}
		reached := map[[2]int]bool{}
		var flood func(x, y int)
		flood = func(x, y int) {
			if around.Has(x, y) && c.Free(x, y) && !reached[[2]int{x, y}] {
				reached[[2]int{x, y}] = true
				flood(x+1, y)
				flood(x-1, y)
				flood(x, y+1)
				flood(x, y-1)
			}
		}
		flood(63, 10)
		equal(r, "tiles that can be walked to", len(reached), 7*7-len(sees(c, "fence-post")))
	})
}
