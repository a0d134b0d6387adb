package server_test

import (
	"iter"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

func admitVisitors(c *server.Config) { c.Guests = true }

func TestAPlayersRefusalsHaltNothing(t *testing.T) {
	serve(t, scriptedGround(besideStart, `function on.use(player) assert(take(player, "coin")) say("paid") end`, "coin"), func(r *rig) {
		poor, rich := r.joinSeeing("Ada"), r.joinSeeing("Bo")
		r.reply(poor, "thing")
		for range 8 {
			r.says(r.outcome(poor.Use(r.seen(poor, "thing").Ref)), "does not have that")
		}
		r.reply(rich, "thing")
		equal(r, "coins", holds(rich, "coin"), 0)
	})
}

func TestARunawayIsHaltedForAMinute(t *testing.T) {
	serve(t, scriptedGround(besideStart, `function on.load() say("ready") end function on.use() while true do end end`), func(r *rig) {
		c := r.joinSeeing("Ada")
		thing := r.seen(c, "thing").Ref
		for range 5 {
			r.says(r.outcome(c.Use(thing)), "steps")
		}
		r.wait(58 * tick.PerSecond)
		r.says(r.outcome(c.Use(thing)), "stopped working")
		before := len(spoken(c))
		r.wait(3 * tick.PerSecond)
		equal(r, "speech", strings.Join(spoken(c)[before:], "|"), "ready")
		r.says(r.outcome(c.Use(thing)), "steps")
	})
}

func TestAMannequinsCopiesChangeNothing(t *testing.T) {
	terrain := scriptedKit(`function on.attach()
		if state.done then return end
		state.done = true
		local here, player = describe(self), find(9, "player")[1]
		spawn("coin", here.x, here.y + 1)
		if player then
			local pebble = find(9, "pebble")[1]
			say(tostring(give(player, "gem") or take(player, "sword") or move(pebble, 1, 1) or delete(pebble) or stop(self)))
		end
	end`, "sword")
	terrain.Outside = []assets.Spawn{spawn("mannequin", 1, at(4, 4)), spawn("pebble", 1, at(6, 6))}
	serve(t, terrain, func(r *rig) {
		c := r.joinAt("Ada", at(5.5, 4.5))
		r.do(c.Attach(item(c, "thing"), "", false))
		for range 3 {
			equal(r, "anything allowed", r.reply(c, "mannequin"), "false")
		}
		equal(r, "coins", r.savedCount("coin"), 1)
	})
}

func TestAVisitorLeavesNoTraceInAScript(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, scriptedGround(east, `function on.use(player)
				local mine = player_state(player)
				state.n, mine.n = (state.n or 0) + 1, (mine.n or 0) + 1
				after(1) light(3) look(1) sound("chime") offer(player, "Again?", {"Yes"}) say(state.n .. mine.n)
			end
			function on.timer() spawn("bread", 4, 5) end`), func(r *rig) {
			c := r.joinWith(client.Config{Name: "Guest", Guest: true})
			r.teleport(c, there)
			for range 2 {
				equal(r, "speech", r.reply(c, "thing"), "11")
			}
			equal(r, "sounds", len(c.TakeSounds()), 2)
			equal(r, "question", c.Choices().GetQuestion(), "Again?")
			r.wait(10 * tick.PerSecond)
			equal(r, "look", r.seen(c, "thing").Look, 0)
			equal(r, "light", r.guiseSeen(c, r.seen(c, "thing").Ref).Light, nil)
			equal(r, "rows", r.sql("select count(*) from instances"), 0)
		}, admitVisitors)
	})
}

func TestAPlayersStateIsSavedWithThemAndPaysOutOnce(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, scriptedGround(east, `function on.use(player)
			local mine = player_state(player)
			if not mine.welcomed then mine.welcomed = give(player, "coin") and spawn("gem", 4, 5) end
		end`), func(r *rig) {
			for range 2 {
				c := r.joinAt("Ada", there)
				for range 8 {
					c.Use(r.seen(c, "thing").Ref)
					r.wait(1)
					equal(r, "saved states less coins", r.sql(`select (select count(*) from instances where record = 'coin')
						- (select count(*) from instances where record = 'player' and cast(state as text) like '%welcomed%')`), 0)
				}
				r.wait(10)
				equal(r, "coins", holds(c, "coin"), 1)
				equal(r, "gems", r.savedCount("gem"), 1)
				equal(r, "states in the thing's row", r.savedWith("thing", "welcomed"), 0)
				c.Close()
				r.restart()
			}
		})
	})
}

