package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// Heights and moistures at which one landscape gives way to the next.
const (
	deepLevel   = -2350
	waterLevel  = -1900
	dryLevel    = -550
	uplandLevel = 2000
	woodLevel   = 650
	heathLevel  = -1500
)

// sampleTiles is the spacing at which the climate is computed. Cells share the
// samples on their border, so they meet without a seam.
const sampleTiles = 4

type climate struct{ height, moisture int64 }

func (c country) climateAt(x, y int64) climate {
	at := climate{
		height:   (c.noise(forHeight, x, y, 6)*9 + c.noise(forHeight+1, x+y/2, y-x/2, 5)*6 + c.noise(forHeight+2, (x-y)*3/4, (x+y)*3/4, 3)*2) / 16,
		moisture: (c.noise(forMoisture, x, y, 6)*11 + c.noise(forMoisture+1, x-y/2, y+x/2, 5)*5 + c.noise(forMoisture+2, (x+y)*3/4, (y-x)*3/4, 3)*3) / 16,
	}
	if 0 < x && x < roadTiles && arith.Abs(y) < roadTiles {
		at = c.firstTour(at, x, y)
	}
	// Every crossing is dry, and a village has open meadow round it too.
	i, j := arith.FloorDiv(x-middle+roadTiles/2, roadTiles), arith.FloorDiv(y-middle+roadTiles/2, roadTiles)
	dx, dy := arith.Abs(x-middle-i*roadTiles), arith.Abs(y-middle-j*roadTiles)
	at.height = lerp(at.height, 0, closeness(dx, dy, 16))
	if near := closeness(max(0, dx-34), max(0, dy-13), 22); near > 0 && c.hasVillage(i, j) {
		at = climate{lerp(at.height, 0, near), lerp(at.moisture, 0, near)}
	}
	return at
}

// firstTour puts a wood and then a lake on the road east from the start, so
// that every world shows its variety in the first minute.
func (c country) firstTour(at climate, x, y int64) climate {
	d := c.dice(forTour, 0, 0)
	wood := closeness(x-int64(d.between(76, 84)), y-int64(d.between(8, 24)), 36)
	at = climate{lerp(at.height, 0, wood), lerp(at.moisture, 2400+at.moisture/4, wood)}
	bays := c.noise(forTour, x/2, y, 3) * 6 / one
	lake := closeness(x+bays-int64(d.between(122, 130)), (y-int64(d.between(13, 19)))*2/3, 17)
	at.height = lerp(at.height, -2800+at.height/6, lake)
	return at
}

// closeness falls smoothly from one at no distance to zero at radius.
func closeness(dx, dy, radius int64) int64 {
	return ease(max(0, one-(dx*dx+dy*dy)*one/(radius*radius)))
}

// ground takes how far above the water level the shore reaches.
func (at climate) ground(shore int64) grid.Tile {
	switch {
	case at.height < deepLevel:
		return tiles.DeepWater
	case at.height < waterLevel:
		return tiles.Water
	case at.height < waterLevel+shore:
		return tiles.Sand
	case at.height > uplandLevel:
		return tiles.Scree
	case at.moisture > woodLevel:
		return tiles.Woodland
	case at.moisture < heathLevel:
		return tiles.Heath
	}
	return tiles.Grass
}

func wet(t grid.Tile) bool { return t == tiles.Water || t == tiles.DeepWater }

func (c country) layGround(s *site) {
	const n = grid.CellTiles/sampleTiles + 1
	var samples [n][n]climate
	x0, y0 := s.origin()
	for j := range samples {
		for i := range samples[j] {
			samples[j][i] = c.climateAt(x0+int64(i*sampleTiles), y0+int64(j*sampleTiles))
		}
	}
	s.highland = samples[n/2][n/2].height > uplandLevel/3
	ground := &s.Layers[0]
	for y := range grid.CellTiles {
		j, v := y/sampleTiles, int64(y%sampleTiles)
		for i := range n - 1 {
			west, east := blend(samples[j][i], samples[j+1][i], v), blend(samples[j][i+1], samples[j+1][i+1], v)
			// Going by the slope keeps a shore about two tiles wide.
			shore := min(arith.Abs(east.height-west.height)+arith.Abs(samples[j+1][i].height-samples[j][i].height)+60, 1200) * 3 / (2 * sampleTiles)
			for u := range sampleTiles {
				x, t := i*sampleTiles+u, blend(west, east, int64(u)).ground(shore)
				ground.Set(x, y, t)
				if wet(t) {
					s.Solids.Set(x, y)
				}
			}
		}
	}
}

// blend returns the climate a number of tiles from sample a toward sample b.
func blend(a, b climate, along int64) climate {
	return climate{
		a.height + (b.height-a.height)*along/sampleTiles,
		a.moisture + (b.moisture-a.moisture)*along/sampleTiles,
	}
}
