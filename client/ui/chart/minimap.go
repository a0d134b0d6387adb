package chart

import (
	"image"
	"math"

	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/daytime"
)

const (
	// miniPoints shows no more than the cells around the avatar's own.
	miniPoints = 128
	rimPoints  = 5
	footPoints = 22
)

// ShowMinimap shows it in the top right corner of free, and returns where that is. It
// shows nothing until the avatar has been outdoors.
func (c *Chart) ShowMinimap(s *kit.Screen, free image.Rectangle) image.Rectangle {
	place := kit.Rect(free.Max.X-miniPoints-2*rimPoints, free.Min.Y, miniPoints+2*rimPoints, miniPoints+footPoints+2*rimPoints)
	if !c.known || c.window.open || !place.In(free) {
		return image.Rectangle{}
	}
	p, _ := s.Card("minimap", place)
	area := p.Area().Inset(rimPoints)
	foot := kit.CutBottom(&area, footPoints).Inset(2)
	c.mini.show(p, area, c.explored, project(area.Add(place.Min), s.Scale, zoom{0, 2}, c.here))
	if c.mini.dimmed = 0; c.seen.Hour != nil {
		// At full brightness it would glare at night.
		c.mini.dimmed = float32(0.3 * (1 - c.seen.Hour.Daylight()))
		showClock(p, foot, *c.seen.Hour)
	}
	if hint := s.HintFor(input.Map, "Map"); hint.Key != "" {
		p.Hint(new(kit.CutRight(&foot, s.HintWidth(hint, kit.Small)+2)), hint, kit.Small)
	}
	if p.Clicked(p.Area()) {
		c.Toggle()
	}
	c.showPins(s, &c.mini, false)
	return place
}

// showClock shows the sun or the moon, and the time to the last ten minutes.
func showClock(p *kit.Panel, r image.Rectangle, h daytime.Hour) {
	dial := kit.CutLeft(&r, 18)
	centre := dial.Min.Add(dial.Max).Div(2)
	if h >= daytime.Sunrise && h < daytime.Sunset {
		p.Dot(centre, 7, kit.Gold.Fade(0.3))
		p.Dot(centre, 5, kit.Gold)
	} else {
		p.Dot(centre, 6, kit.Ink)
		p.Dot(centre.Add(image.Pt(3, -2)), 5, kit.Surface)
	}
	kit.CutLeft(&r, 2)
	// A few seconds more keep rounding from showing the minute before.
	p.Text(r, daytime.Hour((math.Floor(float64(h)*6)+0.01)/6).String(), kit.SmallStrong, kit.Ink)
}
