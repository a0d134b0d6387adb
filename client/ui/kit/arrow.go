package kit

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// Arrow paints an arrowhead that fills r, turned clockwise from east.
func (p *Panel) Arrow(r image.Rectangle, radians float64, c Colour) {
	p.add(mark{area: r, colour: c, arrow: true, radians: radians})
}

const arrowPixels = 64

func (p *painter) paintArrow(dst *ebiten.Image, r image.Rectangle, m mark) {
	if p.arrow == nil {
		p.arrow = ebiten.NewImageFromImage(drawArrow())
	}
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	scale := float64(min(r.Dx(), r.Dy())) / arrowPixels
	op.GeoM.Translate(-arrowPixels/2, -arrowPixels/2)
	op.GeoM.Rotate(m.radians)
	op.GeoM.Scale(scale, scale)
	op.GeoM.Translate(float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2)
	op.ColorScale.ScaleWithColor(m.colour)
	dst.DrawImage(p.arrow, &op)
}

// drawArrow returns a dart that points east, and stays in its square as it turns.
func drawArrow() image.Image {
	picture := image.NewAlpha(image.Rect(0, 0, arrowPixels, arrowPixels))
	for y := range arrowPixels {
		for x := range arrowPixels {
			along, across := float64(x)+0.5-arrowPixels/2, math.Abs(float64(y)+0.5-arrowPixels/2)
			sides, notch := (30-along)*0.36-across, along+11+0.65*across
			picture.SetAlpha(x, y, color.Alpha{A: uint8(255 * min(max(min(sides, notch)/2+0.5, 0), 1))})
		}
	}
	return picture
}
