package server_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

var elsewhere = at(5000.5, 5000.5)

func TestAScriptIsToldOfEachMoveOnceAndSavedWithIt(t *testing.T) {
	bothSides(t, func(t *testing.T, there grid.Spot) {
		serve(t, scriptedKit(diary), func(r *rig) {
			c := r.joinAt("Ada", there)
			thing := item(c, "thing")
			r.do(c.Attach(thing, "head", false))
			equal(r, "saved with the attach", r.savedWith("thing", "load attach:head "), 1)
			r.do(c.Attach(thing, "hud-top", false))
			r.do(c.Detach(thing, false))
			equal(r, "saved with the detach", r.savedWith("thing", "attach:hud-top detach "), 1)
			equal(r, "diary", r.reply(c, "thing"), "load attach:head detach attach:hud-top detach ")

			r.do(c.Attach(thing, "back", false))
			r.teleport(c, at(0.5, 5.5))
			r.walkFor(c, -1, motion.WalkSpeed, 1)
			r.do(c.Detach(thing, true))
			equal(r, "dropped over the border", r.seen(c, "thing").Pos.X < 0, true)
			equal(r, "saved with the drop", r.savedWith("thing", "crossing detach "), 1)
			r.do(c.Attach(thing, "", false))
			equal(r, "diary", r.reply(c, "thing"), "attach:back crossing detach attach:back ")
		})
	})
}

func TestWhatIsDisplacedIsDetachedAndARefusalTellsNoScript(t *testing.T) {
	serve(t, scriptedKit(diary, "sword"), func(r *rig) {
		c := r.join("Ada")
		r.says(r.outcome(c.Attach(item(c, "thing"), "tail", false)), "no attachment point")
		r.do(c.Attach(item(c, "thing"), "", false))
		r.do(c.Attach(item(c, "sword"), "", false))
		equal(r, "diary", r.reply(c, "thing"), "load attach:left-hand detach ")
	})
}

func TestLoginLoadsAndAttachesOnceAndTravelGivesOnlyCrossing(t *testing.T) {
	serve(t, scriptedKit(diary), func(r *rig) {
		c := r.joinAt("Ada", west)
		r.do(c.Attach(item(c, "thing"), "head", false))
		r.reply(c, "thing")
		r.walkFor(c, 1, motion.WalkSpeed, 10)
		r.teleport(c, elsewhere)
		equal(r, "after travel", r.reply(c, "thing"), "crossing crossing ")
		c.Close()
		r.wait(5)
		equal(r, "saved with the logout", r.savedWith("thing", "detach "), 1)
		c = r.joinSeeing("Ada")
		equal(r, "after a logout", r.reply(c, "thing"), "detach load attach:head ")
		r.restart()
		r.until("logged in again", func() bool { return c.Status().Logins == 2 && c.Status().Phase == client.Playing })
		equal(r, "after a shutdown", r.reply(c, "thing"), "detach load attach:head ")
	})
}

func TestASecondLoginGetsTheHudsAndGrantsAndNoScriptStartsAgain(t *testing.T) {
	serve(t, scriptedKit(diary, "step-counter", "skates", "spyglass"), func(r *rig) {
		first := r.join("Ada")
		for _, id := range []string{"step-counter", "skates", "spyglass", "thing"} {
			r.do(first.Attach(item(first, id), "", true))
		}
		r.do(first.Grant(item(first, "skates"), protocol.Power_POWER_CONTROLS, true))
		second := r.joinSeeing("Ada")
		equal(r, "HUD", r.hudText(second), "Steps: 0")
		equal(r, "speed", second.Grants().GetControls().GetSpeed(), 13)
		equal(r, "open asks", len(second.Asks()), 1)
		equal(r, "diary", r.reply(second, "thing"), "load attach:left-hand ")
	})
}

func TestOthersNeitherReceiveNorHearAHud(t *testing.T) {
	serve(t, scriptedKit(`function on.attach() every(0) end
		function on.timer() hud {{text = now()}, {bar = 0.5}, {sprite = "gem"}} say("tick") end`), func(r *rig) {
		c, other := r.join("Ada"), r.join("Bo")
		r.do(c.Attach(item(c, "thing"), "hud-top", false))
		equal(r, "elements", len(c.Huds()[0].Elements), 3)
		equal(r, "heard by another", len(spoken(other)), 0)
		r.do(c.Move(item(c, "thing"), 0, avatar(other)))
		equal(r, "stray HUDs", c.Status().StrayHuds+other.Status().StrayHuds, 0)
	})
}

