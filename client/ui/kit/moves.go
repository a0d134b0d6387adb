package kit

import (
	"image"
	"math"
	"slices"
)

// nearestStop returns the control that stands for the panel's focus.
func (p *Panel) nearestStop() stop {
	if p.focus.Empty() {
		return p.stops[0]
	}
	distance := func(to stop) int {
		low, high := to.area.Min.Sub(p.focus.Min), to.area.Max.Sub(p.focus.Max)
		return low.X*low.X + low.Y*low.Y + high.X*high.X + high.Y*high.Y
	}
	return slices.MinFunc(p.stops, func(a, b stop) int { return distance(a) - distance(b) })
}

// step goes through a window's controls in the order that they were shown.
func (n *navigator) step(by int) {
	p := n.window
	p.focus = p.stops[(slices.Index(p.stops, p.nearestStop())+by+len(p.stops))%len(p.stops)].area
}

func (n *navigator) move(way image.Point) {
	p := n.window
	if way.X != 0 && p.nearestStop().slides {
		n.slide = way.X
		return
	}
	from := p.focus.Add(p.place.Min)
	window, to := n.next(from, way)
	for _, l := range p.lists {
		if middle(p.focus).In(l.area) && (way.Y < 0 && l.above || way.Y > 0 && l.below) && (window != p || !middle(to).In(l.area)) {
			n.scroll = way.Y
			return
		}
	}
	if window == nil && way.Y != 0 {
		// Past the end, come in again from the other side.
		window, to = n.next(from.Sub(image.Pt(0, way.Y*(p.place.Dy()+from.Dy()))), way)
	}
	if window != nil {
		n.window, window.focus = window, to
	}
}

// next finds the nearest control that lies one way from a place on the screen.
func (n *navigator) next(from image.Rectangle, way image.Point) (window *Panel, to image.Rectangle) {
	// turn makes the way point down.
	turn := func(r image.Rectangle) image.Rectangle {
		if way.X != 0 {
			return image.Rect(r.Min.Y, r.Min.X*way.X, r.Max.Y, r.Max.X*way.X)
		}
		return image.Rect(r.Min.X, r.Min.Y*way.Y, r.Max.X, r.Max.Y*way.Y)
	}
	from, least := turn(from), math.MaxInt
	for _, p := range n.windows {
		for _, at := range p.stops {
			r := turn(at.area.Add(p.place.Min))
			if r.Min.Y < from.Max.Y-2 {
				continue
			}
			aside, offset := max(r.Min.X-from.Max.X+1, from.Min.X-r.Max.X+1, 0), r.Min.X-from.Min.X
			if way.X != 0 && aside > 0 {
				// Sideways, whatever is in the same row comes first.
				aside += MinWidth
			}
			if cost := 64*(r.Min.Y-from.Max.Y+aside/2) + max(offset, -offset); cost < least {
				window, to, least = p, at.area, cost
			}
		}
	}
	return window, to
}
