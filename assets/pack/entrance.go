package pack

import (
	"image"
	"iter"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// startName is the spawn point at which a map is entered by default.
	startName = "start"
	// Free ground is sought within searchTiles of a map's middle, and a stretch of
	// roomyTiles is taken not to be a pocket among walls.
	searchTiles, roomyTiles = 128, 200
	// landingTiles is how far from a solid spawn point whoever arrives can step.
	landingTiles = grid.CellTiles - 1
)

// entrance returns the map's start, or its first free spawn point, or else free ground.
func (c *compiled) entrance() gmath.Vec {
	if pos, ok := c.point(startName); ok {
		return pos
	}
	// In other games' maps these may be areas for monsters, whose middle can be anywhere.
	for _, p := range c.Points {
		tile := image.Pt(grid.TileAt(p.Pos))
		if solids := c.solidsOf(cellOf(tile)); !solids.At(tile.X, tile.Y) {
			return p.Pos
		}
	}
	middle := c.Bounds.Min.Add(c.Bounds.Size().Div(2))
	if cells := c.source.Cells(); c.source.Cell(cellOf(middle)) == nil && len(cells) > 0 {
		middle = cells[len(cells)/2].Mul(grid.CellTiles).Add(image.Pt(grid.CellTiles/2, grid.CellTiles/2))
	}
	best, most, seen := middle, 0, map[image.Point]bool{}
	for tile := range outwardFrom(middle) {
		if size := c.flood(tile, seen); size > most {
			if best, most = tile, size; size >= roomyTiles {
				break
			}
		}
	}
	return grid.TileCentre(best.X, best.Y)
}

// checkLandings reports the spawn points that are deep in something solid.
func (c *compiled) checkLandings() {
	for _, o := range c.landings {
		tile := image.Pt(grid.TileAt(standing(o)))
		if !c.passable(image.Rectangle{Min: tile, Max: tile.Add(image.Pt(1, 1))}.Inset(-landingTiles)) {
			c.fault(o, "move it onto open ground", "the spawn point has no free ground within %d tiles", landingTiles)
		}
	}
}

// passable reports whether any of the map's tiles in a rectangle is not solid.
func (c *compiled) passable(tiles image.Rectangle) bool {
	for tile := range pointsOf(tiles.Intersect(c.Bounds)) {
		if solids := c.solidsOf(cellOf(tile)); !solids.At(tile.X, tile.Y) {
			return true
		}
	}
	return false
}

// flood counts, until they are roomy, the unseen free tiles that join one.
func (c *compiled) flood(from image.Point, seen map[image.Point]bool) int {
	var reached []image.Point
	reach := func(tile image.Point) {
		if tile.In(c.Bounds) && !seen[tile] && c.free(tile) {
			seen[tile], reached = true, append(reached, tile)
		}
	}
	reach(from)
	for i := 0; i < len(reached) && len(reached) < roomyTiles; i++ {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			reach(reached[i].Add(step))
		}
	}
	return len(reached)
}

// free reports whether a tile has something drawn on it, and is not solid.
func (c *compiled) free(tile image.Point) bool {
	cell := cellOf(tile)
	drawn, solids, within := c.source.Cell(cell), c.solidsOf(cell), tile.Sub(cell.Mul(grid.CellTiles))
	return drawn != nil && !solids.At(tile.X, tile.Y) && slices.ContainsFunc(drawn.Layers, func(l picture.Tiles) bool {
		return l.GIDs[within.Y*grid.CellTiles+within.X] != 0
	})
}

// outwardFrom yields the tiles around one, ring by ring.
func outwardFrom(middle image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for ring := range searchTiles {
			for off := -ring; off <= ring; off++ {
				for _, step := range [...]image.Point{{off, ring}, {off, -ring}, {ring, off}, {-ring, off}} {
					if !yield(middle.Add(step)) {
						return
					}
				}
			}
		}
	}
}

// pointsOf yields the points of a rectangle, row by row.
func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