func TestAnUnchangedScriptIsNotRewrittenButStoppingIsAChange(t *testing.T) {
	serve(t, scriptedKit(`function on.attach() every(0.1) end
		function on.timer() state.same = {1, b = 2, a = 3} end
		function on.use() stop(self) end`), func(r *rig) {
		c := r.join("Ada")
		r.do(c.Attach(item(c, "thing"), "", false))
		r.wait(20 * tick.PerSecond)
		batches := func() (n store.Seq) {
			r.ok(r.server().Do(func(w *world.World) { n = w.Store().Submitted() }))
			return n
		}
		before := batches()
		r.wait(20 * tick.PerSecond)
		equal(r, "batches while idle", batches(), before)
		r.do(c.Use(item(c, "thing")))
		equal(r, "saved as stopped", r.savedWith("thing", `"stopped":true`), 1)
		r.says(r.outcome(c.Use(item(c, "thing"))), "stopped working")
	})
}

func TestIdleStateIsSavedWithinFiveSeconds(t *testing.T) {
	serve(t, scriptedGround(besideStart, `function on.load() every(10) end
		function on.timer() state.n = (state.n or 0) + 1 say(state.n) end`), func(r *rig) {
		c := r.joinSeeing("Ada")
		equal(r, "rows for a timer alone", r.savedWith("thing", ""), 0)
		for _, n := range []string{"1", "2"} {
			r.until("counted", func() bool { return lastSpeech(c) == n })
			r.wait(5 * tick.PerSecond)
			equal(r, "saved count "+n, r.savedWith("thing", "="+n+","), 1)
		}
	})
}

func TestTheScriptsOfNPCsAndVisitorsRunButAreNotSaved(t *testing.T) {
	terrain := scriptedKit(`function on.attach(wearer) state.worn = wearer after(0.1) say("hello") end
		function on.timer() say("on " .. describe(state.worn).name) end
		function on.use(player)
			local here = describe(self)
			tell(player, select(2, give(player, "gem")) .. tostring(spawn("gem", here.x, here.y)))
		end`)
	terrain.Files["records/guard.toml"] = `outfit = ["shape", "skin", "eyes", "hair-short", "thing"]`
	terrain.Files["records/player.toml"] = "capacity = 8\noutfit = ['shape', 'skin', 'eyes', 'hair-short', 'thing']"
	terrain.Outside = []assets.Spawn{spawn("guard", 1, at(20.5, 16.5)), spawn("trunk", 1, besideStart)}
	serve(t, terrain, func(r *rig) {
		c := r.joinWith(client.Config{Name: "Guest", Guest: true})
		r.wait(5)
		said := strings.Join(spoken(c), "|")
		equal(r, "both spoke in "+said, strings.HasPrefix(said, "hello") && strings.Contains(said, "on guard") && strings.Contains(said, "on Guest"), true)
		equal(r, "from its own script", r.reply(c, "thing"), world.ErrVisitor.Error()+"false")
		equal(r, "from the trunk", r.reply(c, "trunk"), "The rest must wait: "+world.ErrVisitor.Error()+".")
		c.Close()
		r.restart()
		equal(r, "rows", r.sql("select count(*) from instances"), 0)
	}, func(c *server.Config) { c.Guests = true })
}

func TestAScriptThatFailsOnLoadLeavesOneInstance(t *testing.T) {
	serve(t, scriptedKit(`function on.load() error("always") end`), func(r *rig) {
		c := r.join("Ada")
		thing := item(c, "thing")
		r.do(c.Move(thing, 0, 0))
		for range 3 {
			c.Close()
			r.restart()
			c = r.joinSeeing("Ada")
			equal(r, "in memory", r.seen(c, "thing").Ref, thing)
			equal(r, "in the save", len(r.saved(store.Query{Record: "thing"})), 1)
		}
		equal(r, "reports", r.logged("scripts/thing.lua:1: always"), 4)
	})
}

// leaveAndReturn unloads the cells around the start, and loads them again.
func (r *rig) leaveAndReturn(c *client.Client) {
	r.Helper()
	r.teleport(c, elsewhere)
	r.until("the start has unloaded", func() (gone bool) {
		r.ok(r.server().Do(func(w *world.World) { gone = w.Cell(besideStart.Cell()) == nil }))
		return gone
	})
	r.teleport(c, at(16.5, 16.5))
}

func TestAScriptLoadsOnlyOnceItsCellIsWhole(t *testing.T) {
	serve(t, scriptedGround(besideStart, `function on.load()
			local here = describe(self)
			if #find(2, "statue") == 0 then spawn("statue", here.x, here.y + 1) end
		end`), func(r *rig) {
		c := r.joinSeeing("Ada")
		display := r.seen(c, "statue").Ref
		for range 20 {
			r.leaveAndReturn(c)
			equal(r, "the display", r.seen(c, "statue").Ref, display)
		}
		equal(r, "saved displays", len(r.saved(store.Query{Record: "statue"})), 1)
	})
}

