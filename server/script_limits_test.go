package server_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestAFailedHandlerIsReportedAndLeavesNoTrace(t *testing.T) {
	for fault, want := range map[string]string{
		`while true do end`:                          "more than 100000 steps",
		`local function f() return f() + 1 end f()`:  "stack overflow",
		`error("oh dear")`:                           "oh dear",
		`local s = "x" while true do s = s .. s end`: "at most 4096 bytes",
		`local t while true do t = {t} end`:          "memory|steps",
		`while true do say("again") end`:             "steps",
		`for i = 1, 9 do after(1, i) end`:            "8 timers",
		`give(player, "unicorn")`:                    "unknown record",
		`teleport(player, 0/0, 0)`:                   "must be a number",
		`controls {speed = 17}`:                      "from 0 to 16",
		`sound("../secret")`:                         "name a file in sounds",
		`offer(player, "?", { {} })`:                 "a text or a record",
	} {
		t.Run(fault, func(t *testing.T) {
			serve(t, scriptedGround(besideStart, `function on.use(player)
					state.n, player_state(player).n = 1, 1
					give(player, "gem") take(player, "sword") spawn("statue", 20, 20) say("hello") light(3) delete(self)
					do `+fault+` end
				end`, "sword"), func(r *rig) {
				c := r.joinSeeing("Ada")
				err := r.outcome(c.Use(r.seen(c, "thing").Ref))
				r.says(err, "scripts/thing.lua:4: ")
				if cause, other, _ := strings.Cut(want, "|"); other == "" || !strings.Contains(err.Error(), other) {
					r.says(err, cause)
				}
				r.wait(10 * tick.PerSecond)
				equal(r, "reports", r.logged("scripts/thing.lua:4: "), 1)
				equal(r, "swords", holds(c, "sword"), 1)
				equal(r, "traces", holds(c, "gem")+len(sees(c, "statue"))+len(spoken(c))+r.savedWith("thing", "")+r.savedWith("statue", ""), 0)
				equal(r, "light", r.guiseSeen(c, r.seen(c, "thing").Ref).Light, nil)
			})
		})
	}
}

func TestAMissingOrFaultyScriptLeavesItsInstanceInert(t *testing.T) {
	terrain := scriptedKit("\nfunction (", "ghost")
	terrain.Files["records/ghost.toml"] = "portable = true\nscript = 'nowhere'"
	serve(t, terrain, func(r *rig) {
		c := r.join("Ada")
		r.do(c.Attach(item(c, "thing"), "", false))
		r.says(r.outcome(c.Use(item(c, "thing"))), "scripts/thing.lua:2: syntax error")
		r.says(r.outcome(c.Use(item(c, "ghost"))), "scripts/nowhere.lua cannot be read")
		equal(r, "reports", r.logged("a script cannot run"), 2)
	})
}

func TestAScriptThatKeepsFailingIsHaltedAndLosesItsPowers(t *testing.T) {
	serve(t, scriptedKit(`function on.attach() ask("camera") end
		function on.grant() every(0) end
		function on.detach() cancel() end
		function on.timer() while true do end end
		function on.use(player) tell(player, "well") end`), func(r *rig) {
		c := r.join("Ada")
		thing := item(c, "thing")
		r.do(c.Attach(thing, "", false))
		r.do(c.Grant(thing, protocol.Power_POWER_CAMERA, true))
		r.wait(20 * tick.PerSecond)
		equal(r, "failures logged", r.logged("a script failed"), 1)
		equal(r, "halts logged", r.logged("is halted"), 1)
		equal(r, "camera", c.Grants().GetCamera(), nil)
		r.says(r.outcome(c.Use(thing)), "stopped working")
		r.do(c.Detach(thing, false))
		equal(r, "once moved", r.reply(c, "thing"), "well")
	})
}

