package server_test

import (
	"fmt"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

const pickup = `function on.use(player) if give(player, "coin") then delete(self) end end`

func (r *rig) savedCount(record string) (n int) {
	for _, match := range r.saved(store.Query{Record: record}) {
		n += match.Count
	}
	return n
}

func TestAPickupOverABorderPaysOnceAndIsSavedWhole(t *testing.T) {
	serve(t, scriptedGround(east, pickup), func(r *rig) {
		c, rival := r.joinAt("Ada", west), r.joinAt("Bo", west)
		thing := r.seen(c, "thing").Ref
		c.Use(thing)
		for range 10 {
			rival.Use(thing)
			r.wait(1)
			equal(r, "tombstones less coins", r.sql(fmt.Sprintf(`select (select count(*) from instances where ref = %d and coalesce(record, '') = '')
				- (select count(*) from instances where record = 'coin')`, int64(thing))), 0)
		}
		equal(r, "coins", holds(c, "coin")+holds(rival, "coin"), 1)
		c.Close()
		rival.Close()
		r.restart()
		equal(r, "things", len(sees(r.joinAt("Ada", west), "thing")), 0)
		equal(r, "saved coins", r.savedCount("coin"), 1)
	})
}

func TestAPickupSurvivesAPlayerWhoLogsOut(t *testing.T) {
	for delay := range tick.Tick(4) {
		serve(t, scriptedGround(east, pickup), func(r *rig) {
			c := r.joinAt("Ada", west)
			c.Use(r.seen(c, "thing").Ref)
			r.wait(delay)
			c.Close()
			r.restart()
			equal(r, "things and coins", len(sees(r.joinAt("Ada", west), "thing"))+r.savedCount("coin"), 1)
		})
	}
}

func TestARefusedBargainPutsBackWhatItDeletedAndSpawned(t *testing.T) {
	terrain := scriptedGround(west, `function on.use(player)
		assert(take(player, "sword")) spawn("gem", -3, 5) delete(find(4, "pebble")[1]) delete(self)
	end`, "sword")
	terrain.Outside = append(terrain.Outside, spawn("pebble", 1, at(-2, 5.5)))
	serve(t, terrain, func(r *rig) {
		c := r.joinAt("Ada", east)
		ground := func() string {
			r.wait(5)
			return fmt.Sprint(len(sees(c, "thing")), len(sees(c, "pebble")), len(sees(c, "gem")), r.savedCount("gem"))
		}
		sword, pending := item(c, "sword"), c.Use(r.seen(c, "thing").Ref)
		r.do(c.Move(sword, 0, 0))
		r.says(r.outcome(pending), "does not have that")
		equal(r, "things, pebbles, gems and saved gems", ground(), "1 1 0 0")
		r.do(c.Take(sword))
		r.do(c.Use(r.seen(c, "thing").Ref))
		equal(r, "after the deal", ground(), "0 0 1 1")
		c.Close()
		r.restart()
		c = r.joinAt("Ada", east)
		equal(r, "after a restart", ground(), "0 0 1 1")
	})
}

func TestWhatABorderPreventsFailsTheWholeHandler(t *testing.T) {
	for _, change := range []string{`stop(self)`, `move(self, -3, 5)`, `move(self, 3, 5)`, `spawn("pebble", 3, 5)`, `delete(find(9, "statue")[1])`} {
		terrain := scriptedGround(west, `function on.use(player) state.n = 1 give(player, "gem") `+change+` end`)
		terrain.Outside = append(terrain.Outside, spawn("statue", 1, at(4.5, 5.5)))
		serve(t, terrain, func(r *rig) {
			c := r.joinAt("Ada", east)
			r.says(r.outcome(c.Use(r.seen(c, "thing").Ref)), "over a region's border")
			equal(r, "traces of "+change, holds(c, "gem")+r.savedWith("thing", ""), 0)
		})
	}
}

func TestAParcelNeitherLosesItsContentsNorPaysTwice(t *testing.T) {
	const out, pay, end = `move(contents()[1], here.x - 2, here.y) `, `give(player, "coin") `, `delete(self) `
	for name, test := range map[string]struct {
		x       float64
		full    bool
		body    string
		refusal string
		// want is the parcels and swords on the ground, and the coins.
		want string
	}{
		"plain":               {10, false, out + pay + end, "", "0 1 1"},
		"deleted first":       {10, false, end + pay + out, "", "0 1 1"},
		"full cell":           {10, true, out + pay + end, "could not move", "1 0 0"},
		"filled by itself":    {10, false, out + `assert(spawn("gem", 9, 9)) ` + end, world.ErrCellFull.Error(), "1 0 0"},
		"border":              {1, false, out + end, "", "0 1 0"},
		"border and a gift":   {1, false, out + pay + end, "border", "1 0 0"},
		"border to full cell": {1, true, out + end, world.ErrCellFull.Error(), "1 0 0"},
	} {
		t.Run(name, func(t *testing.T) {
			terrain := demoWith("gem")
			addScript(&terrain, "thing", "capacity = 4", `function on.use(player) local here = describe(self) `+test.body+` end`)
			terrain.Outside = []assets.Spawn{spawn("thing", 1, at(test.x, 5.5), assets.Spawn{Record: "sword"})}
			serve(t, terrain, func(r *rig) {
				c := r.joinAt("Ada", at(test.x-3, 5.5))
				if test.full {
					r.do(c.Move(item(c, "gem"), 0, 0))
				}
				r.teleport(c, at(test.x+1, 5.5))
				if err := r.outcome(c.Use(r.seen(c, "thing").Ref)); test.refusal == "" {
					r.ok(err)
				} else {
					r.says(err, test.refusal)
				}
				for range 2 {
					r.wait(5)
					equal(r, "parcels, swords and coins", fmt.Sprint(len(sees(c, "thing")), len(sees(c, "sword")), holds(c, "coin")), test.want)
					r.ok(r.server().Do(func(w *world.World) {
						if parcel := sees(c, "thing"); len(parcel) > 0 && len(w.Region(grid.Region{}).Instance(parcel[0].Ref).Contents()) != 1 {
							r.Error("the parcel has lost its sword")
						}
					}))
					c.Close()
					r.restart()
					c = r.joinSeeing("Ada")
				}
			}, func(c *server.Config) { c.Settings.CellCapacity = 1 })
		})
	}
}

func TestAThingThatMovesItselfOverABorderKeepsItsStateOnlyIfItArrives(t *testing.T) {
	serve(t, scriptedGround(east, `function on.use() state.n = (state.n or 0) + 1 move(self, -1, 5.5) say(state.n) end`, "gem"), func(r *rig) {
		c := r.joinAt("Ada", west)
		gem := item(c, "gem")
		r.do(c.Move(gem, 0, 0))
		r.says(r.outcome(c.Use(r.seen(c, "thing").Ref)), world.ErrCellFull.Error())
		r.do(c.Take(gem))
		equal(r, "moves", r.reply(c, "thing"), "1")
		equal(r, "place", r.seen(c, "thing").Pos, at(-1, 5.5).Pos)
		equal(r, "saved", r.savedWith("thing", "=1,"), 1)
	}, func(c *server.Config) { c.Settings.CellCapacity = 1 })
}

func TestAThingCannotBeBothTakenAndMovedOut(t *testing.T) {
	terrain := demoWith("thing", "sword")
	addScript(&terrain, "thing", "portable = true\ncapacity = 1", `function on.use(player) take(player, "sword") move(contents()[1], 17, 17) end`)
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.do(c.Move(item(c, "sword"), 0, item(c, "thing")))
		r.says(r.outcome(c.Use(item(c, "thing"))), "do only one")
		equal(r, "swords", r.savedCount("sword"), 1)
	})
}