func TestUnloadingRunsNoHandler(t *testing.T) {
	terrain := demoWith()
	addScript(&terrain, "beast", "speed = 0.1", `local function die()
			local here = describe(self)
			spawn("gem", here.x, here.y)
			delete(self)
		end
		on.use, on.detach, on.crossing, on.timer = die, die, die, die`)
	for range 4 {
		terrain.Outside = append(terrain.Outside, spawn("beast", 1, besideStart))
	}
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		r.leaveAndReturn(c)
		equal(r, "creatures", len(sees(c, "beast")), 4)
		equal(r, "loot", len(sees(c, "gem"))+len(r.saved(store.Query{Record: "gem"})), 0)
		r.do(c.Use(sees(c, "beast")[0].Ref))
		equal(r, "creatures and loot after a death", fmt.Sprint(len(sees(c, "beast")), len(sees(c, "gem"))), "3 1")
	})
}

// everyTick counts its timer against the clock, and says how far they are apart.
const everyTick = `
function on.attach() state.began, state.fired = now(), 0 every(0.05) end
function on.timer() assert(wearer()) state.fired = state.fired + 1 end
function on.use(player) tell(player, math.floor((now() - state.began) * 20 + 0.5) - state.fired) end`

func TestTimersNeitherSkipNorRepeatWhileTheWearerOutrunsLoadingOrTeleports(t *testing.T) {
	serve(t, scriptedKit(everyTick, "thing", "thing"), func(r *rig) {
		c := r.joinAt("Ada", at(-160, 5.5))
		var things []*protocol.Attach_Item
		for _, i := range c.Inventory() {
			if i.Record == "thing" {
				things = append(things, &protocol.Attach_Item{Ref: i.Ref, Point: []string{"head", "head", "back"}[len(things)]})
			}
		}
		r.do(c.AttachAll(true, things...))
		c.Steer(heading(1, 0, motion.FlySpeed))
		r.until("ten cells are behind", func() bool { return r.truth(c).Pos.X > 160 })
		for i := range 5 {
			r.teleport(c, at(float64(i+1)*1000, 5.5))
		}
		equal(r, "points", points(c), "thing@back thing@head thing@head")
		for _, thing := range things {
			r.do(c.Use(ref.Num(thing.Ref)))
			// A use comes before the timers of its own tick.
			equal(r, "ticks without a timer", lastSpeech(c), "1")
		}
		for _, match := range r.saved(store.Query{Record: "thing"}) {
			equal(r, "saved holder", match.Holder, avatar(c))
		}
		equal(r, "rows", r.savedWith("thing", ""), 3)
	})
}

func TestStateTravelsThereAndBack(t *testing.T) {
	serve(t, scriptedKit(`function on.load() state.loads = (state.loads or 0) + 1 end
		function on.use(player) state.n = (state.n or 0) + 1 say(state.n .. " after " .. state.loads) end`), func(r *rig) {
		c := r.join("Ada")
		r.do(c.Attach(item(c, "thing"), "", false))
		for range 7 {
			r.reply(c, "thing")
		}
		r.teleport(c, elsewhere)
		equal(r, "there", r.reply(c, "thing"), "8 after 1")
		r.teleport(c, besideStart)
		equal(r, "back", r.reply(c, "thing"), "9 after 1")
	})
}

func TestATimerResumesOnceHoweverItsInstanceArrives(t *testing.T) {
	serve(t, scriptedKit(`function on.load() every(0.5) end function on.timer() say(now() * 20) end`), func(r *rig) {
		c := r.join("Ada")
		steady := func(how string) {
			r.wait(100)
			var fired []int
			for _, line := range spoken(c) {
				n, _ := strconv.ParseFloat(line, 64)
				if fired = append(fired, int(n+0.5)); len(fired) > 1 && fired[len(fired)-1]-fired[len(fired)-2] < 9 {
					r.Fatalf("after %s it fired in ticks %v", how, fired)
				}
			}
			equal(r, "ticks for ten firings after "+how, fired[len(fired)-1]-fired[len(fired)-10], 90)
		}
		r.do(c.Attach(item(c, "thing"), "", false))
		c.Close()
		r.wait(203)
		c = r.joinWith(client.Config{Name: "Ada", Dial: r.lagging(5*tick.Length, 0)})
		steady("login")
		r.teleport(c, elsewhere)
		steady("a teleport")
		r.teleport(c, besideStart)
		steady("returning")
		r.do(c.Detach(item(c, "thing"), true))
		r.teleport(c, elsewhere)
		r.wait(100)
		r.teleport(c, besideStart)
		steady("waking")
	}, func(c *server.Config) { c.Settings.IdleLife = time.Minute })
}
