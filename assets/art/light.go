package art

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// MaxLightTiles bounds the radius of a light.
	MaxLightTiles = 12
	// maxLights bounds a sprite's lights, and its colours that glow.
	maxLights = 16
)

// Bounds holds all that l lights, in pixels from the anchor.
func (l Light) Bounds() image.Rectangle {
	at := image.Pt(l.At[0], l.At[1])
	return image.Rectangle{at, at}.Inset(-int(l.Radius * grid.TilePixels))
}

func (l Light) validate() error {
	switch {
	case !(l.Radius > 0 && l.Radius <= MaxLightTiles && l.Flicker >= 0 && l.Flicker <= 1):
		return fmt.Errorf("a light needs a radius above 0 and up to %d, and a flicker from 0 to 1", MaxLightTiles)
	case min(l.At[0], l.At[1]) < -maxSpritePixels || max(l.At[0], l.At[1]) > maxSpritePixels:
		return fmt.Errorf("each part of a light's at must be within %d of 0", maxSpritePixels)
	}
	return nil
}

// addGlow checks the sprite's lights, and copies its pixels that shine to glow.
func (s *Sprite) addGlow(sheet, glow *image.RGBA) error {
	if max(len(s.Lights), len(s.Glow)) > maxLights {
		return fmt.Errorf("lights and glow can each list up to %d", maxLights)
	}
	for _, l := range s.Lights {
		if err := l.validate(); err != nil {
			return err
		}
	}
	for _, g := range s.Glow {
		from, to := g.From.RGBA(), cmp.Or(g.To, &g.From).RGBA()
		for i := range s.pictures {
			p := &s.pictures[i]
			for y := p.Body.Min.Y; y < p.Body.Max.Y; y++ {
				for x := p.Body.Min.X; x < p.Body.Max.X; x++ {
					if sheet.RGBAAt(x, y) == from {
						glow.SetRGBA(x, y, to)
						p.Glow = p.Glow.Union(image.Rect(x, y, x+1, y+1))
					}
				}
			}
		}
	}
	return nil
}

// average returns the mean colour of the sprite's body, as opaque as the share of
// a tile that it could cover.
func (s *Sprite) average(sheet *image.RGBA) color.RGBA {
	var r, g, b, n int
	body := s.pictures[0].Body
	for y := body.Min.Y; y < body.Max.Y; y++ {
		for x := body.Min.X; x < body.Max.X; x++ {
			if c := sheet.RGBAAt(x, y); c.A == 0xff {
				r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
			}
		}
	}
	area := max(n, grid.TilePixels*grid.TilePixels)
	return color.RGBA{uint8(r / area), uint8(g / area), uint8(b / area), uint8(0xff * n / area)}
}
