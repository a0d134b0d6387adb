package picture

import (
	"image"

	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// Cell is the share of a picture that lies in one cell. Cell (x, y) begins at
// tile (32x, 32y).
type Cell struct {
	// Layers has the tiles of each layer that is not empty here, bottom first.
	Layers []Tiles
	// Stamps are the tile objects that touch the cell, by layer and then order.
	// One that crosses a border is in both cells, and is drawn once.
	Stamps []Stamp
}

// Tiles is one layer of a cell.
type Tiles struct {
	// Layer is an index into [Plan.Layers].
	Layer int
	GIDs  *GIDs
}

// GIDs are the tiles of one layer of a cell, row by row.
type GIDs [grid.CellTiles * grid.CellTiles]GID

// Stamp is a tile object: a tile drawn off the grid.
type Stamp struct {
	// Layer is an index into [Plan.Layers].
	Layer int
	// Order is the stamp's turn within its layer, which no other stamp shares.
	Order int
	// Object is the id of the object. Leave out the stamps of objects that become
	// instances and are drawn as such.
	Object uint32
	GID    GID
	// Placement is that of the piece, flips included.
	Placement Affine
	// Opacity multiplies the layer's.
	Opacity float64
}

// CellsOf returns the cells that a rectangle of tiles touches.
func CellsOf(tiles image.Rectangle) image.Rectangle {
	return Covering(tiles, image.Pt(grid.CellTiles, grid.CellTiles))
}

// Covering returns the squares of a grid that a rectangle touches.
func Covering(r image.Rectangle, square image.Point) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(arith.FloorDiv(r.Min.X, square.X), arith.FloorDiv(r.Min.Y, square.Y),
		arith.FloorDiv(r.Max.X-1, square.X)+1, arith.FloorDiv(r.Max.Y-1, square.Y)+1)
}

func (c *Cell) gids(layer int) *GIDs {
	if c != nil {
		for _, tiles := range c.Layers {
			if tiles.Layer == layer {
				return tiles.GIDs
			}
		}
	}
	return nil
}
