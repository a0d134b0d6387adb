package bench

import (
	"math"
	"math/rand/v2"
	"testing/fstest"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// field is level ground on which one tile in twenty is a wall.
type field struct{ assets.Flat }

// Land implements [assets.Generator].
func (f field) Land(cell grid.Cell, scratch *assets.Scratch) assets.Land {
	// Some of these fall on the same tile.
	const wall, walls = 2, 53
	land, dice := f.Flat.Land(cell, scratch), rand.NewPCG(uint64(cell.X), uint64(cell.Y))
	for range walls {
		x, y := int(dice.Uint64()%grid.CellTiles), int(dice.Uint64()%grid.CellTiles)
		land.Layers[0].Set(x, y, wall)
		land.Solids.Set(x, y)
	}
	return land
}

func fieldContent() assets.Content {
	return assets.Content{
		Title: "Benchmark",
		FS: fstest.MapFS{
			"records/player.toml": {},
			"records/npc.toml":    {Data: []byte("speed = 2\nrestless = true")},
			"records/thing.toml":  {},
		},
		Generators: []func(int64) assets.Generator{func(int64) assets.Generator { return field{} }},
	}
}

// fieldSettings has a budget that never gets in the way of so many instances.
func fieldSettings(instances int) world.Settings {
	return world.Settings{Budget: 256<<20 + int64(instances)<<11}
}

// square is a number of cells, laid out row by row as near to a square as they go.
type square int

func (s square) cell(i int) grid.Cell {
	columns := int(math.Ceil(math.Sqrt(float64(s))))
	return grid.Cell{X: int32(i % columns), Y: int32(i / columns)}
}

// scatter adds instances of a record to free tiles of a cell.
func scatter(c *world.Cell, id string, count int, dice *rand.Rand) error {
	record, err := c.Region().Record(id)
	originX, originY := grid.TileAt(c.ID().Origin())
	for count > 0 && err == nil {
		x, y := originX+dice.IntN(grid.CellTiles), originY+dice.IntN(grid.CellTiles)
		if !c.Solids(c.ID()).At(x, y) {
			_, err = c.Region().Add(record, 1, world.On(grid.Spot{Pos: grid.TileCentre(x, y)}))
			count--
		}
	}
	return err
}
