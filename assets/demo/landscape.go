package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// sampleTiles is the spacing at which the climate is computed. Cells share the
// samples on their border, so they meet without a seam.
const sampleTiles = 4

func wet(t grid.Tile) bool { return t == tiles.Water || t == tiles.DeepWater || t == tiles.Stream }

func (c country) layGround(s *site) {
	const n = grid.CellTiles/sampleTiles + 1
	var samples [n][n]climate
	x0, y0 := s.origin()
	for j := range samples {
		for i := range samples[j] {
			samples[j][i] = c.climateAt(x0+int64(i*sampleTiles), y0+int64(j*sampleTiles))
		}
	}
	s.climate = samples[n/2][n/2]
	for j := range n - 1 {
		for i := range n - 1 {
			s.layBlock(i*sampleTiles, j*sampleTiles, &samples[j][i], &samples[j][i+1], &samples[j+1][i], &samples[j+1][i+1])
		}
	}
}

// layBlock lays the ground between four samples.
func (s *site) layBlock(x, y int, nw, ne, sw, se *climate) {
	// Going by the slope keeps a shore about two tiles wide.
	shore := min(arith.Abs(ne.height-nw.height)+arith.Abs(sw.height-nw.height)+60, 1200) * 3 / (2 * sampleTiles)
	t := nw.ground(shore)
	// Most blocks are all one ground, and need no blending.
	if ne.ground(shore) == t && sw.ground(shore) == t && se.ground(shore) == t {
		for v := range sampleTiles {
			*(*[sampleTiles]grid.Tile)(s.Layers[0][(y+v)*grid.CellTiles+x:]) = [...]grid.Tile{t, t, t, t}
			if wet(t) {
				s.Solids[y+v] |= (1<<sampleTiles - 1) << x
			}
		}
		return
	}
	for v := range sampleTiles {
		west, east := nw.toward(*sw, int64(v)*one/sampleTiles), ne.toward(*se, int64(v)*one/sampleTiles)
		for u := range sampleTiles {
			t := west.toward(east, int64(u)*one/sampleTiles).ground(shore)
			if s.Layers[0].Set(x+u, y+v, t); wet(t) {
				s.Solids.Set(x+u, y+v)
			}
		}
	}
}

// flood makes a tile water, unless it is already.
func (s *site) flood(x, y int, water grid.Tile) {
	if !wet(s.ground(x, y)) {
		s.Layers[0].Set(x, y, water)
		s.Solids.Set(x, y)
	}
}

// drain turns the water and shores in b into open ground.
func (s *site) drain(b box) {
	b.each(func(x, y int) {
		if t := s.ground(x, y); wet(t) || t == tiles.Bog {
			s.Layers[0].Set(x, y, s.climate.landscape())
			s.Solids.Clear(x, y)
		}
	})
}
