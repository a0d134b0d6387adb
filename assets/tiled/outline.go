package tiled

import (
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// outline is a polygon, or a line through its points if it is open.
type outline struct {
	points []gmath.Vec
	open   bool
}

func rectangle(size gmath.Vec) outline {
	return outline{points: []gmath.Vec{{}, {X: size.X}, size, {Y: size.Y}}}
}

// rounded returns a rectangle whose corners are quarters of an ellipse.
func rounded(size, radius gmath.Vec) outline {
	const steps = 6
	far := size.Sub(radius)
	var o outline
	for quarter, centre := range []gmath.Vec{far, {X: radius.X, Y: far.Y}, radius, {X: far.X, Y: radius.Y}} {
		for i := range steps + 1 {
			spoke := picture.Turn(float64(90*quarter + 90/steps*i)).Apply(gmath.Vec{X: 1})
			o.points = append(o.points, centre.Add(spoke.Mul(radius)))
		}
	}
	return o
}

func (o outline) placed(place picture.Affine) outline {
	points := make([]gmath.Vec, len(o.points))
	for i, p := range o.points {
		points[i] = place.Apply(p)
	}
	return outline{points, o.open}
}

func (o outline) bounds() gmath.Rect {
	r := gmath.Rect{Min: gmath.Vec{X: math.Inf(1), Y: math.Inf(1)}, Max: gmath.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}
	for _, p := range o.points {
		r.Min = gmath.Vec{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = gmath.Vec{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}
