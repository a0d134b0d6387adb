package picture

import (
	"image/color"
	"time"

	"github.com/quasilyte/gmath"
)

// Piece is one sprite to draw over those before it, with nearest-pixel sampling.
type Piece struct {
	// Sprite is the still picture. Draw what [Piece.At] returns.
	Sprite
	// Frames are the animation, if there is one. They are shared: do not edit them.
	Frames []Frame
	// Placement takes the sprite's pixels, counted from the corner of its source
	// rectangle, to the map's. The view's parallax is in it.
	Placement Affine
	// Opacity is from 0 to 1.
	Opacity float64
	// Tint multiplies every channel, alpha too.
	Tint color.NRGBA
	// Parallax is the layer's factor.
	Parallax gmath.Vec
	// Layer is an index into [Plan.Layers], and Level is that layer's.
	Layer int
	Level Level
	// Foot is the y of the ground that the piece stands on.
	Foot float64
	// Object is the id of a tile object, and otherwise zero.
	Object uint32
}

// At returns what to draw when animations have run for some time. A frame of
// another size is stretched over the still picture's place, as in Tiled.
func (p *Piece) At(elapsed time.Duration) (Sprite, Affine) {
	if len(p.Frames) == 0 {
		return p.Sprite, p.Placement
	}
	sprite := frameAt(p.Frames, max(elapsed, 0))
	return sprite, Scale(p.Size().Div(sprite.Size())).Then(p.Placement)
}

func frameAt(frames []Frame, elapsed time.Duration) Sprite {
	for {
		var end time.Duration
		for i := range frames {
			if end += frames[i].Duration; elapsed < end || frames[i].Duration <= 0 {
				return frames[i].Sprite
			}
		}
		elapsed %= end
	}
}
