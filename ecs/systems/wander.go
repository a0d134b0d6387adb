package systems

import (
	"math"
	"math/rand/v2"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// A creature follows whoever named it while they are between these distances.
const followNear, followFar = 2.5, 12

const bearings = 64

// compass has the ways that a creature can head, since sines are slow.
var compass = func() (headings [bearings]gmath.Vec) {
	for i := range headings {
		headings[i] = gmath.RadToVec(gmath.Rad(i) * 2 * math.Pi / bearings)
	}
	return headings
}()

// wander lets creatures stroll and rest by turns.
func wander(r *world.Region) world.System {
	creatures := world.NewView(r, components.Wander)
	return func() {
		now := r.Now()
		for inst, whim := range creatures.All() {
			switch {
			case now >= whim.Until:
				decide(r, inst, whim)
			case whim.Intent.IsZero():
				continue
			case inst.Velocity() != whim.Intent:
				whim.Intent = slide(whim.Intent, inst.Velocity())
			}
			r.Walk(inst, motion.Intent{Velocity: whim.Intent})
		}
	}
}

// slide returns what is left of an intent after a bump: the part along the wall.
func slide(intent, moved motion.Velocity) motion.Velocity {
	if moved.X != intent.X {
		intent.X = 0
	}
	if moved.Y != intent.Y {
		intent.Y = 0
	}
	return intent
}

func decide(r *world.Region, inst *world.Instance, whim *components.WanderData) {
	var dice rand.PCG
	dice.Seed(uint64(inst.Ref()), uint64(r.Now()))
	ticks := func(fewest, most uint64) tick.Tick { return tick.Tick(fewest + dice.Uint64()%(most-fewest)) }
	record := inst.Record()

	switch toLeader, following := leader(r, inst, whim); {
	case following:
		whim.Intent, whim.Until = motion.Velocity{}, r.Now()+ticks(10, 20)
		if toLeader.Len() > followNear {
			whim.Intent = motion.Toward(toLeader, record.Speed)
		}
	case record.Restless:
		heading := compass[dice.Uint64()%bearings]
		whim.Intent, whim.Until = motion.Along(heading, record.Speed), r.Now()+ticks(10, 31)
	case whim.Intent.IsZero() && dice.Uint64()%4 != 0:
		heading := compass[dice.Uint64()%8*bearings/8]
		whim.Intent, whim.Until = motion.Along(heading, record.Speed), r.Now()+ticks(20, 60)
	default:
		whim.Intent, whim.Until = motion.Velocity{}, r.Now()+ticks(40, 120)
	}
}

// leader returns the way to whom a creature follows, if they are in sight.
func leader(r *world.Region, inst *world.Instance, whim *components.WanderData) (gmath.Vec, bool) {
	if whim.Follow.Ref == 0 {
		return gmath.Vec{}, false
	}
	seen, ok := r.See(whim.Follow.Ref)
	way := seen.Spot.Pos.Sub(inst.Spot().Pos)
	return way, ok && way.Len() <= followFar
}
