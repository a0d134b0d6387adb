// Package grid is the geometry of a world: spaces, and the tiles, cells and
// regions that divide them. Positions are in tiles; x grows east and y south.
package grid

import (
	"fmt"
	"math"

	"github.com/quasilyte/gmath"
)

const (
	// TilePixels is the side of a tile in the art.
	TilePixels = 16
	// CellTiles is the side of a cell.
	CellTiles = 1 << cellShift
	// RegionCells is the side of a region.
	RegionCells = 1 << regionShift
	// EdgeTiles is how far the exterior extends from the origin.
	EdgeTiles = 1 << 24
	// EdgeCells is the same distance in cells.
	EdgeCells = EdgeTiles / CellTiles

	cellShift   = 5
	regionShift = 4
)

// Spot is a position in a space.
type Spot struct {
	Space Space
	Pos   gmath.Vec
}

// Cell returns the cell that contains s.
func (s Spot) Cell() Cell {
	x, y := TileAt(s.Pos)
	return CellOfTile(s.Space, x, y)
}

// TileAt returns the coordinates of the tile that contains pos.
func TileAt(pos gmath.Vec) (x, y int) { return int(math.Floor(pos.X)), int(math.Floor(pos.Y)) }

// TileCentre returns the middle of a tile.
func TileCentre(x, y int) gmath.Vec { return gmath.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

// Cell names a square of tiles, the unit of loading, saving and sending.
type Cell struct {
	Space Space
	X, Y  int32
}

// CellOfTile returns the cell that contains a tile.
func CellOfTile(space Space, x, y int) Cell {
	return Cell{space, int32(x >> cellShift), int32(y >> cellShift)}
}

// Origin returns the north-west corner of c.
func (c Cell) Origin() gmath.Vec {
	return gmath.Vec{X: float64(c.X) * CellTiles, Y: float64(c.Y) * CellTiles}
}

// Region returns the region that contains c.
func (c Cell) Region() Region { return Region{c.Space, c.X >> regionShift, c.Y >> regionShift} }

// Around returns the cells within radius of c, diagonals included.
func (c Cell) Around(radius int32) Area {
	return Area{c.Space, c.X - radius, c.Y - radius, c.X + radius + 1, c.Y + radius + 1}
}

func (c Cell) String() string { return fmt.Sprintf("%v (%d, %d)", c.Space, c.X, c.Y) }

// Region names a square of cells, the unit of simulation.
type Region struct {
	Space Space
	X, Y  int32
}

func (r Region) String() string { return fmt.Sprintf("%v [%d, %d]", r.Space, r.X, r.Y) }
