package world_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// onLoad returns a system that runs f for each statue as its cell loads.
func onLoad(f func(*world.Region, *world.Instance)) func(*world.Region) world.System {
	return func(r *world.Region) world.System {
		return func() {
			for _, cell := range r.CellsToSweep() {
				for inst := range cell.Instances() {
					if inst.Record().ID == "statue" {
						f(r, inst)
					}
				}
			}
		}
	}
}

func TestInstanceWhoseActivationAlwaysFailsIsNeitherLostNorDoubled(t *testing.T) {
	var failing bool
	var failures int
	play(t, setup{loud: true, system: onLoad(func(r *world.Region, statue *world.Instance) {
		if failing {
			failures++
			_, _ = r.Add(statue.Record(), 1, world.On(statue.Spot()))
			panic("activation failed")
		}
	})}, func(_ *testing.T, r *rig) {
		r.load(east)
		num := r.add("statue", 1, east).Ref()
		failing = true
		for range 3 {
			r.restart()
			r.Pin(east.Cell())
			r.step(5)
		}
		failing = false
		equal(r, "failures", failures, 3)
		r.load(east)
		equal(r, "in memory", r.one("statue", east).Ref(), num)
		equal(r, "in the save", len(r.find(store.Query{Record: "statue"})), 1)
	})
}

func TestMovingOutOfACellAsItUnloadsLeavesOneInstance(t *testing.T) {
	for name, b := range map[string]grid.Spot{"same region": at(40, 5), "other region": west} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{settings: world.Settings{IdleLife: 1}}, func(_ *testing.T, r *rig) {
				releaseA, unloadB := r.Pin(east.Cell()), r.load(b)
				cart := r.add("crate", 1, east)
				num := cart.Ref()
				r.step(3)
				releaseA()
				r.region(east).Move(cart, 0, world.On(b), r.ok)
				r.until("A unloads", func() bool { return r.Cell(east.Cell()) == nil })
				r.load(east)
				equal(r, "in A while B is loaded", len(r.all("crate", east)), 0)
				unloadB()
				r.load(b)
				equal(r, "in B", r.one("crate", b).Ref(), num)
			})
		})
	}
}

func TestAskingAgainForALoadedCellDoublesNothing(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		edge := at(grid.EdgeTiles-0.5, -grid.EdgeTiles+0.5)
		unload := r.load(edge)
		for range 3 {
			r.add("sword", 1, edge)
		}
		for range 10 {
			release := r.Pin(edge.Cell())
			r.step(1)
			release()
		}
		unload()
		r.load(edge)
		swords := r.all("sword", edge)
		equal(r, "swords", len(swords), 3)
		equal(r, "position", swords[0].Spot(), edge)
	})
}

func TestSystemsSeeACellOnlyOnceItsContentsHaveLoaded(t *testing.T) {
	s := outside(spawn("statue", 1, east))
	var spawned int
	s.system = onLoad(func(r *world.Region, pedestal *world.Instance) {
		things := slices.Collect(r.Cell(east.Cell()).Instances())
		if !slices.ContainsFunc(things, func(i *world.Instance) bool { return i.Record().ID == "sword" }) {
			display, _ := r.Record("sword")
			_, _ = r.Add(display, 1, world.On(pedestal.Spot()))
			spawned++
		}
	})
	play(t, s, func(_ *testing.T, r *rig) {
		for range 20 {
			r.load(east)()
		}
		equal(r, "spawned", spawned, 1)
		equal(r, "saved", len(r.find(store.Query{Record: "sword"})), 1)
	})
}

func TestPickUpIsSavedWholeOrNotAtAll(t *testing.T) {
	for _, spot := range []grid.Spot{east, west} {
		// A crash loses whatever came after the last commit, so these are all the cases.
		for committed := range tick.Tick(4) {
			play(t, setup{loud: true}, func(_ *testing.T, r *rig) {
				p := r.enter(r.character("ann"))
				num := r.add("crate", 1, spot).Ref()
				r.step(2)
				r.region(spot).Move(r.one("crate", spot), 0, world.Place{Holder: p.avatar, Via: world.ToAvatar(p.avatar)}, func(error) {})
				r.step(committed)
				r.disk.Full.Store(true)
				r.step(4)
				r.crash()
				found := r.find(store.Query{Record: "crate"})
				equal(r, "crates", len(found), 1)
				equal(r, "RefNum", found[0].Ref, num)
				equal(r, "picked up", found[0].Owner == "ann", committed >= 2 || committed == 1 && spot == east)
				r.check()
			})
		}
	}
}

