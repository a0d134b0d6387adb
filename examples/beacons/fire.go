package main

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// fullFuel is how many seconds a beacon burns for.
const fullFuel = 30

// fireData is the game's own component.
type fireData struct{ Fuel int }

var fire = donburi.NewComponentType[fireData]()

// rules is all that the game adds to the server.
func rules() systems.Extension {
	isBeacon := func(r *assets.Record) bool { return r.ID == "beacon" }
	return systems.Extension{
		Traits:  []world.Trait{{Key: "fire", Component: fire, For: isBeacon, Saved: true, Replicated: true}},
		Systems: []func(*world.Region) world.System{burn},
		Actions: map[string]systems.Action{"stoke": stoke},
	}
}

// burn uses up a second of each lit beacon's fuel every second.
func burn(r *world.Region) world.System {
	beacons := world.NewView(r, fire)
	return func() {
		for beacon, f := range beacons.All() {
			if f.Fuel > 0 && r.Now()%tick.PerSecond == 0 {
				f.Fuel--
				r.Drift(beacon) // Sent now, and saved soon.
			}
			r.SetLook(beacon, uint8(min(f.Fuel, 1)))
		}
	}
}

// stoke refuels a beacon. The engine has checked that it is in reach.
func stoke(c systems.Call) {
	f := c.Target.Get(fire)
	if f == nil {
		c.Done(errors.New("that is not a beacon"))
		return
	}
	f.Fuel = fullFuel
	c.Region.Touch(c.Target) // Saved before the player is told.
	c.Done(nil)
}
