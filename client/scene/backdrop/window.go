package backdrop

import (
	"image"
	"slices"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/grid"
)

// window is a copy of the tiles in a rectangle, so that looking at a neighbour
// is the same on either side of a cell's border.
type window struct {
	bounds image.Rectangle
	depth  int
	tiles  []grid.Tile
}

func (w *window) gather(space grid.Space, bounds image.Rectangle, layers func(grid.Cell) []grid.Layer) {
	w.bounds, w.depth, w.tiles = bounds, 0, w.tiles[:0]
	w.deepen(1)
	lo, hi := grid.CellOfTile(space, bounds.Min.X, bounds.Min.Y), grid.CellOfTile(space, bounds.Max.X-1, bounds.Max.Y-1)
	for cell := range (grid.Area{Space: space, MinX: lo.X, MinY: lo.Y, MaxX: hi.X + 1, MaxY: hi.Y + 1}).Cells() {
		corner := image.Pt(int(cell.X), int(cell.Y)).Mul(grid.CellTiles)
		part := image.Rect(0, 0, grid.CellTiles, grid.CellTiles).Add(corner).Intersect(bounds)
		stack := layers(cell)
		w.deepen(len(stack))
		for i := range stack {
			for y := part.Min.Y; y < part.Max.Y; y++ {
				row := stack[i][(y-corner.Y)*grid.CellTiles+part.Min.X-corner.X:]
				copy(w.tiles[w.index(i, part.Min.X, y):], row[:part.Dx()])
			}
		}
	}
}

// deepen adds empty layers until there are depth of them.
func (w *window) deepen(depth int) {
	if depth <= w.depth {
		return
	}
	had, need := len(w.tiles), depth*w.bounds.Dx()*w.bounds.Dy()
	w.depth, w.tiles = depth, slices.Grow(w.tiles, need-had)[:need]
	clear(w.tiles[had:])
}

func (w *window) index(layer, x, y int) int {
	return (layer*w.bounds.Dy()+y-w.bounds.Min.Y)*w.bounds.Dx() + x - w.bounds.Min.X
}

func (w *window) at(layer, x, y int) grid.Tile { return w.tiles[w.index(layer, x, y)] }

// sides returns the pose among [art.Sides] that joins a tile to its like.
func (w *window) sides(layer, x, y int) (pose int) {
	id := w.at(layer, x, y)
	for _, n := range [...]struct{ bit, dx, dy int }{{art.North, 0, -1}, {art.East, 1, 0}, {art.South, 0, 1}, {art.West, -1, 0}} {
		if w.at(layer, x+n.dx, y+n.dy) == id {
			pose |= n.bit
		}
	}
	return pose
}

// surrounded reports whether a tile of the bottom layer is the same as all
// eight of its neighbours.
func (w *window) surrounded(x, y int) bool {
	id := w.at(0, x, y)
	for dy := -1; dy <= 1; dy++ {
		if row := w.tiles[w.index(0, x-1, y+dy):]; row[0] != id || row[1] != id || row[2] != id {
			return false
		}
	}
	return true
}
