package ui

import (
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// doorTouch is a little more than the distance from a door's centre to a
	// body that stands against its tile, and doorStep than to the next tile's.
	doorTouch = 0.9
	doorStep  = 1.6
	// arrivalGrace is how long a confirmed journey may take to arrive.
	arrivalGrace = 2 * time.Second
)

// pilot turns keys into movement: on foot, through doors and in flight.
type pilot struct {
	client  *client.Client
	errands *errands
	sight   *sight

	sandbox, flying bool
	doors           doorLatch
	glider          glider
	// journey is the door or teleport under way, if any.
	journey *journey
}

type journey struct {
	// arrivals is the count from before it began.
	arrivals int
	// over is when to stop waiting. It is far off until the server answers.
	over time.Duration
}

// steer keeps the avatar still unless the player can see where it goes.
func (p *pilot) steer(s *kit.Screen, status client.Status, sighted bool) {
	p.sandbox = status.Welcome.GetSandbox()
	p.flying = p.flying && p.sandbox
	if j := p.journey; j != nil && (status.Arrivals != j.arrivals || s.Input.Now >= j.over) {
		p.journey = nil
	}
	direction := s.Walk()
	if status.Phase == client.Playing && sighted && !p.travelling() && !p.flying {
		if door := p.doors.push(p.sight, direction); door != 0 {
			p.travel(p.client.Use(door))
		}
	}
	// Standing still until the arrival leaves the server nothing to contradict.
	still := status.Phase != client.Playing || !sighted || p.travelling()
	if still {
		direction = gmath.Vec{}
	}
	speed := float64(motion.WalkSpeed)
	if p.flying {
		speed = motion.FlySpeed
	} else if s.Holding(input.Run) {
		speed = motion.RunSpeed
	}
	// Rounding keeps a full tilt, and a diagonal, at full speed.
	velocity := motion.Toward(direction, speed*math.Round(direction.Len()*100)/100)
	if lent := p.client.Grants().GetControls(); lent != nil && !still && !p.flying {
		velocity = p.glider.steer(lent, direction, speed, s.Input.Now)
	} else {
		p.glider = glider{steppedAt: s.Input.Now}
	}
	p.client.Steer(motion.Intent{Velocity: velocity, Fly: p.flying})
}

func (p *pilot) travelling() bool { return p.journey != nil }

// travel holds the avatar still until an action has moved it, or has failed.
func (p *pilot) travel(action client.Pending) {
	j := &journey{arrivals: p.sight.arrivals, over: math.MaxInt64}
	p.journey, p.doors.armed = j, false
	p.errands.Await(action, func(outcome client.Outcome) {
		if j.over = p.errands.now; outcome.Err == nil {
			j.over += arrivalGrace
		}
	})
}

// Teleport goes to the free ground nearest to a spot.
func (p *pilot) Teleport(to grid.Spot) {
	if !p.travelling() {
		p.travel(p.client.Teleport(to))
	}
}

// Flying reports whether fly mode is on.
func (p *pilot) Flying() bool { return p.flying }

// ToggleFlying takes off, or lands on the nearest free ground.
func (p *pilot) ToggleFlying() {
	if !p.sandbox {
		p.errands.Advise("This server does not let players fly.")
		return
	}
	p.flying = !p.flying
	if at := p.sight.avatar.Spot; !p.flying && !p.client.Free(grid.TileAt(at.Pos)) {
		p.Teleport(at)
	}
}

// doorLatch uses a door once for each time that the avatar walks into it.
type doorLatch struct{ armed bool }

// push returns the door to go through, or zero. After one it waits until the
// player stops heading for any, so neither a refusal nor an arrival beside the
// way back repeats it.
func (l *doorLatch) push(s *sight, direction gmath.Vec) ref.Num {
	door, ahead := s.nearest(func(t client.Thing, r *assets.Record) bool {
		offset := t.Pos.Sub(s.avatar.Pos)
		return r.Door && offset.Len() <= doorStep && offset.Normalized().Dot(direction.Normalized()) > 0.6
	})
	if !ahead {
		l.armed = true
		return 0
	}
	if !l.armed || s.distance(door) > doorTouch {
		return 0
	}
	l.armed = false
	return door.Ref
}
