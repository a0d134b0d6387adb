package scene

import (
	"cmp"
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

// Figure is an instance as it appears in one frame.
type Figure struct {
	// Ref picks among the variants of a sprite, and tells one avatar from another.
	Ref ref.Num
	// Sprite names the art. An unknown name draws the fallback sprite.
	Sprite string
	// Look is 0 for the usual appearance, and 1 for a harvested source or a lit lamp.
	Look int
	// Pos is where the feet are, in tiles.
	Pos gmath.Vec
	// Velocity is in tiles a second.
	Velocity gmath.Vec
	// Facing is the last direction of movement, or zero.
	Facing gmath.Vec
	// Flying figures are drawn above everything else.
	Flying bool
	// Body, if set, is drawn instead of Sprite.
	Body *Body
	// Sitting avatars are drawn over whatever has the same Pos.
	Sitting bool
	// Attached things are drawn in order, but for those on a HUD or unknown point.
	Attached []Attachment
	Light    Light
}

// Body is how an avatar looks.
type Body struct {
	// Key is equal only for bodies that look alike, in Bakes and in Params.
	Key    blob.Hash
	Bakes  [appearance.Slots][]byte
	Params appearance.Params
}

// Attachment is a thing on one of an avatar's points.
type Attachment struct {
	Sprite, Point string
	Look          int
	Light         Light
}

// Light falls on all around a figure, at any hour. The zero Light is none.
type Light struct {
	// Radius is in tiles.
	Radius float64
	Colour appearance.Colour
}

// gait returns whether f is idle, walking or running, its animation's clock, and
// the way that it is heading.
func (f *Figure) gait(canRun bool, now time.Duration) (appearance.Action, time.Duration, gmath.Vec) {
	switch speed := f.Velocity.Len(); {
	case speed > (motion.WalkSpeed+motion.RunSpeed)/2 && canRun:
		return appearance.Run, now * 3 / 2, f.Velocity
	case speed > 0.05:
		return appearance.Walk, now, f.Velocity
	}
	return appearance.Idle, now / 4, f.Facing
}

// pose returns which of a set of poses f is in, and its animation's clock.
func (f *Figure) pose(poses art.Poses, now time.Duration) (int, time.Duration) {
	gait, clock, heading := f.gait(poses == art.Gaits, now)
	switch poses {
	case art.Strides:
		if heading.X < 0 || heading.IsZero() && f.variety()>>9&1 == 0 {
			return 2 + int(gait), clock
		}
		return int(gait), clock
	case art.Gaits:
		return 3*int(direction(heading)) + int(gait), clock
	}
	return stillPose(poses, f.Look, direction(heading)), now
}

// stillPose returns the pose of a thing that does not walk.
func stillPose(poses art.Poses, look int, facing appearance.Direction) int {
	look = min(max(look, 0), 1)
	switch poses {
	case art.Looks:
		return look
	case art.Facings:
		return int(facing)
	case art.FacingLooks:
		return look*int(appearance.Directions) + int(facing)
	}
	return 0
}

// frame returns which frame of an avatar's sheet f is in. It keeps step with a
// sprite that has four frames of [art.Gaits].
func (f *Figure) frame(fps int, now time.Duration) appearance.Frame {
	action, clock, heading := f.gait(true, now)
	step := uint(clock.Milliseconds()*int64(fps)/1000) + uint(f.variety()>>16)
	if f.Sitting {
		action = appearance.Sit
	} else if action == appearance.Idle {
		step /= 2
	}
	return appearance.FrameOf(direction(heading), action, step)
}

// direction makes diagonals face sideways, with a margin so that rounding never
// flips them.
func direction(heading gmath.Vec) appearance.Direction {
	switch sideways := math.Abs(heading.X) > 0.8*math.Abs(heading.Y); {
	case sideways && heading.X > 0:
		return appearance.East
	case sideways:
		return appearance.West
	case heading.Y < 0:
		return appearance.North
	}
	return appearance.South
}

func (f *Figure) variety() uint32 { return uint32(uint64(f.Ref) * 0x9e3779b97f4a7c15 >> 32) }

func byDepth(a, b *Figure) int {
	return cmp.Or(last(a.Flying, b.Flying), cmp.Compare(a.Pos.Y, b.Pos.Y), last(a.Sitting, b.Sitting), cmp.Compare(a.Ref, b.Ref))
}

// last orders true after false.
func last(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