func TestUntouchedLootInTransitSurvivesItsChestBeingSaved(t *testing.T) {
	s := outside(spawn("chest", 1, east, spawn("sword", 1, east)))
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east, west)
		r.region(east).Move(r.one("sword", east), 0, world.On(west), func(error) {})
		r.addTo(r.one("chest", east), "gem", 1)
		r.step(1)
		r.crash()
		r.load(east)
		r.one("sword", east)
	})
}

func TestNothingIsEvictedUnsaved(t *testing.T) {
	play(t, setup{loud: true}, func(_ *testing.T, r *rig) {
		release := r.Pin(east.Cell())
		r.step(3)
		r.disk.Full.Store(true)
		r.add("sword", 1, east)
		release()
		r.step(100)
		r.one("sword", east)
		_, err := r.region(east).Add(r.record("gem"), 1, world.On(east))
		r.refuses(err, world.ErrCannotSave)
		r.refuses(r.Trouble(), world.ErrCannotSave)

		r.disk.Full.Store(false)
		r.until("it unloads", func() bool { return r.Census().Cells == 0 })
		r.ok(r.Trouble())
		r.load(east)
		r.one("sword", east)
	})
}

func TestPanicLosesOnlyItsOwnRegionsTick(t *testing.T) {
	var explode bool
	s := setup{loud: true, system: func(r *world.Region) world.System {
		return func() {
			if r.ID() == east.Cell().Region() && explode { // in this order, as regions step in parallel
				explode = false
				for inst := range r.Cell(east.Cell()).Instances() {
					_ = r.Remove(inst)
				}
				panic("half way through")
			}
		}
	}}
	play(t, s, func(_ *testing.T, r *rig) {
		ann, bob := r.enter(r.character("ann")), r.enter(r.character("bob"))
		r.ok(r.teleport(bob, west))
		r.add("sword", 1, east)
		gems := r.add("gem", 5, west)
		r.step(2)
		var outcome error
		r.region(west).Move(gems, 2, world.On(east), func(err error) { outcome = err })
		r.step(1)
		explode = true
		r.step(3)

		r.refuses(outcome, world.ErrRegionFailed)
		r.refuses(ann.dropped, world.ErrRegionFailed)
		r.ok(bob.dropped)
		equal(r, "gems that came back", r.one("gem", west).Count(), 5)
		r.ok(r.enter(ann.avatar).dropped)
		r.one("sword", east)
		equal(r, "gems that arrived", len(r.all("gem", east)), 0)
		r.check()
	})
}

func TestWalkingThroughUntouchedLandSavesNoCells(t *testing.T) {
	play(t, outside(spawn("hen", 1, east), spawn("bush", 1, east), spawn("chest", 1, west, spawn("gem", 3, west))), func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.step(200)
		r.ok(r.teleport(p, far))
		r.step(20)
		r.restart()
		equal(r, "save", r.check(), store.Summary{Instances: 1, Characters: 1})
	})
}

func TestInstancesOfAMissingRecordComeBackWithIt(t *testing.T) {
	charge := donburi.NewComponentType[struct{ Units int }]()
	s := setup{traits: []world.Trait{{Key: "charge", Component: charge, Saved: true, For: func(r *assets.Record) bool { return r.Capacity == 4 }}}}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east)
		bag := r.add("bag", 1, east)
		num := bag.Ref()
		bag.Get(charge).Units = 7
		for range 3 {
			r.addTo(bag, "sword", 1)
		}
		full := r.config.Content
		r.config.Content = without(s.terrain.Content(), "bag")
		r.restart()
		r.load(east)
		r.ok(r.move(r.one("bag", east), 0, world.On(at(3, 3))))
		r.config.Content = full
		r.restart()
		r.load(east)
		bag = r.one("bag", east)
		equal(r, "RefNum", bag.Ref(), num)
		equal(r, "contents", len(bag.Contents()), 3)
		equal(r, "saved component", bag.Get(charge).Units, 7)
	})
}

