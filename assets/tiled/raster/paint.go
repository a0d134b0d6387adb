package raster

import (
	"image"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// factors multiply premultiplied red, green, blue and alpha. One is 1<<16.
type factors [4]uint32

func shade(piece *picture.Piece) factors {
	t := piece.Tint
	alpha := piece.Opacity * float64(t.A) / 255
	factor := func(channel uint8) uint32 { return uint32(math.Round(alpha * float64(channel) / 255 * (1 << 16))) }
	return factors{factor(t.R), factor(t.G), factor(t.B), factor(255)}
}

// tie gives a sample on the border of two source pixels to the first, as in Tiled.
const tie = 1.0 / (1 << 14)

// paint draws a sprite over the part of a canvas within clip.
func paint(canvas *image.RGBA, clip image.Rectangle, pixels *image.RGBA, sprite picture.Sprite, placement picture.Affine, f factors) {
	back, ok := placement.Inverse()
	if !ok {
		return
	}
	back = back.Moved(gmath.VecFromStd(sprite.Source.Min).Sub(gmath.Vec{X: tie, Y: tie}))
	source := sprite.Source.Intersect(pixels.Rect)
	low, high := gmath.VecFromStd(source.Min), gmath.VecFromStd(source.Max)
	box := placement.Box(sprite.Size()).Intersect(clip)
	plain := f == factors{1 << 16, 1 << 16, 1 << 16, 1 << 16}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		start := back.Apply(gmath.Vec{X: float64(box.Min.X) + 0.5, Y: float64(y) + 0.5})
		row := canvas.Pix[canvas.PixOffset(box.Min.X, y):]
		for i := range box.Dx() {
			u, v := start.X+float64(i)*back.XX, start.Y+float64(i)*back.YX
			if !(u >= low.X && u < high.X && v >= low.Y && v < high.Y) {
				continue
			}
			from, to := (*[4]uint8)(pixels.Pix[int(v)*pixels.Stride+4*int(u):]), (*[4]uint8)(row[4*i:])
			switch {
			case from[3] == 0:
			case from[3] == 255 && plain:
				*to = *from
			default:
				kept := 255 - (uint32(from[3])*f[3]+1<<15)>>16
				for c := range to {
					to[c] = uint8((uint32(from[c])*f[c]+1<<15)>>16 + (uint32(to[c])*kept+127)/255)
				}
			}
		}
	}
}
