package backdrop

import (
	"image"
	"image/color"
)

// glowStrength is how many 256ths of the way to its colour a glow takes the ground
// at its centre.
const glowStrength = 200

// Glow is a pool of light on the ground, under all upright tiles.
type Glow struct {
	At     image.Point
	Radius int
	Colour color.RGBA
}

// Bounds holds all that g lights.
func (g Glow) Bounds() image.Rectangle { return image.Rectangle{g.At, g.At}.Inset(-g.Radius) }

// Shine lights a picture that has the same coordinates as g.
func (g Glow) Shine(on *image.RGBA) {
	r := g.Bounds().Intersect(on.Rect)
	if r.Empty() {
		return
	}
	reach, light := g.Radius*g.Radius, [3]int{pale(g.Colour.R), pale(g.Colour.G), pale(g.Colour.B)}
	perArea := 1 << 24 / reach
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, dy := on.Pix[on.PixOffset(r.Min.X, y):][:4*r.Dx()], y-g.At.Y
		for dx := r.Min.X - g.At.X; len(row) >= 4; dx, row = dx+1, row[4:] {
			near := (reach - dx*dx - dy*dy) * perArea >> 16
			if near <= 0 {
				continue
			}
			// Nothing gets brighter than the light, however many overlap.
			share := near * near * glowStrength >> 16
			for c := range light {
				row[c] += uint8(max(light[c]-int(row[c]), 0) * share >> 8)
			}
		}
	}
}

// pale lifts a channel towards white, so that a light shows on sunlit ground.
func pale(channel uint8) int { return 0x66 + int(channel)*3/5 }
