package main

import (
	"slices"

	"github.com/farfield-engine/farfield/assets/art"
)

// The colours of light.
const (
	lamplight    colour = 0xffc882
	firelight    colour = 0xffa85a
	crystalLight colour = 0xa890ff
	sporeLight   colour = 0x60d8c0
)

func (c colour) described() art.Colour { return art.Colour{uint8(c >> 16), uint8(c >> 8), uint8(c)} }

// lighting adds a light that comes on with the dark, some pixels from the anchor.
func (d sprite) lighting(x, y int, tiles float64, c colour) sprite {
	d.lights = append(slices.Clip(d.lights), art.Light{At: [2]int{x, y}, Radius: tiles, Colour: c.described()})
	return d
}

// burning adds the light of a fire, and keeps its flames bright.
func (d sprite) burning(x, y int, tiles float64) sprite {
	d.lights = append(slices.Clip(d.lights), art.Light{At: [2]int{x, y}, Radius: tiles, Colour: firelight.described(), Flicker: 0.2, Always: true})
	return d.shining(flame[:]...)
}

// shining keeps some colours bright in the dark.
func (d sprite) shining(colours ...colour) sprite {
	for _, c := range colours {
		d.glow = append(slices.Clip(d.glow), art.Glow{From: c.described()})
	}
	return d
}

// glazed lights a building's windows at night.
func (d sprite) glazed() sprite {
	for i, tone := range [...]int{2, 2, 3, 3, 4} {
		d.glow = append(slices.Clip(d.glow), art.Glow{From: glass[i].described(), To: new(flame[tone].described())})
	}
	return d
}

// sounding names the loops that are heard near it by day and by night.
func (d sprite) sounding(day, night string) sprite {
	d.daySound, d.nightSound = day, night
	return d
}

// last returns the tile that was added last.
func (s *sheet) last() *art.TileDescription { return &s.tiles[len(s.tiles)-1] }

// floor makes the last tile one of interiors, with their light by day and by night.
func (s *sheet) floor(step string, day, night colour) {
	t := s.last()
	t.Step, t.Indoors, t.IndoorsNight = step, new(day.described()), new(night.described())
}
