package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
)

// middle is the row and the column of a cell that straight roads follow.
const middle = grid.CellTiles / 2

// country is version 1 of the terrain. It decides everything in integers, so
// that every CPU agrees.
type country struct{ seed uint64 }

func newCountry(seed int64) assets.Generator { return country{mix(uint64(seed) + goldenRatio)} }

func (country) Start() grid.Spot {
	return grid.Spot{Space: grid.Exterior, Pos: grid.TileCentre(middle, middle)}
}

func (c country) Space(space grid.Space) (assets.Space, bool) {
	if space == grid.Exterior {
		return assets.Space{Name: "The Countryside", Bounds: grid.ExteriorBounds(), Entrance: c.Start().Pos}, true
	}
	b, ok := c.buildingOf(space)
	if !ok {
		return assets.Space{}, false
	}
	return assets.Space{Name: b.name(), Bounds: grid.Area{Space: space, MaxX: 1, MaxY: 1}, Entrance: b.inside().Pos}, true
}

func (c country) Land(cell grid.Cell, scratch *assets.Scratch) assets.Land {
	if cell.Space != grid.Exterior {
		return c.interior(cell, scratch)
	}
	s := site{
		cell: cell, dice: c.dice(forLand, int64(cell.X), int64(cell.Y)),
		Layers: scratch.Layers(2), Spawns: make([]assets.Spawn, 0, 8),
	}
	c.layGround(&s)
	c.layRiver(&s)
	c.layRoads(&s)
	l := c.layout(cell)
	c.settle(&s, &l)
	s.grow(l.role.inVillage())
	s.populate()
	s.undergrow()
	return s.Land
}
