package feed

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// pastLegs is enough for the viewers of a busy server, who show others five ticks ago.
const pastLegs = 5

// Sight is a thing as seen through a feed.
type Sight struct {
	Ref    ref.Num
	Record string
	Count  int
	Name   string
	Look   int
	Guise  uint32
	// Components are its replicated components.
	Components []*Component
	// Heading is its last velocity other than zero.
	Heading motion.Velocity

	// latest is how it moves now. past is the legs before that, newest first. It is nil
	// until there are any.
	latest leg
	past   *[pastLegs]leg
}

// leg is motion at one velocity. The thing reached (x, y), in units, by moving
// at that velocity in the given tick, and goes on so until the next leg.
type leg struct {
	tick     tick.Tick
	x, y     int64
	velocity motion.Velocity
}

func (s *Sight) turn(l leg) {
	s.latest = l
	if !l.velocity.IsZero() {
		s.Heading = l.velocity
	}
}

// remember makes the past of s that of a sight, with that sight's latest leg.
func (s *Sight) remember(of *Sight) {
	past := [pastLegs]leg{of.latest}
	if of.past != nil {
		copy(past[1:], of.past[:])
	}
	if s.past == nil {
		s.past = new([pastLegs]leg)
	}
	*s.past = past
}

// Continue gives s, which has just appeared, the past of the same thing as it
// was seen before, perhaps in another cell.
func (s *Sight) Continue(before *Sight) {
	s.remember(before)
	if s.Heading.IsZero() {
		s.Heading = before.Heading
	}
}

// On returns the exact position after tick t, which must not precede the
// latest feed.
func (s *Sight) On(t tick.Tick) gmath.Vec {
	l := &s.latest
	ticks := int64(t - l.tick)
	return motion.At(l.x+int64(l.velocity.X)*ticks, l.y+int64(l.velocity.Y)*ticks)
}

// At returns the position and velocity at any recent time, given in ticks.
func (s *Sight) At(t float64) (gmath.Vec, motion.Velocity) {
	l := &s.latest
	for i := 0; s.past != nil && i < len(s.past) && s.past[i].tick != 0 && t <= float64(l.tick-1); i++ {
		l = &s.past[i]
	}
	return motion.At(l.x, l.y).Add(l.velocity.Over(max(t-float64(l.tick), -1))), l.velocity
}
