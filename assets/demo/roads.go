package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// Roads run along every sixth row and column of cells, and villages stand
// where they cross.
const (
	roadCells = 6
	roadTiles = roadCells * grid.CellTiles
)

// stretch is the road from one crossing to the next.
type stretch struct {
	straight bool
	// bends are the road's offsets from the middle of each cell on the way.
	bends [roadCells + 1]int64
}

// stretch is straight on the road east from the start, and wherever it needs a
// bridge over a river.
func (c country) stretch(p purpose, along, across int64) stretch {
	d := c.dice(p, along, across)
	if p == forRoadEastWest && (across == 0 || c.hasRiver(along)) || d.percent(35) {
		return stretch{straight: true}
	}
	// The cells beside a crossing stay straight, for the sake of its village.
	var r stretch
	for i := 2; i <= roadCells-2; i++ {
		r.bends[i] = int64(d.between(-10, 10))
	}
	return r
}

// offset returns how far aside the road is, a number of tiles from its crossing.
func (r *stretch) offset(along int64) int {
	const margin = 3 * middle
	if along <= margin || along >= roadTiles-margin {
		return 0
	}
	const span = (roadTiles - 2*margin) / (roadCells - 2)
	i, t := (along-margin)/span+1, (along-margin)%span
	return int(lerp(r.bends[i], r.bends[i+1], ease(t*one/span)))
}

func (c country) layRoads(s *site) {
	x, y := s.origin()
	if s.cell.Y%roadCells == 0 {
		c.layRoad(s, forRoadEastWest, x, int64(s.cell.Y/roadCells))
	}
	if s.cell.X%roadCells == 0 {
		c.layRoad(s, forRoadNorthSouth, y, int64(s.cell.X/roadCells))
	}
}

// layRoad crosses a cell that begins at the tile start along the road. A
// straight road bridges water, and a winding one fills it with a causeway.
func (c country) layRoad(s *site, p purpose, start, line int64) {
	for along := range grid.CellTiles {
		fromOrigin := start + int64(along) - middle
		index := arith.FloorDiv(fromOrigin, roadTiles)
		r := c.stretch(p, index, line)
		centre := middle + r.offset(fromOrigin-index*roadTiles)
		// The verge is wide enough that no tree hides the road.
		for aside := -2; aside <= 3; aside++ {
			x, y, bridge := along, centre+aside, tiles.BridgeEastWest
			if p == forRoadNorthSouth {
				x, y, bridge = y, x, tiles.BridgeNorthSouth
			}
			s.taken.Set(x, y)
			switch ground := s.ground(x, y); {
			case arith.Abs(aside) > 1:
				if !r.straight && wet(ground) && aside < 3 {
					s.pave(box{x, y, x, y}, s.climate.shore())
				}
			case r.straight && s.spansWater(p, along):
				s.put(x, y, bridge)
				s.Solids.Clear(x, y)
			default:
				s.pave(box{x, y, x, y}, tiles.Road)
			}
		}
	}
}

// spansWater reports whether a straight road has water under or just beside it
// within a tile of this point, so that a bridge ends on land.
func (s *site) spansWater(p purpose, along int) bool {
	for a := max(along-1, 0); a <= min(along+1, grid.CellTiles-1); a++ {
		for b := middle - 2; b <= middle+2; b += 2 {
			x, y := a, b
			if p == forRoadNorthSouth {
				x, y = y, x
			}
			if wet(s.ground(x, y)) {
				return true
			}
		}
	}
	return false
}