func TestManySlowScriptsTakeTurnsAndTheRegionPlaysOn(t *testing.T) {
	const slow = 20
	terrain := scriptedKit(diary)
	addScript(&terrain, "sloth", "", `function on.load() every(0) end
		function on.timer() for i = 1, 70000 do end say(now() .. " " .. tostring(self)) end`)
	for range slow {
		terrain.Outside = append(terrain.Outside, spawn("sloth", 1, besideStart))
	}
	serve(t, terrain, func(r *rig) {
		c := r.join("Ada")
		r.do(c.Attach(item(c, "thing"), "", false))
		r.do(c.Use(item(c, "thing")))
		equal(r, "a quick script answered", slices.Contains(spoken(c), "load attach:left-hand "), true)
		perTick, speakers := map[string]int{}, map[string]bool{}
		for _, line := range spoken(c) {
			when, who, _ := strings.Cut(line, " ")
			if speakers[who] = true; strings.HasPrefix(who, "@") {
				perTick[when]++
			}
			equal(r, "at most three slow handlers in a tick", perTick[when] <= 3, true)
		}
		equal(r, "all had a turn", len(speakers) >= slow, true)
		c.Close()
		r.wait(5)
		equal(r, "detached at logout", r.savedWith("thing", "detach"), 1)
	})
}

func TestIdleScriptsAndTheirStateCountAgainstTheBudget(t *testing.T) {
	used := func(record, source string) (bytes int64) {
		terrain := demoWith()
		addScript(&terrain, "thing", "", source)
		for i := range 200 {
			terrain.Outside = append(terrain.Outside, assets.Spawn{Record: record, Pos: grid.TileCentre(i%32, i/32)})
		}
		serve(t, terrain, func(r *rig) {
			r.join("Ada")
			r.wait(10 * tick.PerSecond)
			r.ok(r.server().Do(func(w *world.World) { bytes = w.Used() }))
		})
		return bytes / 200
	}
	plain, idle, hoarding := used("statue", ""), used("thing", ""), used("thing", `function on.load() state.s = ("x"):rep(4000) end`)
	if idle < plain+200 || hoarding < idle+4000 {
		t.Errorf("each thing is charged %d bytes, %d with a script, and %d with 4,000 of state", plain, idle, hoarding)
	}
}

// shop sells a gem for a sword, and counts its sales.
const shop = `function on.use(player)
	if take(player, "sword") and give(player, "gem") then state.sold = (state.sold or 0) + 1 end
	say("sold " .. (state.sold or 0))
end`

func TestADealOverABorderIsSavedWholeOrNotAtAll(t *testing.T) {
	serve(t, scriptedGround(west, shop, "sword", "sword"), func(r *rig) {
		c := r.joinAt("Ada", east)
		thing := r.seen(c, "thing").Ref
		// Each batch is one transaction, so a crash leaves the save as some tick found it.
		whole := `select (select count(*) from instances where record = 'thing' and cast(state as text) like '%=1,%')
			+ (select count(*) from instances where record = 'gem') * 10
			+ (select count(*) from instances where record = 'sword') * 100`
		pending := c.Use(thing)
		for range 10 {
			if n := r.sql(whole); n != 200 && n != 111 {
				r.Fatalf("the save has swords, gems and sales of %03d", n)
			}
			r.wait(1)
		}
		r.do(pending)
		equal(r, "swords, gems and sales", r.sql(whole), 111)

		// The sword is dropped after the script has seen it, and before it is taken.
		pending = c.Use(thing)
		r.do(c.Move(item(c, "sword"), 0, 0))
		r.says(r.outcome(pending), "does not have that")
		equal(r, "after a refusal", r.reply(c, "thing"), "sold 1")
		equal(r, "gems", holds(c, "gem"), 1)
	})
}

