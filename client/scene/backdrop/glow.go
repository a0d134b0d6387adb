package backdrop

import (
	"image"
	"image/color"
)

// glowStrength is how many 256ths of its colour a glow adds at its centre.
const glowStrength = 150

// Glow is a pool of light on the ground, under all upright tiles.
type Glow struct {
	At     image.Point
	Radius int
	Colour color.RGBA
}

// Bounds holds all that g lights.
func (g Glow) Bounds() image.Rectangle { return image.Rectangle{g.At, g.At}.Inset(-g.Radius) }

func (b *Backdrop) shine(g Glow) {
	r := g.Bounds().Intersect(b.Canvas.Rect)
	if r.Empty() {
		return
	}
	reach, light := g.Radius*g.Radius, [3]int{int(g.Colour.R), int(g.Colour.G), int(g.Colour.B)}
	perArea := 1 << 24 / reach
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, dy := b.Canvas.Pix[b.Canvas.PixOffset(r.Min.X, y):][:4*r.Dx()], y-g.At.Y
		for dx := r.Min.X - g.At.X; len(row) >= 4; dx, row = dx+1, row[4:] {
			near := (reach - dx*dx - dy*dy) * perArea >> 16
			if near <= 0 {
				continue
			}
			// Only the room left below white is filled, so glows can overlap.
			share := near * near * glowStrength >> 16
			for c := range light {
				row[c] += uint8(int(0xff-row[c]) * light[c] * share >> 16)
			}
		}
	}
}
