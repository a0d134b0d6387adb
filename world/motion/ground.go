package motion

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

// Ground is what bodies collide with.
type Ground interface {
	// Solids returns the solid tiles of a cell, or nil if the cell is not at
	// hand. Nothing enters such a cell.
	Solids(grid.Cell) *grid.Solids
}

// Free reports whether a tile is at hand and not solid.
func Free(ground Ground, space grid.Space, x, y int) bool {
	solids := ground.Solids(grid.CellOfTile(space, x, y))
	return solids != nil && !solids.At(x, y)
}

// Fits reports whether a body at spot overlaps free tiles only.
func Fits(ground Ground, spot grid.Spot) bool {
	x, y := Units(spot.Pos.X), Units(spot.Pos.Y)
	for _, tileX := range [...]int64{tileOf(x - halfBody), tileOf(x + halfBody - 1)} {
		for _, tileY := range [...]int64{tileOf(y - halfBody), tileOf(y + halfBody - 1)} {
			if !Free(ground, spot.Space, int(tileX), int(tileY)) {
				return false
			}
		}
	}
	return true
}

// NearestFree returns spot's position if a body fits there, else the middle of
// a free tile in the nearest ring around it, up to radius tiles away.
func NearestFree(ground Ground, spot grid.Spot, radius int) (gmath.Vec, bool) {
	if Fits(ground, spot) {
		return spot.Pos, true
	}
	x, y := grid.TileAt(spot.Pos)
	for ring := 0; ring <= radius; ring++ {
		// Working outward from the middle of each side tries nearer tiles first.
		for off := 0; off <= ring; off++ {
			for _, d := range [...][2]int{
				{off, ring}, {-off, ring}, {ring, off}, {ring, -off},
				{-ring, off}, {-ring, -off}, {off, -ring}, {-off, -ring},
			} {
				if Free(ground, spot.Space, x+d[0], y+d[1]) {
					return grid.TileCentre(x+d[0], y+d[1]), true
				}
			}
		}
	}
	return spot.Pos, false
}
