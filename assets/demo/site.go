package demo

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
)

// site is a cell being laid out. Its methods take tiles counted from the
// cell's corner.
type site struct {
	assets.Land
	cell grid.Cell
	dice dice
	// taken marks the tiles that random scattering must leave alone.
	taken grid.Solids
	// bare marks those on which not even a plant may grow.
	bare grid.Solids
	// climate is that of the middle of the cell.
	climate climate
	// people counts through the names, so that neighbours have different ones.
	people int
}

// box is a rectangle of tiles that includes all four sides.
type box struct{ west, north, east, south int }

// each visits the tiles of b that lie in the cell.
func (b box) each(visit func(x, y int)) {
	b = b.inCell()
	for y := b.north; y <= b.south; y++ {
		for x := b.west; x <= b.east; x++ {
			visit(x, y)
		}
	}
}

func (b box) inCell() box {
	return box{max(b.west, 0), max(b.north, 0), min(b.east, grid.CellTiles-1), min(b.south, grid.CellTiles-1)}
}

func (b box) grown(by int) box { return box{b.west - by, b.north - by, b.east + by, b.south + by} }

func (b box) onRim(x, y int) bool { return x == b.west || x == b.east || y == b.north || y == b.south }

func around(x, y, tiles int) box { return box{x, y, x, y}.grown(tiles) }

func (s *site) origin() (x, y int64) {
	return int64(s.cell.X) * grid.CellTiles, int64(s.cell.Y) * grid.CellTiles
}

func centreIn(cell grid.Cell, x, y int) gmath.Vec {
	return grid.TileCentre(int(cell.X)*grid.CellTiles+x, int(cell.Y)*grid.CellTiles+y)
}

func (s *site) ground(x, y int) grid.Tile { return s.Layers[0].At(x, y) }

// pave replaces the ground with something to walk on.
func (s *site) pave(b box, t grid.Tile) {
	b.each(func(x, y int) {
		if wet(s.ground(x, y)) {
			s.Solids.Clear(x, y)
		}
		s.Layers[0].Set(x, y, t)
		s.taken.Set(x, y)
	})
}

func (s *site) reserve(b box) {
	b = b.inCell()
	for y := b.north; y <= b.south && b.west <= b.east; y++ {
		s.taken[y] |= 2<<b.east - 1<<b.west
	}
}

// put places scenery that can be walked through.
func (s *site) put(x, y int, t grid.Tile) {
	s.Layers[len(s.Layers)-1].Set(x, y, t)
	s.taken.Set(x, y)
}

// build places solid scenery.
func (s *site) build(x, y int, t grid.Tile) {
	s.put(x, y, t)
	s.Solids.Set(x, y)
}

// vacant reports whether a tile is free and nothing has claimed it.
func (s *site) vacant(x, y int) bool { return !s.taken.At(x, y) && !s.Solids.At(x, y) }

func (s *site) spawn(x, y int, spawn assets.Spawn) {
	spawn.Pos = centreIn(s.cell, x, y)
	s.Spawns = append(s.Spawns, spawn)
	s.taken.Set(x, y)
	s.bare.Set(x, y)
}

func (s *site) spawnRecord(x, y int, record string) { s.spawn(x, y, assets.Spawn{Record: record}) }

// roomy reports whether a tile is vacant with free ground all round, so that even
// a solid thing there blocks no way. The tile must not be on the cell's rim.
func (s *site) roomy(x, y int) bool {
	return (s.Solids[y-1]|s.Solids[y]|s.Solids[y+1])>>(x-1)&0b111 == 0 && s.vacant(x, y)
}

// openTile tries a few times to find a roomy tile, and reserves those around it.
func (s *site) openTile() (x, y int, ok bool) {
	for range 8 {
		if x, y = s.dice.between(1, grid.CellTiles-2), s.dice.between(1, grid.CellTiles-2); s.roomy(x, y) {
			s.reserve(around(x, y, 1))
			return x, y, true
		}
	}
	return 0, 0, false
}
