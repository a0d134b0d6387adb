package server_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// besideStart is in reach of where players start.
var besideStart = at(17.5, 16.5)

// demoWith is the demo's content, where every player starts with some things.
func demoWith(kit ...string) testworld.Terrain {
	terrain := testworld.Terrain{Demo: true, Files: map[string]string{}}
	for _, id := range kit {
		terrain.Kit = append(terrain.Kit, assets.Spawn{Record: id})
	}
	return terrain
}

func lastSpeech(c *client.Client) string {
	if speeches := c.Speeches(); len(speeches) > 0 {
		return speeches[len(speeches)-1].Text
	}
	return ""
}

// reply uses a thing, and returns what it says.
func (r *rig) reply(c *client.Client, record string) string {
	r.Helper()
	target := item(c, record)
	if target == 0 {
		target = r.seen(c, record).Ref
	}
	r.do(c.Use(target))
	return lastSpeech(c)
}

func (r *rig) hudText(c *client.Client) string {
	var texts []string
	for _, hud := range c.Huds() {
		for _, element := range hud.Elements {
			if element.GetText() != "" {
				texts = append(texts, element.GetText())
			}
		}
	}
	return strings.Join(texts, "|")
}

func (r *rig) hudBecomes(c *client.Client, want string) {
	r.Helper()
	for range 200 {
		if r.hudText(c) != want {
			r.wait(1)
		}
	}
	equal(r, "HUD", r.hudText(c), want)
}

func (r *rig) walkFor(c *client.Client, x, speed float64, ticks tick.Tick) {
	c.Steer(motion.Intent{Velocity: heading(x, 0, speed).Velocity})
	r.wait(ticks)
	c.Steer(motion.Intent{})
	r.wait(10)
}

func TestTheTrunkGivesEachPlayerOneOfEverythingOnce(t *testing.T) {
	for name, spots := range map[string][2]grid.Spot{"nearby": {at(5.5, 5.5), at(6.5, 5.5)}, "over a border": {at(-0.5, 5.5), east}} {
		t.Run(name, func(t *testing.T) {
			terrain := demoWith()
			terrain.Outside = []assets.Spawn{spawn("trunk", 1, spots[0])}
			serve(t, terrain, func(r *rig) {
				for _, name := range []string{"Ada", "Bo"} {
					c := r.joinAt(name, spots[1])
					before := len(c.Inventory())
					r.reply(c, "trunk")
					equal(r, "things given", len(c.Inventory())-before, 27)
					c.Close()
					r.restart()
					c = r.join(name)
					r.wait(5)
					equal(r, "answer", r.reply(c, "trunk"), "You have had one of everything.")
					equal(r, "things given", len(c.Inventory())-before, 27)
				}
				equal(r, "saved compasses", len(r.saved(store.Query{Record: "compass"})), 2)
			})
		})
	}
}

func TestTheTrunkKeepsWhatThereIsNoRoomFor(t *testing.T) {
	terrain := demoWith("sword")
	terrain.Outside = []assets.Spawn{spawn("trunk", 1, besideStart)}
	terrain.Files["records/player.toml"] = "capacity = 27"
	serve(t, terrain, func(r *rig) {
		c := r.join("Ada")
		r.wait(5)
		equal(r, "answer", r.reply(c, "trunk"), "The rest must wait: there is no room in the inventory.")
		equal(r, "metronomes", holds(c, "metronome"), 0)
		r.do(c.Move(item(c, "sword"), 0, 0))
		r.reply(c, "trunk")
		equal(r, "metronomes", holds(c, "metronome"), 1)
		equal(r, "skates", holds(c, "skates"), 1)
	})
}

