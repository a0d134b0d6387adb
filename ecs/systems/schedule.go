package systems

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
)

// avatars is the query that several systems share.
type avatars = world.View[components.AvatarData]

// maker starts a system in a region.
type maker func(*world.Region, *avatars) world.System

// order is the order of a tick. It runs after the region's mail, which brings
// intents, actions and whatever has crossed the border.
//
// It is a table so that no maker is inlined. The compiler would then inline nothing
// in the system that it returns, and every loop over a view would allocate.
var order = []maker{
	plain(litter),
	plain(regrow),
	plain(wander),
	arrival,
	plain(validateBakes),
	plain(scripts),
	touches,
	audiences,
	wearables,
	plain(appearanceQueues),
	plain(extensions),
	contents,
	streaming,
	plain(freeSeats),
	// Last, because an avatar that crosses the border leaves the region.
	movement,
}

// plain adapts the maker of a system that does not visit the avatars.
func plain(start func(*world.Region) world.System) maker {
	return func(r *world.Region, _ *avatars) world.System { return start(r) }
}

func schedule(r *world.Region) []world.System {
	players, systems := world.NewView(r, components.Avatar), make([]world.System, len(order))
	for i, start := range order {
		systems[i] = start(r, players)
	}
	return systems
}
