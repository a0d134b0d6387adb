package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// A river winds south between two lines of crossings, and keeps to the middle
// three columns of cells, where no village reaches.
const meanderTiles = 42

// hasRiver reports whether one runs east of the crossings numbered i.
func (c country) hasRiver(i int64) bool { return i == 0 || c.hash(forRiver, i, 0)%100 < 45 }

// valley returns the river that may cross a cell.
func (c country) valley(cell grid.Cell) (i int64, ok bool) {
	i = arith.FloorDiv(int64(cell.X), roadCells)
	column := int64(cell.X) - i*roadCells
	return i, 2 <= column && column <= 4 && c.hasRiver(i)
}

// course returns the column of a river's middle in a row.
func (c country) course(i, y int64) int64 {
	bend := c.noise(forMeander, i<<8, y, 7)*4 + c.noise(forMeander+1, i<<8, y, 5)*3 + c.noise(forMeander+2, i<<8, y*3/4, 3)*2/3
	return i*roadTiles + middle + roadTiles/2 + bend*meanderTiles/(8*one)
}

func (c country) layRiver(s *site) {
	i, ok := c.valley(s.cell)
	if !ok {
		return
	}
	x0, y0 := s.origin()
	// A row spans the course for a row or two each way, which keeps the width at a bend.
	const reach = 2
	var course [grid.CellTiles + 2*reach]int
	for y := range course {
		course[y] = int(c.course(i, y0+int64(y-reach)) - x0)
	}
	// Stepping stones cross it in each row of cells that has no bridge.
	ford := 4 + int(c.hash(forRiver, i, 1+int64(s.cell.Y))%24)
	for y := range grid.CellTiles {
		near := course[y : y+2*reach+1]
		water := box{min(near[1], near[2], near[3]) - 2, y, max(near[1], near[2], near[3]) + 1, y}
		bank := box{min(near[0], near[4], water.west+2) - 3, y, max(near[0], near[4], water.east-1) + 2, y}
		if bank.east < 0 || bank.west >= grid.CellTiles {
			continue
		}
		shore := c.climateAt(x0+int64(near[reach]), y0+int64(y)).shore()
		bank.each(func(x, y int) {
			if !wet(s.ground(x, y)) {
				s.Layers[0].Set(x, y, shore)
			}
		})
		water.each(func(x, y int) { s.flood(x, y, tiles.Stream) })
		if y == ford && s.cell.Y%roadCells != 0 {
			s.layFord(bank)
		}
	}
}

func (s *site) layFord(row box) {
	s.reserve(row.grown(1))
	row.each(func(x, y int) {
		if s.ground(x, y) == tiles.Stream {
			s.put(x, y, tiles.SteppingStone)
			s.Solids.Clear(x, y)
		}
	})
}
