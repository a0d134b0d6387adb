package systems

import (
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	// maxLead is how far ahead an intent can be stamped.
	maxLead = 2 * tick.PerSecond
	// maxQueued is how many intents can wait. Past it, the oldest applies early.
	maxQueued = 128
)

// Steer is a player's intent, on its way to their avatar. The sender has checked
// that the player may move so.
type Steer struct {
	Avatar  ref.Num
	Arrival uint32
	From    tick.Tick
	Intent  motion.Intent
}

// Deliver implements [world.Message].
func (m *Steer) Deliver(r *world.Region) {
	inst := r.Instance(m.Avatar)
	if inst == nil {
		return
	}
	if avatar := inst.Get(components.Avatar); avatar.Arrival == m.Arrival {
		timed := components.TimedIntent{From: min(m.From, r.Now()+maxLead), Intent: m.Intent}
		for i := range avatar.Steering.Queue {
			// No intent waits behind an earlier one whose client has since changed its clock.
			avatar.Steering.Queue[i].From = min(avatar.Steering.Queue[i].From, timed.From)
		}
		avatar.Steering.Queue = append(avatar.Steering.Queue, timed)
	}
}

// movement applies the intents that are due, and moves each avatar by one tick.
// However many intents a client sends, that is all the movement it gets.
func movement(r *world.Region, players *avatars) world.System {
	return func() {
		for inst, avatar := range players.All() {
			steering := &avatar.Steering
			due := max(len(steering.Queue)-maxQueued, 0)
			for due < len(steering.Queue) && steering.Queue[due].From <= r.Now() {
				due++
			}
			if due > 0 {
				next := steering.Queue[due-1].Intent
				if !next.IsZero() {
					avatar.Facing = next.Velocity
				}
				if steering.Intent.Fly && !next.Fly {
					r.Land(inst)
				}
				steering.Intent, steering.Queue = next, slices.Delete(steering.Queue, 0, due)
				steering.Applied += uint32(due)
				r.Tell(inst.Caller(), &protocol.Note{Kind: &protocol.Note_Applied{Applied: steering.Applied}})
			}
			intent := limit(steering.Intent, topSpeed(avatar))
			if avatar.Seat.Ref == 0 {
				r.Walk(inst, intent)
			} else {
				moveSeated(r, inst, avatar, intent)
			}
		}
	}
}

func limit(intent motion.Intent, speed float64) motion.Intent {
	if !intent.Fly && intent.Speed() > speed {
		intent.Velocity = motion.Toward(intent.Over(1), speed)
	}
	return intent
}
