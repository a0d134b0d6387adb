package server_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// exampleChecks says what each example does, by the name in its first line. A player
// has one of the example's record, and another lies beside them.
func exampleChecks() map[string]func(*rig, *client.Client) {
	return map[string]func(*rig, *client.Client){
		"bell": func(r *rig, c *client.Client) {
			bell := r.seen(c, "bell").Ref
			r.do(r.joinSeeing("Bo").Use(bell))
			r.do(c.Use(bell))
			equal(r, "speech", lastSpeech(c), "Ring 2, and 1 by Ada")
			equal(r, "sounds", len(c.TakeSounds()), 2)
		},
		"oven": func(r *rig, c *client.Client) {
			r.do(c.Use(r.seen(c, "oven").Ref))
			r.leaveAndReturn(c)
			equal(r, "loaves too soon", len(sees(c, "bread")), 0)
			r.teleport(c, elsewhere)
			r.wait(60 * tick.PerSecond)
			r.teleport(c, besideStart)
			r.leaveAndReturn(c)
			equal(r, "loaves", len(sees(c, "bread")), 1)
		},
		"watch": func(r *rig, c *client.Client) {
			r.do(c.Attach(item(c, "watch"), "hud-top", false))
			r.wait(60 * tick.PerSecond)
			r.hudBecomes(c, "1:02")
		},
		"trap": func(r *rig, c *client.Client) {
			equal(r, "greeting", strings.Join(spoken(c), "|"), "Mind the plate.")
			r.walkFor(c, 1, motion.WalkSpeed, 4)
			equal(r, "sent to", r.truth(c), at(100.5, 100.5))
			equal(r, "pebbles", len(sees(r.joinSeeing("Bo"), "pebble")), 0)
		},
		"lever": func(r *rig, c *client.Client) {
			lever := r.seen(c, "lever").Ref
			r.do(c.Use(lever))
			equal(r, "moved to", r.seen(c, "lever").Pos, at(17.5, 17.5).Pos)
			r.says(r.outcome(c.Use(r.seen(c, "metronome").Ref)), "stopped working")
			r.do(c.Use(lever))
			equal(r, "saved as stopped", r.savedWith("metronome", "stopped"), 0)
			before := r.reply(c, "metronome")
			r.wait(tick.PerSecond)
			equal(r, "beating again", r.reply(c, "metronome") != before, true)
		},
		"outfitter": func(r *rig, c *client.Client) {
			for _, option := range []int{0, 1, 1} {
				r.do(c.Use(r.seen(c, "outfitter").Ref))
				r.do(c.Choose(option))
			}
			equal(r, "coins", holds(c, "coin"), 1)
			equal(r, "attachments", points(c), "top-hat@head")
			equal(r, "in the tunic", strings.Contains(clothes(c), "tunic"), true)
			equal(r, "speech", lastSpeech(c), "Come back with two coins.")
		},
		"purse": func(r *rig, c *client.Client) {
			r.do(c.Use(r.seen(c, "purse").Ref))
			equal(r, "coins", holds(c, "coin"), 8)
			equal(r, "purses on the ground", len(sees(c, "purse")), 0)
		},
		"weaver": func(r *rig, c *client.Client) {
			r.talk(c, "weaver")
			equal(r, "currency", c.Choices().Currency, "coin")
			r.do(c.Choose(1))
			r.says(r.outcome(c.Reply(" \n")), "1 to 280")
			r.talk(c, "weaver")
			r.do(c.Choose(1))
			r.do(c.Reply("Sunday best"))
			c.Close()
			r.restart()
			c = r.joinSeeing("Ada")
			tunic := c.Inventory()[slices.IndexFunc(c.Inventory(), func(i *protocol.Item) bool { return i.Record == "tunic" })]
			equal(r, "name", tunic.Name, "Sunday best")
			equal(r, "tint", tunic.Tint, 0x4078c0)
			r.talk(c, "weaver")
			equal(r, "too poor for another", c.Choices().Options[0].Disabled, true)
		},
		"messenger": func(r *rig, c *client.Client) {
			bo := r.joinAt("Bo", elsewhere)
			for range 5 {
				r.talk(c, "messenger", "Bo")
			}
			r.talk(c, "messenger")
			equal(r, "refusal", fmt.Sprint(r.outcome(c.Choose(1))), "that costs a coin")
			r.wait(5)
			equal(r, "greetings", len(spoken(bo)), 5)
		},
		"milestone": func(r *rig, c *client.Client) {
			r.talk(c, "milestone")
			r.talk(c, "milestone")
			r.advised(c, "1 found")
			r.reply(c, "milestone")
			r.advised(c, "2 found")
			r.teleport(c, elsewhere)
			r.do(c.GoHome())
			equal(r, "home", r.truth(c), at(16.5, 16.5))
		},
		"flag": func(r *rig, c *client.Client) {
			bo := r.joinSeeing("Bo")
			r.talk(c, "flag")
			r.talk(bo, "flag")
			equal(r, "name", r.seen(bo, "flag").Name, "Ada's flag")
			r.says(r.outcome(bo.Take(r.seen(bo, "pebble").Ref)), warded)
			r.do(c.Take(r.seen(c, "pebble").Ref))
		},
		"runaway": func(r *rig, c *client.Client) {
			r.do(c.Attach(item(c, "runaway"), "", false))
			r.do(c.Grant(item(c, "runaway"), protocol.Power_POWER_CONTROLS, true))
			r.walkFor(c, -1, motion.WalkSpeed, 4)
			equal(r, "direction", c.Grants().GetControls().GetX(), -1)
		},
	}
}

func TestTheExamplesInTheScriptingReferenceDoWhatTheySay(t *testing.T) {
	page, err := os.ReadFile("../docs/scripting.md")
	if err != nil {
		t.Fatal(err)
	}
	checks := exampleChecks()
	examples := regexp.MustCompile("(?s)```lua\r?\n(-- (\\w+):.*?)```").FindAllStringSubmatch(string(page), -1)
	if blocks := strings.Count(string(page), "```lua"); len(examples) != blocks || blocks != len(checks) {
		t.Fatalf("of %d examples %d begin with a name, and there are %d checks", blocks, len(examples), len(checks))
	}
	for _, example := range examples {
		source, name := example[1], example[2]
		t.Run(name, func(t *testing.T) {
			terrain := demoWith(name)
			addScript(&terrain, name, "portable = "+strconv.FormatBool(name != "flag"), source)
			terrain.Kit = append(terrain.Kit, assets.Spawn{Record: "coin", Count: 5})
			terrain.Outside = []assets.Spawn{spawn(name, 1, besideStart), spawn("pebble", 1, at(18.5, 17.5)), spawn("metronome", 1, at(16.5, 15.5))}
			serve(t, terrain, func(r *rig) {
				checks[name](r, r.joinSeeing("Ada"))
				equal(r, "faults in "+r.log.String(), r.logged("a script"), 0)
			})
		})
	}
}
