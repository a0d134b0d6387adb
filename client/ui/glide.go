package ui

import (
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

const maxGlideSeconds = 10

// glider carries out lent controls.
type glider struct {
	// velocity nears goal by rate in each second. All are in tiles a second.
	velocity, goal gmath.Vec
	rate           float64
	steppedAt      time.Duration
}

// steer returns the velocity for the keys' direction and speed. It changes at most
// once a tick, since each change is a message.
func (g *glider) steer(lent *protocol.Grants_Controls, direction gmath.Vec, speed float64, now time.Duration) motion.Velocity {
	if elapsed := now - g.steppedAt; elapsed >= tick.Length {
		if direction.IsZero() {
			direction = gmath.Vec{X: bounded(lent.X, -1e6, 1e6), Y: bounded(lent.Y, -1e6, 1e6)}
		}
		if lent.Speed > 0 {
			speed = bounded(lent.Speed, 0, motion.TopSpeed)
		}
		goal, glide := direction.Normalized().Mulf(speed), bounded(lent.Glide, 0, maxGlideSeconds)
		if goal != g.goal {
			g.goal, g.rate = goal, goal.DistanceTo(g.velocity)/max(glide, 1e-3)
		}
		g.velocity, g.steppedAt = g.velocity.MoveTowards(goal, g.rate*elapsed.Seconds()), now
	}
	// Toward rounds down, so the least error in a sum would cost a whole unit.
	return motion.Toward(g.velocity, g.velocity.Len()+1e-9)
}

// bounded keeps a script's number in range. NaN counts as zero.
func bounded(value float32, lo, hi float64) float64 {
	if value > 0 || value < 0 {
		return gmath.Clamp(float64(value), lo, hi)
	}
	return gmath.Clamp(0, lo, hi)
}
