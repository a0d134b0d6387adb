package world_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

const minute = 60 * tick.PerSecond

// pass steps a world that has nothing going on in the background.
func (r *rig) pass(ticks tick.Tick) {
	for range ticks {
		r.Step()
	}
}

type chargeData struct{ Battery, Store int }

// charging moves a unit a minute from each battery's store into the battery.
func charging(charge *donburi.ComponentType[chargeData]) setup {
	isBattery := func(r *assets.Record) bool { return r.ID == "battery" }
	return setup{
		traits: []world.Trait{
			{Key: "charge", Component: charge, For: isBattery, Saved: true},
			{Key: "battery-age", Component: components.Age, For: isBattery, Saved: true},
		},
		system: func(r *world.Region) world.System {
			batteries := world.NewView(r, charge)
			return func() {
				for inst, c := range batteries.All() {
					if units := min(r.CatchUp(inst, minute), c.Store); units > 0 {
						c.Battery, c.Store = c.Battery+units, c.Store-units
						r.Touch(inst)
					}
				}
			}
		},
	}
}

func TestProcessesCatchUpOnTheTimeThatTheyWereUnloaded(t *testing.T) {
	charge := donburi.NewComponentType[chargeData](chargeData{Store: 100})
	for name, c := range map[string]struct{ born, away tick.Tick }{
		"from the start":        {0, 30},
		"from when it was made": {1000, 12},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, charging(charge), func(_ *testing.T, r *rig) {
				r.pass(c.born * minute)
				release := r.Pin(east.Cell())
				r.step(2)
				r.add("battery", 1, east)
				release() // It sleeps before its first update.
				r.until("it unloads", func() bool { return r.Census().Cells == 0 })
				r.pass(c.away * minute / 2)
				r.restart()
				r.pass(c.away * minute / 2)
				r.load(east)
				equal(r, "charge", *r.one("battery", east).Get(charge), chargeData{int(c.away), 100 - int(c.away)})
			})
		})
	}
}

func TestLitterGoesAfterItsLifeAndAllElseStays(t *testing.T) {
	for name, cleanUpAll := range map[string]bool{"by default": false, "cleaning up all": true} {
		s := outside(spawn("wrapper", 1, at(9, 9)), spawn("gem", 1, at(9, 9)))
		s.settings = world.Settings{CleanUpAll: cleanUpAll, IdleLife: 3 * time.Minute}
		t.Run(name, func(t *testing.T) {
			play(t, s, func(_ *testing.T, r *rig) {
				r.load(east)
				release := r.Pin(far.Cell())
				r.step(2)
				r.add("wrapper", 1, east)
				r.add("wrapper", 1, far)
				r.add("sword", 1, east)
				r.addTo(r.add("chest", 1, east), "wrapper", 1)
				release()
				r.step(5*minute - 1)
				equal(r, "wrappers just before", len(r.all("wrapper", east)), 3)
				equal(r, "far cell unloaded", r.Cell(far.Cell()) == nil, true)
				r.step(minute / 2)
				equal(r, "wrappers, untouched and stored", len(r.all("wrapper", east)), 2)
				equal(r, "untouched gems", len(r.all("gem", east)), 1)
				equal(r, "dropped sword stays", len(r.all("sword", east)) == 1, !cleanUpAll)
				r.load(far)
				equal(r, "wrappers that were unloaded", len(r.all("wrapper", far)), 0)
				equal(r, "saved wrappers", len(r.find(store.Query{Record: "wrapper"})), 1)
			})
		})
	}
}
