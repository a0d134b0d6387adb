package systems

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
)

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
		validateBakes(r),
		scripts(r),
		touches(r, players),
		audiences(r, players),
		wearables(r, players),
		appearanceQueues(r),
		extensions(r),
		contents(r, players),
		streaming(r, players),
		freeSeats(r),
		// Last, because an avatar that crosses the border leaves the region.
		movement(r, players),
	}
}
