package scene

import (
	"image"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/grid"
)

// waistPixels is how far above its feet a figure takes and carries its light.
const waistPixels = 6

// SetAmbient changes the light that falls everywhere, which is at first [lighting.Day].
func (s *Scene) SetAmbient(a lighting.Ambient) { s.backdrop.Ambient = a }

// fillLight works out the light of a view whose backdrop has been painted.
func (s *Scene) fillLight(v view, figures []Figure, now time.Duration) {
	lamps, ambient := s.backdrop.Lamps, s.backdrop.Ambient
	for i := range figures {
		f := &figures[i]
		waist := f.waist()
		lamps = f.Light.lamp(lamps, waist)
		if f.Body == nil {
			own := lighting.Source{Lights: s.art.Sprite(f.Sprite).Lights, At: floor(f.Pos.Mulf(grid.TilePixels)), Lit: f.Look > 0, Variety: f.variety()}
			lamps = own.Lamps(lamps, ambient, now)
		}
		for _, a := range f.Attached {
			// A script that sets the light knows better than the art.
			if lamps = a.Light.lamp(lamps, waist); a.Light.Radius <= 0 {
				worn := lighting.Source{Lights: s.wornSprite(a).Lights, At: waist, Lit: a.Look > 0, Variety: f.variety()}
				lamps = worn.Lamps(lamps, ambient, now)
			}
		}
	}
	s.light.Fill(v.pixels, ambient, lamps)
	s.backdrop.Lamps = lamps[:0]
}

func (f *Figure) waist() image.Point {
	return floor(f.Pos.Mulf(grid.TilePixels)).Sub(image.Pt(0, waistPixels))
}

// lamp appends l, unless it is none.
func (l Light) lamp(to []lighting.Lamp, at image.Point) []lighting.Lamp {
	if !(l.Radius > 0) {
		return to
	}
	return append(to, lighting.Lamp{
		At: at, Radius: int(min(l.Radius, art.MaxLightTiles) * grid.TilePixels), Strength: 1,
		Colour: art.Colour{uint8(l.Colour >> 16), uint8(l.Colour >> 8), uint8(l.Colour)},
	})
}
