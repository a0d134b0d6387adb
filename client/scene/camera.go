package scene

import (
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

// The view that [Frame] aims for, in art pixels. A window of 1280×720 shows it
// at a scale of 3.
const (
	viewWidth  = 1280.0 / 3
	viewHeight = 720.0 / 3
)

// Camera maps a space onto the screen.
type Camera struct {
	Space grid.Space
	// Centre is the position in the middle of the screen, in tiles.
	Centre gmath.Vec
	// Scale is screen pixels per art pixel.
	Scale float64
	// Width and Height are the size of the screen in pixels.
	Width, Height int
}

// Frame returns a camera on centre for a screen of the given size. Its scale is
// a whole number, large enough that the screen shows no more than reachTiles
// from the centre along either axis.
func Frame(space grid.Space, centre gmath.Vec, width, height int, reachTiles float64) Camera {
	w, h := float64(width), float64(height)
	// Rounding halves down shows a little more of the world at 1920×1080.
	scale := max(1, math.Ceil(math.Sqrt(w*h/(viewWidth*viewHeight))-0.55))
	if reachTiles > 0 {
		scale = max(scale, math.Ceil(max(w, h)/2/(reachTiles*grid.TilePixels)))
	}
	return Camera{Space: space, Centre: centre, Scale: scale, Width: width, Height: height}
}

// Sharpened returns c at the nearest scale that gives each pixel of a map's tile a
// whole number of screen pixels, if one is near and within reachTiles.
func (c Camera) Sharpened(tilePixels int, reachTiles float64) Camera {
	// A tie goes to the larger scale, which is tried last.
	nearest, best := 1.5, c
	for scale := math.Ceil(c.Scale / nearest); scale <= 1.5*c.Scale && tilePixels > 0; scale++ {
		sees := float64(max(c.Width, c.Height)) / 2 / (scale * grid.TilePixels)
		if ratio := max(scale/c.Scale, c.Scale/scale); ratio <= nearest && sees <= reachTiles && int(scale)*grid.TilePixels%tilePixels == 0 {
			nearest, best.Scale = ratio, scale
		}
	}
	return best
}

// ToScreen converts a position in tiles to screen pixels.
func (c Camera) ToScreen(pos gmath.Vec) gmath.Vec {
	return pos.Sub(c.Centre).Mulf(c.Scale * grid.TilePixels).Add(c.middle())
}

// ToWorld converts screen pixels to a position in tiles.
func (c Camera) ToWorld(point gmath.Vec) gmath.Vec {
	return point.Sub(c.middle()).Divf(c.Scale * grid.TilePixels).Add(c.Centre)
}

// Cells returns the cells that any part of the screen shows.
func (c Camera) Cells() grid.Area {
	lo := c.ToWorld(gmath.Vec{}).Divf(grid.CellTiles)
	hi := c.ToWorld(c.middle().Mulf(2)).Divf(grid.CellTiles)
	return grid.Area{
		Space: c.Space,
		MinX:  int32(math.Floor(lo.X)), MinY: int32(math.Floor(lo.Y)),
		MaxX: int32(math.Ceil(hi.X)), MaxY: int32(math.Ceil(hi.Y)),
	}
}

func (c Camera) middle() gmath.Vec {
	return gmath.Vec{X: float64(c.Width) / 2, Y: float64(c.Height) / 2}
}