func TestTheLanternBurnsItsOilAndTakesACandle(t *testing.T) {
	serve(t, demoWith("lantern", "candle"), func(r *rig) {
		c := r.join("Ada")
		lantern := item(c, "lantern")
		r.do(c.Attach(lantern, "", false))
		r.do(c.Use(lantern))
		worn := r.guiseSeen(c, avatar(c)).Attached[0]
		equal(r, "look", worn.Look, 1)
		equal(r, "light", worn.Light.GetColour(), 0xffc070)

		r.do(c.Detach(lantern, true))
		c.Close()
		r.restart()
		c = r.join("Ada")
		r.wait(5)
		equal(r, "look on the ground", r.seen(c, "lantern").Look, 1)
		equal(r, "light on the ground", r.guiseSeen(c, lantern).Light.GetRadius(), 6)
		r.wait(600 * tick.PerSecond)
		equal(r, "look when empty", r.seen(c, "lantern").Look, 0)
		equal(r, "light when empty", r.guiseSeen(c, lantern).Light, nil)

		r.teleport(c, at(16.5, 18))
		r.do(c.Use(lantern))
		equal(r, "candles", holds(c, "candle"), 0)
		equal(r, "look when refilled", r.seen(c, "lantern").Look, 1)
	})
}

func TestTheStepCounterCountsWalkingButNotTeleports(t *testing.T) {
	serve(t, demoWith("step-counter"), func(r *rig) {
		c, other := r.joinAt("Ada", at(-4.5, 5.5)), r.joinAt("Bo", east)
		r.do(c.Attach(item(c, "step-counter"), "", false))
		equal(r, "HUD", r.hudText(c), "Steps: 0")
		r.walkFor(c, 1, motion.WalkSpeed, 52)
		want := "Steps: " + strconv.Itoa(int(r.truth(c).Pos.X+4.5))
		r.hudBecomes(c, want)
		r.teleport(c, at(900, 900))
		r.wait(20)
		c.Close()
		c = r.join("Ada")
		r.hudBecomes(c, want)
		equal(r, "another's HUDs", len(other.Huds())+other.Status().StrayHuds, 0)
	})
}

func TestTheCompassFollowsItsMarkEverywhere(t *testing.T) {
	terrain := demoWith("compass")
	terrain.Outside = []assets.Spawn{spawn("sword", 1, besideStart)}
	terrain.Inside = []assets.Spawn{spawn("shredder", 1, at(5.5, 4.5))}
	addScript(&terrain, "shredder", "", `function on.use(player) take(player, "sword") end`)
	serve(t, terrain, func(r *rig) {
		c := r.join("Ada")
		r.do(c.Attach(item(c, "compass"), "", false))
		r.do(c.Use(item(c, "compass")))
		equal(r, "options", strings.Join(options(c), ","), "sword")
		r.do(c.Choose(0))
		r.hudBecomes(c, "sword|1 m")

		thief := r.join("Bo")
		r.wait(5)
		r.do(thief.Take(r.seen(thief, "sword").Ref))
		r.teleport(thief, at(16.5, 2016.5))
		r.hudBecomes(c, "sword|2000 m")
		equal(r, "arrow", c.Huds()[0].Elements[1].GetArrow(), math.Pi/2)

		r.teleport(thief, at(3016.5, 16.5))
		thief.Close()
		c.Close()
		r.restart()
		c = r.join("Ada")
		r.hudBecomes(c, "sword|3000 m")

		thief = r.join("Bo")
		r.do(thief.Visit(testworld.Room()))
		r.hudBecomes(c, "sword|1 m, indoors")
		r.wait(10)
		r.reply(thief, "shredder")
		r.hudBecomes(c, "sword is gone")
	})
}

