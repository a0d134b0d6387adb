package systems

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
)

// arrival stops an avatar that has logged in or teleported, and tells its player.
// Only an intent sent after that, once the client has the ground, moves it again.
func arrival(r *world.Region, players *avatars) world.System {
	return func() {
		for inst, avatar := range players.All() {
			if avatar.Announced == avatar.Arrival {
				continue
			}
			if avatar.Announced == 0 {
				r.Tell(inst.Caller(), contentsNote(inst))
			}
			standUp(r, inst, avatar)
			avatar.Announced, avatar.Steering = avatar.Arrival, components.Steering{}
			pos := inst.Spot().Pos
			r.Tell(inst.Caller(), &protocol.Note{Kind: &protocol.Note_Arrival{Arrival: &protocol.Arrival{
				Number: avatar.Arrival, Bounds: protocol.NewArea(r.Space().Bounds), SpaceName: r.Space().Name, X: pos.X, Y: pos.Y,
			}}})
		}
	}
}