func TestACharacterThatIsFullOfStatesHoldsNobodyElseUp(t *testing.T) {
	serve(t, scriptedGround(besideStart, `function on.use(player) player_state(player).met = give(player, "gem") end`), func(r *rig) {
		full, other := r.joinSeeing("Ada"), r.joinSeeing("Bo")
		thing, num := r.seen(full, "thing").Ref, avatar(full)
		r.ok(r.server().Do(func(w *world.World) {
			states := map[ref.Num]string{}
			for i := range ref.Num(64) {
				states[1<<40+i] = strings.Repeat("x", 1024-48)
			}
			w.Region(besideStart.Cell().Region()).Instance(num).Get(components.Avatar).PlayerStates = states
		}))
		r.says(r.outcome(full.Use(thing)), "nothing more can be remembered")
		r.do(other.Use(thing))
		equal(r, "gems", r.savedCount("gem"), 1)
	})
}

func TestATimerThatATouchSetsOutlastsARestart(t *testing.T) {
	serve(t, scriptedGround(at(2, 2), `function on.touch() after(30) end function on.timer() say("boom") end`), func(r *rig) {
		c := r.joinAt("Ada", at(2.5, 2.5))
		r.teleport(c, at(6.5, 6.5))
		c.Close()
		r.restart()
		c = r.joinSeeing("Ada")
		r.wait(30 * tick.PerSecond)
		equal(r, "speech", strings.Join(spoken(c), "|"), "boom")
	})
}

// cellar is a terrain that also has an empty authored interior.
type cellar struct{ testworld.Terrain }

func (cellar) Maps() []string { return []string{"Cellar"} }

func (cellar) Objects(name string) (grid.Space, iter.Seq2[assets.Spawn, error]) {
	return grid.Named(name), func(func(assets.Spawn, error) bool) {}
}

func (c cellar) Space(space grid.Space) (assets.Space, bool) {
	if space == grid.Named("Cellar") {
		return assets.Space{Name: "Cellar", Bounds: grid.Cell{Space: space}.Around(0)}, true
	}
	return c.Terrain.Space(space)
}

func TestAScriptTeleportsToAndLocatesInAnAuthoredSpace(t *testing.T) {
	terrain := scriptedKit(`function on.use(player)
		local here = locate(self)
		say(here.space .. " " .. tostring(here.outside_x))
		teleport(player, 4.5, 4.5, "map:Cellar")
	end`, "compass")
	terrain.Outside = []assets.Spawn{spawn("statue", 1, besideStart)}
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.do(c.Attach(item(c, "compass"), "", false))
		r.reply(c, "compass")
		r.do(c.Choose(0))
		equal(r, "outdoors", r.reply(c, "thing"), "exterior 16.5")
		r.until("in the cellar", func() bool { return r.truth(c).Space == grid.Named("Cellar") })
		r.hudBecomes(c, "statue|Somewhere else")
		equal(r, "indoors", r.reply(c, "thing"), "map:Cellar nil")
	}, func(c *server.Config) {
		c.Content.Generators = []func(int64) assets.Generator{func(int64) assets.Generator { return cellar{terrain} }}
	})
}

func TestTheLanternBurnsOilHoweverBrieflyItIsLit(t *testing.T) {
	serve(t, demoWith("lantern"), func(r *rig) {
		c := r.joinSeeing("Ada")
		lantern := item(c, "lantern")
		r.do(c.Attach(lantern, "", false))
		for range 10 {
			r.do(c.Use(lantern))
			r.wait(3 * tick.PerSecond)
			r.do(c.Use(lantern))
		}
		equal(r, "lanterns with 550 left", r.savedWith("lantern", "=550,"), 1)
	})
}

func TestWhatAThingTellsComesFromIt(t *testing.T) {
	terrain := demoWith("compass")
	terrain.Outside = []assets.Spawn{spawn("trunk", 1, besideStart)}
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.do(c.Attach(item(c, "compass"), "", false))
		r.until("the HUD shows", func() bool { return len(c.Huds()) == 1 })
		r.reply(c, "trunk")
		equal(r, "speaker", ref.Num(c.Speeches()[0].Ref), r.seen(c, "trunk").Ref)
	})
}
