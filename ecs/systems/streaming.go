package systems

import "github.com/farfield-engine/farfield/world"

// streaming tells the world which cells each avatar needs, and which lie ahead.
func streaming(r *world.Region, players *avatars) world.System {
	radius := int32(r.Settings().Radius)
	return func() {
		for inst, avatar := range players.All() {
			next := avatar.Interest.Follow(inst.Spot(), avatar.Steering.Intent.Velocity, radius, r.Space().Bounds)
			if next != avatar.Interest {
				avatar.Interest = next
				r.Want(inst, next)
			}
		}
	}
}
