package picture

import (
	"image"
	"math"

	"github.com/quasilyte/gmath"
)

// Affine takes (x, y) to (XX·x + XY·y + X, YX·x + YY·y + Y). The fields are the
// elements of a 2×3 matrix, row by row.
type Affine struct {
	XX, XY, X float64
	YX, YY, Y float64
}

// Shift returns the transform that only moves.
func Shift(by gmath.Vec) Affine { return Affine{XX: 1, X: by.X, YY: 1, Y: by.Y} }

// Scale returns the transform that only stretches.
func Scale(by gmath.Vec) Affine { return Affine{XX: by.X, YY: by.Y} }

// Turn returns a clockwise turn about the origin. Right angles are exact.
func Turn(degrees float64) Affine {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Affine{XX: cos, XY: -sin, YX: sin, YY: cos}
}

// Apply transforms a point.
func (a Affine) Apply(v gmath.Vec) gmath.Vec {
	return gmath.Vec{X: a.XX*v.X + a.XY*v.Y + a.X, Y: a.YX*v.X + a.YY*v.Y + a.Y}
}

// Moved returns a followed by a shift.
func (a Affine) Moved(by gmath.Vec) Affine {
	a.X += by.X
	a.Y += by.Y
	return a
}

// Then returns a followed by b.
func (a Affine) Then(b Affine) Affine {
	return Affine{
		b.XX*a.XX + b.XY*a.YX, b.XX*a.XY + b.XY*a.YY, b.XX*a.X + b.XY*a.Y + b.X,
		b.YX*a.XX + b.YY*a.YX, b.YX*a.XY + b.YY*a.YY, b.YX*a.X + b.YY*a.Y + b.Y,
	}
}

// Inverse returns the transform that undoes a, or false if a flattens the plane.
func (a Affine) Inverse() (Affine, bool) {
	det := a.XX*a.YY - a.XY*a.YX
	if math.Abs(det) < 1e-18 {
		return Affine{}, false
	}
	b := Affine{XX: a.YY / det, XY: -a.XY / det, YX: -a.YX / det, YY: a.XX / det}
	return b.Moved(b.Apply(gmath.Vec{X: -a.X, Y: -a.Y})), true
}

// Box returns the whole pixels that a rectangle of the given size, with a corner
// at the origin, touches once it is transformed.
func (a Affine) Box(size gmath.Vec) image.Rectangle {
	xx, xy, yx, yy := a.XX*size.X, a.XY*size.Y, a.YX*size.X, a.YY*size.Y
	return image.Rect(
		int(math.Floor(a.X+min(xx, 0)+min(xy, 0))), int(math.Floor(a.Y+min(yx, 0)+min(yy, 0))),
		int(math.Ceil(a.X+max(xx, 0)+max(xy, 0))), int(math.Ceil(a.Y+max(yx, 0)+max(yy, 0))))
}
