package systems

import (
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// followTicks is how often the cells ahead of someone on foot are worked out. They
// are wanted more than a second before they are needed.
const followTicks tick.Tick = 4

// streaming tells the world which cells each avatar needs, and which lie ahead.
func streaming(r *world.Region, players *avatars) world.System {
	radius := int32(r.Settings().Radius)
	return func() {
		due := r.Now()%followTicks == 0
		for inst, avatar := range players.All() {
			spot, intent := inst.Spot(), avatar.Steering.Intent
			if !due && !intent.Fly && spot.Cell() == avatar.Interest.Centre {
				continue
			}
			next := avatar.Interest.Follow(spot, intent.Velocity, radius, r.Space().Bounds)
			if next != avatar.Interest {
				avatar.Interest = next
				r.Want(inst, next)
			}
		}
	}
}