func TestADealWithAPlayerWhoLogsOutIsWhole(t *testing.T) {
	for delay := range tick.Tick(4) {
		serve(t, scriptedGround(west, shop, "sword"), func(r *rig) {
			c := r.joinAt("Ada", east)
			c.Use(r.seen(c, "thing").Ref)
			r.wait(delay)
			c.Close()
			r.restart()
			gems := len(r.saved(store.Query{Record: "gem"}))
			equal(r, "sales", r.savedWith("thing", "=1,"), gems)
			equal(r, "swords", len(r.saved(store.Query{Record: "sword"})), 1-gems)
		})
	}
}

func TestNoScriptPromisesAChangeWhileWritesFail(t *testing.T) {
	serve(t, scriptedKit(`function on.use() state.n = (state.n or 0) + 1 say(state.n) end`, "sword"), func(r *rig) {
		c := r.joinSeeing("Ada")
		r.disk.Full.Store(true)
		dropped := c.Move(item(c, "sword"), 0, 0)
		r.until("the player is told", func() bool { return c.Status().Notice != "" })
		r.says(r.outcome(c.Use(item(c, "thing"))), "cannot be saved")
		r.disk.Full.Store(false)
		r.do(dropped)
		equal(r, "count", r.reply(c, "thing"), "1")
	})
}

func TestAScriptReachesOnlyWhatIsNearAndNotAnothers(t *testing.T) {
	terrain := scriptedKit(`function on.use(player)
			state.statue = state.statue or find(5, "statue")[1]
			local here = describe(self)
			say(table.concat({
				tostring(describe(state.statue) and true), tostring((delete(player))), tostring((move(player, here.x, here.y))),
				tostring((spawn("gem", here.x + 33, here.y))), tostring((take(player, "heirloom"))), tostring((give(state.statue, "gem"))),
			}, " "))
		end`, "heirloom")
	terrain.Files["records/heirloom.toml"] = "portable = true\ntransfer = false"
	terrain.Outside = []assets.Spawn{spawn("statue", 1, besideStart)}
	serve(t, terrain, func(r *rig) {
		c, other := r.joinSeeing("Ada"), r.joinSeeing("Bo")
		r.says(r.outcome(other.Use(item(c, "thing"))), "out of reach")
		equal(r, "near", r.reply(c, "thing"), "true false false false false false")
		r.teleport(c, at(60, 16))
		equal(r, "far", r.reply(c, "thing"), "false false false false false false")
	})
}

func TestOnePowerIsLentToOneAttachmentAndARefusalHolds(t *testing.T) {
	serve(t, scriptedKit(`function on.attach() every(0.1) end function on.timer() ask("controls") end`, "skates"), func(r *rig) {
		c := r.join("Ada")
		for _, id := range []string{"thing", "skates"} {
			r.do(c.Attach(item(c, id), "", false))
			r.do(c.Grant(item(c, id), protocol.Power_POWER_CONTROLS, true))
			equal(r, "holder", c.Grants().Controls.Item, uint64(item(c, id)))
		}
		r.do(c.Grant(item(c, "skates"), protocol.Power_POWER_CONTROLS, false))
		r.wait(tick.PerSecond)
		equal(r, "controls", c.Grants().GetControls(), nil)
		equal(r, "asks", len(c.Asks()), 0)
	})
}

func TestAContainerHandsOutWhatItHoldsByChance(t *testing.T) {
	terrain := demoWith()
	terrain.Outside = []assets.Spawn{spawn("tombola", 1, besideStart, spawn("sword", 1, besideStart), spawn("battery", 1, besideStart))}
	addScript(&terrain, "tombola", "capacity = 2", `function on.use(player)
		local prizes, here = contents(), describe(player)
		assert(random() < 1 and move(prizes[random(#prizes)], here.x, here.y))
	end`)
	serve(t, terrain, func(r *rig) {
		c := r.joinSeeing("Ada")
		for won := 1; won <= 2; won++ {
			r.reply(c, "tombola")
			equal(r, "prizes on the ground", len(sees(c, "sword"))+len(sees(c, "battery")), won)
		}
	})
}