func TestTheSpyglassHasTheCameraOnlyWhileItIsLent(t *testing.T) {
	serve(t, demoWith("spyglass"), func(r *rig) {
		c := r.join("Ada")
		spyglass, camera := item(c, "spyglass"), protocol.Power_POWER_CAMERA
		r.says(r.outcome(c.Grant(spyglass, camera, true)), "has not asked")
		r.do(c.Attach(spyglass, "", false))
		equal(r, "power asked for", c.Asks()[0].Power, camera)
		equal(r, "camera before the answer", c.Grants().GetCamera(), nil)
		r.says(r.outcome(c.Grant(spyglass, protocol.Power_POWER_CONTROLS, true)), "has not asked")
		r.says(r.outcome(c.Grant(spyglass, 7, true)), "has not asked")
		for name, end := range map[string]func() client.Pending{
			"taken back": func() client.Pending { return c.Grant(spyglass, camera, false) },
			"released":   func() client.Pending { return c.Use(spyglass) },
		} {
			r.do(c.Grant(spyglass, camera, true))
			equal(r, "tiles ahead", c.Grants().GetCamera().GetAhead(), 8)
			r.do(end())
			equal(r, "camera when "+name, c.Grants().GetCamera(), nil)
			r.do(c.Use(spyglass))
		}
		r.do(c.Grant(spyglass, camera, true))
		r.do(c.Detach(spyglass, true))
		equal(r, "camera when dropped", c.Grants().GetCamera(), nil)
	})
}

func TestSkatesRaiseTheTopSpeedOnlyWhileTheyHaveTheControls(t *testing.T) {
	serve(t, demoWith("skates"), func(r *rig) {
		c := r.joinAt("Ada", at(-10.5, 5.5))
		speed := func() float64 {
			c.Steer(motion.Intent{Velocity: heading(1, 0, motion.TopSpeed).Velocity})
			r.wait(10)
			from := r.truth(c).Pos.X
			r.wait(tick.PerSecond)
			defer r.walkFor(c, 0, 0, 1)
			return math.Floor(r.truth(c).Pos.X - from) // Asking takes a tick.
		}
		skates := item(c, "skates")
		r.do(c.Attach(skates, "", false))
		r.do(c.Grant(skates, protocol.Power_POWER_CONTROLS, true))
		equal(r, "speed, over a border", speed(), 13)
		equal(r, "sound", c.TakeSounds()[0].Name, "whoosh")
		r.do(c.Detach(skates, false))
		equal(r, "controls", c.Grants().GetControls(), nil)
		equal(r, "speed without", speed(), motion.RunSpeed)

		r.do(c.Attach(skates, "", false))
		r.do(c.Grant(skates, protocol.Power_POWER_CONTROLS, true))
		c.Close()
		r.wait(5)
		c = r.join("Ada")
		equal(r, "speed after a logout", speed(), motion.RunSpeed)
		equal(r, "asks", len(c.Asks()), 1)
	})
}

func TestTheMetronomeBeatsOnlyWhileItIsOut(t *testing.T) {
	serve(t, demoWith("metronome"), func(r *rig) {
		c := r.join("Ada")
		r.wait(100)
		equal(r, "put away", r.reply(c, "metronome"), "Count: 0")
		r.do(c.Attach(item(c, "metronome"), "", false))
		r.wait(60 * tick.PerSecond)
		equal(r, "after a minute", lastSpeech(c), "Count: 120")
	})
}

func TestTheTailorAnswersOnlyWhatWasOffered(t *testing.T) {
	terrain := demoWith()
	terrain.Outside = []assets.Spawn{spawn("tailor", 1, west)}
	serve(t, terrain, func(r *rig) {
		c := r.joinAt("Ada", east)
		tailor := r.seen(c, "tailor").Ref
		unasked := &protocol.Action{Kind: &protocol.Action_Choose{Choose: &protocol.Choose{From: uint64(tailor)}}}
		r.says(r.outcome(c.Act(unasked)), "not on offer")
		r.do(c.Use(tailor))
		equal(r, "greeting", c.Choices().GetQuestion(), "Good day, Ada. What can I do for you?")
		r.do(c.Choose(0))
		equal(r, "can afford a hat", !c.Choices().Options[0].Disabled, false)
		r.says(r.outcome(c.Choose(0)), "not on offer")
		r.says(r.outcome(c.Choose(40)), "not on offer")
	})
}
