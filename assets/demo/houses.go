package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// maxHouses is the most doors in one cell.
const maxHouses = 8

// house is a building with a door in the middle of its south wall.
type house struct {
	cell grid.Cell
	door int
	kind grid.Tile
	x, y int
	// dice decide its name and its room.
	dice dice
}

// district is the part that a cell plays in a settlement.
type district int

const (
	wild district = iota
	square
	westFarm
	eastFarm
	lodge
)

func (c country) hasVillage(i, j int64) bool {
	return j == 0 && (i == 0 || i == 1) || c.hash(forVillage, i, j)%100 < 70
}

func (c country) district(cell grid.Cell) district {
	x, y := int64(cell.X), int64(cell.Y)
	if y%roadCells == 0 {
		i := arith.FloorDiv(x+1, roadCells)
		if part := x + 1 - i*roadCells; part < 3 && c.hasVillage(i, y/roadCells) {
			return [...]district{westFarm, square, eastFarm}[part]
		}
	} else if x%roadCells != 0 && c.hash(forLodge, x, y)%32 == 0 &&
		c.climateAt(x*grid.CellTiles+middle, y*grid.CellTiles+middle).height > dryLevel {
		return lodge
	}
	return wild
}

// houses appends those of a cell in the order of their doors. It lays no
// tiles, so that asking about an interior is cheap.
func (c country) houses(cell grid.Cell, in district, to []house) []house {
	d := c.dice(forHouses, int64(cell.X), int64(cell.Y))
	names := d.below(len(trades))
	add := func(x, y int, kinds ...grid.Tile) {
		// Stepping through the trades gives neighbours different names.
		own := dice(mix(uint64(d))>>8<<8 | uint64((names+len(to)*5)%len(trades)))
		to = append(to, house{cell, len(to) + 1, pick(&d, kinds...), x, y, own})
	}
	switch in {
	case square:
		add(11, 13, tiles.Cottage)
		add(22, 13, tiles.Inn)
		add(4, 12, tiles.Cottage, tiles.Townhouse)
		add(29, 12, tiles.Hut, tiles.Cottage)
		add(d.between(11, 12), 28, tiles.Cottage, tiles.Townhouse)
		add(d.between(27, 28), 26, tiles.Cottage, tiles.Hut)
		if d.percent(75) {
			add(d.between(6, 10), 4, tiles.Cottage, tiles.Townhouse, tiles.Hut)
		}
		if d.percent(60) {
			add(d.between(23, 27), 4, tiles.Cottage, tiles.Townhouse, tiles.Hut)
		}
	case westFarm:
		add(d.between(24, 27), 12, tiles.Cottage, tiles.Townhouse, tiles.Hut)
	case eastFarm:
		add(d.between(5, 7), 13, tiles.Windmill, tiles.Windmill, tiles.Cottage)
	case lodge:
		add(middle, middle, tiles.Hut, tiles.Hut, tiles.Cottage)
	}
	return to
}

func (c country) houseOf(space grid.Space) (house, bool) {
	cell, door, ok := space.Door()
	if !ok || door > maxHouses {
		return house{}, false
	}
	var room [maxHouses]house
	houses := c.houses(cell, c.district(cell), room[:0])
	if door > len(houses) {
		return house{}, false
	}
	return houses[door-1], true
}

func (h house) footprint() box {
	switch h.kind {
	case tiles.Hut, tiles.Windmill:
		return box{h.x - 1, h.y - 1, h.x + 1, h.y}
	case tiles.Inn:
		return box{h.x - 3, h.y - 2, h.x + 3, h.y}
	}
	return box{h.x - 2, h.y - 2, h.x + 2, h.y}
}

func (h house) inside() grid.Spot {
	return grid.Spot{Space: grid.Interior(h.cell, h.door), Pos: grid.TileCentre(middle, roomSouth)}
}

func (h house) outside() grid.Spot {
	return grid.Spot{Space: grid.Exterior, Pos: centreIn(h.cell, h.x, h.y+1)}
}

func (s *site) raise(h house) {
	b := h.footprint()
	b.each(s.Solids.Set)
	// Keep scatter out from under the roof, and trees from hiding the front.
	s.reserve(box{b.west - 1, b.north - 2, b.east + 1, b.south + 2})
	s.put(h.x, h.y, h.kind)
	s.spawn(h.x, h.y, assets.Spawn{Record: "door", Name: h.name(), To: h.inside()})
}
