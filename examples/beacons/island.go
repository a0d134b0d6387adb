package main

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// island is a terrain generator: a round island at the origin, in an endless sea.
type island struct{}

func newIsland(int64) assets.Generator { return island{} }

func (island) Start() grid.Spot { return grid.Spot{Pos: grid.TileCentre(0, 0)} }

func (i island) Space(space grid.Space) (assets.Space, bool) {
	return assets.Space{Name: "Beacon Island", Bounds: grid.ExteriorBounds(), Entrance: i.Start().Pos}, space == grid.Exterior
}

func (island) Land(cell grid.Cell, scratch *assets.Scratch) assets.Land {
	land := assets.Land{Layers: scratch.Layers(1)}
	left, top := grid.TileAt(cell.Origin())
	for y := top; y < top+grid.CellTiles; y++ {
		for x := left; x < left+grid.CellTiles; x++ {
			switch squared := x*x + y*y; {
			case squared < 7*7:
				land.Layers[0].Set(x, y, tiles.Grass)
			case squared < 9*9:
				land.Layers[0].Set(x, y, tiles.Sand)
			default:
				land.Layers[0].Set(x, y, tiles.Water)
				land.Solids.Set(x, y)
			}
			if x*x == 5*5 && y*y == 4*4 {
				land.Spawns = append(land.Spawns, assets.Spawn{Record: "beacon", Pos: grid.TileCentre(x, y)})
			}
		}
	}
	return land
}
