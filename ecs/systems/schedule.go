// Package systems is the rules of play: what each region does in a tick, and how
// it answers a player's intents and actions.
package systems

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
)

// Rules returns the engine's components and systems. A game may add its own.
func Rules() world.Rules {
	isCreature := func(r *assets.Record) bool { return r.Speed > 0 }
	isSource := func(r *assets.Record) bool { return r.Source != nil }
	return world.Rules{
		Traits: []world.Trait{
			{Key: "wander", Component: components.Wander, For: isCreature, Saved: true},
			{Key: "source", Component: components.Source, For: isSource, Saved: true},
			{Key: "age", Component: components.Age, For: isSource, Saved: true},
		},
		Systems: schedule,
	}
}

// avatars is the query that several systems share.
type avatars = world.View[components.AvatarData]

// schedule is the order of a tick. It runs after the region's mail, which brings
// intents, actions and whatever has crossed the border.
func schedule(r *world.Region) []world.System {
	players := world.NewView(r, components.Avatar)
	return []world.System{
		litter(r),
		regrow(r),
		wander(r),
		arrival(r, players),
		contents(r, players),
		streaming(r, players),
		// Last, because an avatar that crosses the border leaves the region.
		movement(r, players),
	}
}
