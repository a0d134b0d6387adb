package lighting

import (
	"image"
	"math"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/grid"
)

// Lamp is a pool of light. Its lengths are in art pixels.
type Lamp struct {
	At     image.Point
	Radius int
	Colour art.Colour
	// Strength is from 0 to 1.
	Strength float64
}

// Bounds holds all that l lights.
func (l Lamp) Bounds() image.Rectangle { return image.Rectangle{l.At, l.At}.Inset(-l.Radius) }

// Source is something that may have lights.
type Source struct {
	Lights []art.Light
	// At is where its anchor is.
	At image.Point
	// Lit says that it has the second of [art.Looks].
	Lit     bool
	Variety uint32
}

// Lamps appends those of a source's lights that are on.
func (s Source) Lamps(to []Lamp, a Ambient, now time.Duration) []Lamp {
	for _, l := range s.Lights {
		strength := 1 - l.Flicker*waver(s.Variety, now)
		if !l.Always {
			strength *= a.Kindled(s.Variety)
		}
		if strength > 0 && (s.Lit || !l.Lit) {
			to = append(to, Lamp{s.At.Add(image.Pt(l.At[0], l.At[1])), int(l.Radius * grid.TilePixels), l.Colour, strength})
		}
	}
	return to
}

// waver wanders between 0 and 1, as a flame does.
func waver(variety uint32, now time.Duration) float64 {
	t := now.Seconds() + float64(variety>>16)
	return 0.5 + 0.25*math.Sin(5.3*t) + 0.15*math.Sin(11.9*t) + 0.1*math.Sin(19.7*t)
}