func TestNoRefNumIsIssuedTwiceAfterACrash(t *testing.T) {
	play(t, setup{loud: true}, func(t *testing.T, r *rig) {
		r.load(east)
		r.disk.Full.Store(true)
		lost := r.add("sword", 1, east).Ref()
		r.step(1)
		r.crash()
		r.load(east)
		if next := r.add("sword", 1, east).Ref(); next <= lost {
			t.Errorf("issued %v after %v", next, lost)
		}
	})
}

func TestWhatANamelessCreatureCarriesStaysAsItIs(t *testing.T) {
	s := outside(spawn("mule", 1, east, spawn("gem", 10, east), spawn("bag", 1, east)))
	s.terrain.Files = map[string]string{"records/mule.toml": "speed = 1\ncapacity = 4"}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(east, west)
		r.refuses(r.move(r.one("gem", east), 9, world.On(east)), world.ErrFixed)
		r.refuses(r.move(r.one("gem", east), 4, world.On(west)), world.ErrFixed)
		r.refuses(r.region(east).Consume(r.one("gem", east), 1), world.ErrFixed)
		r.refuses(r.move(r.add("sword", 1, east), 0, world.In(r.one("bag", east))), world.ErrNotContainer)
		r.ok(r.region(east).Rename(r.one("mule", east), "Pip"))
		r.ok(r.move(r.one("gem", east), 4, world.On(west)))
		r.restart()
		r.load(east, west)
		equal(r, "gems", [2]int{r.one("gem", east).Count(), r.one("gem", west).Count()}, [2]int{6, 4})
	})
}

func TestASourceThatWalksOffWhilePayingIsNotDoubled(t *testing.T) {
	a, b := at(2, 31.95), at(2, 33)
	s := outside(assets.Spawn{Record: "sheep", Name: "Pip", Pos: a.Pos})
	s.loud, s.terrain.Files = true, map[string]string{"records/sheep.toml": "speed = 0.001"}
	play(t, s, func(_ *testing.T, r *rig) {
		r.load(b, west)
		release := r.Pin(a.Cell())
		r.step(2)
		sheep := r.one("sheep", a)
		r.region(a).Yield(sheep, r.record("gem"), 1, world.On(west), func() {}, r.ok)
		r.region(a).Walk(sheep, motion.Intent{Velocity: motion.Velocity{Y: 64}})
		r.step(2)
		r.disk.Full.Store(true)
		release()
		r.step(40)
		r.load(a)
		equal(r, "sheep", [2]int{len(r.all("sheep", a)), len(r.all("sheep", b))}, [2]int{0, 1})
	})
}

func TestAPlayerIsToldWhenBothEndsOfACrossingFail(t *testing.T) {
	var explode bool
	play(t, setup{loud: true, system: func(*world.Region) world.System {
		return func() {
			if explode {
				panic("in every region")
			}
		}
	}}, func(_ *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		r.load(far)
		r.region(east).Move(r.avatar(p), 0, world.On(far), func(error) {})
		r.step(1)
		explode = true
		r.step(1)
		explode = false
		r.refuses(p.dropped, world.ErrRegionFailed)
		r.avatar(r.enter(p.avatar))
	})
}

func TestATransferIsSafeToRepeat(t *testing.T) {
	play(t, setup{}, func(_ *testing.T, r *rig) {
		r.load(east, west)
		var answers int
		r.region(east).Move(r.add("gem", 9, east), 4, world.On(west), func(error) { answers++ })
		for range 3 {
			r.step(1)
			r.RepeatMail()
		}
		equal(r, "gems and answers", [3]int{r.one("gem", east).Count(), r.one("gem", west).Count(), answers}, [3]int{5, 4, 1})
	})
}
