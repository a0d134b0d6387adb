package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// maxDoors is the most in one cell.
const maxDoors = 10

// kind is what a building is for. Its value is its digit in a sketch.
type kind byte

const (
	hut kind = '1' + iota
	house
	inn
	postOffice
	tower
	mill
	barn
	cavern
	vault
)

// building is anything with a door, which is in the middle of its south side.
type building struct {
	cell  grid.Cell
	door  int
	kind  kind
	x, y  int
	style *style
	trade *trade
	// dice decide its look, its name and its interior.
	dice dice
}

// buildings appends those of a cell in the order of their doors.
func (c country) buildings(cell grid.Cell, l *layout, to []building) []building {
	d := c.dice(forDoors, int64(cell.X), int64(cell.Y))
	first := d.below(len(trades))
	for _, p := range l.placements() {
		for _, m := range p.doors {
			// Stepping through the trades gives neighbours different ones.
			b := building{cell: cell, door: len(to) + 1, kind: kind(m.letter), style: l.style, trade: &trades[(first+len(to)*5)%len(trades)]}
			b.x, b.y = p.tile(m)
			b.dice = dice(mix(uint64(d) + uint64(b.door)))
			to = append(to, b)
		}
	}
	return to
}

func (c country) buildingOf(space grid.Space) (building, bool) {
	cell, door, ok := space.Door()
	if !ok || door > maxDoors {
		return building{}, false
	}
	var room [maxDoors]building
	l := c.layout(cell)
	if all := c.buildings(cell, &l, room[:0]); door <= len(all) {
		return all[door-1], true
	}
	return building{}, false
}

// shape returns its tile, how many tiles it reaches each side of its door, and
// how many behind.
func (b building) shape() (t grid.Tile, half, depth int) {
	switch b.kind {
	case hut:
		return b.style.hut, 1, 1
	case inn:
		return b.style.inn, 3, 2
	case tower:
		return tiles.Tower, 1, 1
	case mill:
		return tiles.Windmill, 1, 1
	case cavern:
		return tiles.Cave, 3, 2
	case vault:
		return tiles.Vault, 1, 1
	case postOffice:
		return b.style.postOffice, 2, 2
	case barn:
		return b.style.barn, 2, 2
	}
	return b.dice.pick(b.style.houses...), 2, 2
}

func (b building) inside() grid.Spot {
	y := roomSouth
	if b.kind == cavern || b.kind == vault {
		y = deepSouth
	}
	return grid.Spot{Space: grid.Interior(b.cell, b.door), Pos: grid.TileCentre(middle, y)}
}

func (b building) outside() grid.Spot {
	return grid.Spot{Space: grid.Exterior, Pos: centreIn(b.cell, b.x, b.y+1)}
}

func (s *site) raise(b building) {
	t, half, depth := b.shape()
	footprint := box{b.x - half, b.y - depth, b.x + half, b.y}
	footprint.each(s.Solids.Set)
	// Keep scatter out from under the roof, and trees from hiding the front.
	s.reserve(box{footprint.west - 1, footprint.north - 3, footprint.east + 1, footprint.south + 3})
	s.put(b.x, b.y, t)
	record := "door"
	if b.kind == cavern || b.kind == vault {
		record = "opening"
	}
	s.spawn(b.x, b.y, assets.Spawn{Record: record, Name: b.name(), To: b.inside()})
}
