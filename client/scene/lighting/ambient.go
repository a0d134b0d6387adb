// Package lighting works out the light of a view, and shades pictures by it. It does
// so on the CPU and in blocks of art pixels, since one more pass over the screen is
// more than a software GPU has time for.
package lighting

import (
	"math"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/daytime"
)

// Ambient is the light that falls everywhere, as 0xRRGGBB.
type Ambient uint32

const (
	// Day shows the art as it was drawn.
	Day Ambient = 0xffffff
	// Cave is the light of an interior that the content calls dark.
	Cave Ambient = 0x3a3858

	moon Ambient = 0x5e72b2
)

// sky lists the light through the day, which eases from each entry to the next.
var sky = [...]struct {
	from  daytime.Hour
	light Ambient
}{
	{0, moon},
	{daytime.Sunrise - 1.2, moon},
	{daytime.Sunrise - 0.2, 0x9884b8},
	{daytime.Sunrise + 0.6, 0xffc4b4},
	{daytime.Sunrise + 1.5, 0xffecd4},
	{daytime.Morning - 0.5, Day},
	{daytime.Sunset - 3.2, Day},
	{daytime.Sunset - 1.8, 0xffe4b4},
	{daytime.Sunset - 0.7, 0xfcbc9c},
	{daytime.Sunset + 0.2, 0x9c78ac},
	{daytime.Sunset + 1.2, moon},
	{24, moon},
}

// Outdoors returns the light of the sky.
func Outdoors(h daytime.Hour) Ambient {
	for i, next := range sky[1:] {
		if last := sky[i]; h <= next.from {
			return last.light.Toward(next.light, float64((h-last.from)/(next.from-last.from)))
		}
	}
	return moon
}

// Indoors returns the light of an interior with a floor that gives one.
func Indoors(floor *art.Tile, h daytime.Hour) Ambient {
	of := func(c *art.Colour) Ambient { return Ambient(c[0])<<16 | Ambient(c[1])<<8 | Ambient(c[2]) }
	return of(floor.IndoorsNight).Toward(of(floor.Indoors), h.Daylight())
}

// Toward returns a light that is a share of the way from a to b.
func (a Ambient) Toward(b Ambient, share float64) (mixed Ambient) {
	from, to := a.channels(), b.channels()
	for c := range from {
		mixed = mixed<<8 | Ambient(math.Round(from[c]+(to[c]-from[c])*unit(share)))
	}
	return mixed
}

// Darkness is 0 until the evening, and 1 at night.
func (a Ambient) Darkness() float64 {
	c := a.channels()
	return unit((0.88 - (c[0]+2*c[1]+c[2])/(4*255)) / 0.38)
}

// Kindled returns how far the lights of a thing have come on, from 0 to 1. variety is
// a hash, so that a village lights up house by house.
func (a Ambient) Kindled(variety uint32) float64 {
	return unit((a.Darkness() - 0.2 - float64(variety>>12&0xff)/0xff*0.4) * 8)
}

func (a Ambient) channels() [3]float64 {
	return [3]float64{float64(a >> 16 & 0xff), float64(a >> 8 & 0xff), float64(a & 0xff)}
}

func unit(n float64) float64 { return min(max(n, 0), 1) }
