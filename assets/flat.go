package assets

import "github.com/farfield-engine/farfield/world/grid"

// Flat is a [Generator] of level, empty ground, for measurements and tests.
type Flat struct{}

// Start implements [Generator].
func (Flat) Start() grid.Spot {
	return grid.Spot{Pos: grid.TileCentre(grid.CellTiles/2, grid.CellTiles/2)}
}

// Space implements [Generator]. There is only the exterior.
func (f Flat) Space(space grid.Space) (Space, bool) {
	return Space{Name: "The Flats", Bounds: grid.ExteriorBounds(), Entrance: f.Start().Pos}, space == grid.Exterior
}

// Land implements [Generator].
func (Flat) Land(_ grid.Cell, scratch *Scratch) Land {
	layers := scratch.Layers(1)
	for i := range &layers[0] {
		layers[0][i] = 1
	}
	return Land{Layers: layers}
}
