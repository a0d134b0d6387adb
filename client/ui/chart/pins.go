package chart

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// maxPins bounds the places, and the players, on one pane.
	maxPins    = 48
	pinPoints  = 18
	namePoints = 160
)

// pins puts marks over a pane. Each is a panel of its own, so that it moves without
// being painted again.
type pins struct {
	*pane
	s *kit.Screen
	// named is set for a pane with room for names, and taken has those so far.
	named bool
	taken []image.Rectangle
}

func (c *Chart) showPins(s *kit.Screen, on *pane, named bool) {
	p := pins{pane: on, s: s, named: named}
	shown := 0
	for _, place := range on.places {
		if shown < maxPins && p.mark(fmt.Sprint(place.At), grid.TileCentre(place.At.X, place.At.Y), place.Name, kit.Ink) {
			shown++
		}
	}
	shown = 0
	for _, t := range c.seen.Things {
		if t.Record == assets.PlayerRecord && t.Space == grid.Exterior && shown < maxPins && p.mark(fmt.Sprint(t.Ref), t.Pos, t.Name, kit.Sky) {
			shown++
		}
	}
	if c.seen.Goal != nil {
		if tag := p.pin("goal", *c.seen.Goal, pinPoints); tag == nil {
			p.point("goal", *c.seen.Goal, kit.Gold)
		} else {
			for i, colour := range [...]kit.Colour{kit.Night, kit.Gold, kit.Night} {
				tag.Dot(tag.Area().Max.Div(2), [...]int{8, 6, 2}[i], colour)
			}
		}
	}
	switch tag := p.pin("avatar", c.here, pinPoints+4); {
	case tag == nil:
		p.point("avatar", c.here, kit.Red)
	case c.seen.Avatar.Facing.IsZero():
		arrow(tag, gmath.Vec{Y: 1}, kit.Red)
	default:
		arrow(tag, c.seen.Avatar.Facing, kit.Red)
	}
}

// pin returns a square panel centred on a position, or nil if that is out of view.
func (p *pins) pin(id string, pos gmath.Vec, side int) *kit.Panel {
	if at := p.toScreen(pos); at.In(p.screen.Inset(p.pixels(side / 2))) {
		return p.tag(id, at, side, side)
	}
	return nil
}

func (p *pins) tag(id string, centre image.Point, width, height int) *kit.Panel {
	return p.s.Tag(p.id+" "+id, gmath.VecFromStd(centre.Add(image.Pt(0, p.pixels(height)/2))), width, height)
}

func (p *pins) pixels(points int) int { return int(math.Round(float64(points) * p.s.Scale)) }

// mark shows a dot, and a name above it if there is room. It reports whether it did
// either. Where names crowd, the dots are left out too.
func (p *pins) mark(id string, pos gmath.Vec, name string, colour kit.Colour) bool {
	const side, height = 10, 16
	at := p.toScreen(pos)
	if !at.In(p.screen) || slices.ContainsFunc(p.taken, at.In) {
		return false
	}
	if dot := p.pin(id, pos, side); dot != nil {
		dot.Dot(image.Pt(side/2, side/2), 4, kit.Night)
		dot.Dot(image.Pt(side/2, side/2), 3, colour)
	}
	if !p.named {
		return true
	}
	width, centre := min(p.s.Width(name, kit.SmallStrong), namePoints)+10, at.Sub(image.Pt(0, p.pixels(height+2)))
	room := kit.Centred(image.Rectangle{centre, centre}, p.pixels(width), p.pixels(height))
	if room.In(p.screen) && !slices.ContainsFunc(p.taken, room.Overlaps) {
		p.taken = append(p.taken, room)
		tag := p.tag(id+" name", centre, width, height)
		tag.Round(tag.Area(), 4, kit.Shade)
		tag.TextCentre(tag.Area(), name, kit.SmallStrong, colour)
	}
	return true
}

// point shows the way to a position that is out of view, at the edge.
func (p *pins) point(id string, pos gmath.Vec, colour kit.Colour) {
	inside := p.screen.Inset(p.pixels(pinPoints / 2))
	middle, half := inside.Min.Add(inside.Max).Div(2), gmath.VecFromStd(inside.Size()).Mulf(0.5)
	if way := gmath.VecFromStd(p.toScreen(pos).Sub(middle)); !way.IsZero() && !inside.Empty() {
		edge := way.Divf(max(math.Abs(way.X)/half.X, math.Abs(way.Y)/half.Y))
		arrow(p.tag(id, middle.Add(nearest(edge)), pinPoints+2, pinPoints+2), way, colour)
	}
}

// arrow turns in steps, since each turn paints the panel again.
func arrow(tag *kit.Panel, way gmath.Vec, colour kit.Colour) {
	const step = math.Pi / 16
	radians := math.Round(float64(way.Angle())/step) * step
	for _, offset := range [...]image.Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		tag.Arrow(tag.Area().Inset(2).Add(offset), radians, kit.Night)
	}
	tag.Arrow(tag.Area().Inset(2), radians, colour)
}
