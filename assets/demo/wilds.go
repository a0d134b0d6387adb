package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

func (s *site) habitat(x, y int) *habitat { return &habitats[s.ground(x, y)] }

// grow scatters trees and rocks. They keep to a staggered lattice on which no
// two touch, even across cells, so the thickest wood can be walked through.
func (s *site) grow(village bool) {
	patchX, patchY := s.dice.between(5, 26), s.dice.between(5, 26)
	for y := 0; y < grid.CellTiles; y += 2 {
		for x := y / 2 % 2; x < grid.CellTiles; x += 2 {
			h := s.habitat(x, y)
			if s.taken.At(x, y) || h.obstacles == nil {
				continue
			}
			odds := 1000
			switch dx, dy := x-patchX, y-patchY; {
			case village && s.ground(x, y) == tiles.Grass:
				odds = 400
			case dx*dx+dy*dy >= 24:
			case h.wooded:
				continue
			default:
				odds = 200
			}
			if t := h.obstacle(s.dice.below(odds)); t != 0 {
				s.build(x, y, s.stray(x, y, t))
			}
		}
	}
}

// stray may swap an obstacle for the commonest one of the ground a few tiles off,
// so that neighbouring woods mingle.
func (s *site) stray(x, y int, own grid.Tile) grid.Tile {
	nearX, nearY := min(max(x+s.dice.between(-4, 4), 0), grid.CellTiles-1), min(max(y+s.dice.between(-4, 4), 0), grid.CellTiles-1)
	if here, near := s.habitat(x, y), s.habitat(nearX, nearY); near != here && near.wooded && s.ground(x, y) != tiles.Sand {
		return near.obstacles[0].tile
	}
	return own
}

// undergrow scatters the plants that can be walked through, in clumps.
func (s *site) undergrow() {
	for range 48 {
		x, y := s.dice.below(grid.CellTiles), s.dice.below(grid.CellTiles)
		ground := s.ground(x, y)
		plants := habitats[ground].plants
		if plants == nil || s.climate.warmth < pineLevel && (ground == tiles.Water || ground == tiles.Sand) {
			continue
		}
		t := s.dice.pick(plants...)
		for range s.dice.between(2, 4) {
			// Verges have plants too, but not beside a bridge or in a gateway.
			verge := s.Layers[1].At(x, y) == 0 && s.Layers[1].At(x, y-1) == 0 && s.Layers[1].At(x-1, y) == 0 && !s.Solids.At(x, y)
			if s.ground(x, y) == ground && !s.bare.At(x, y) && (verge || wet(ground) && !s.taken.At(x, y)) {
				s.Layers[1].Set(x, y, t)
			}
			x, y = x+s.dice.between(-1, 1), y+s.dice.between(-1, 1)
		}
	}
}

// populate adds the creatures and the things to find.
func (s *site) populate() {
	for range s.dice.pick(0, 1, 1, 2, 3) {
		if x, y, ok := s.openTile(); ok && s.habitat(x, y).creatures != nil {
			s.spawnRecord(x, y, s.dice.pick(s.habitat(x, y).creatures...))
		}
	}
	for range s.dice.between(1, 4) {
		if x, y, ok := s.openTile(); ok && s.habitat(x, y).finds != nil {
			s.spawn(x, y, s.find(s.habitat(x, y).finds))
		}
	}
	if x, y, ok := s.openTile(); ok && s.habitat(x, y).sources != nil && s.dice.percent(55) {
		s.spawnRecord(x, y, s.dice.pick(s.habitat(x, y).sources...))
	}
	if x, y, ok := s.openTile(); ok && s.ground(x, y) != tiles.Bog && s.dice.percent(4) {
		s.spawn(x, y, s.chest(s.dice.between(2, 4)))
	}
}

func (s *site) find(records []string) assets.Spawn {
	if s.dice.below(150) == 0 {
		return assets.Spawn{Record: "bag"}
	}
	return assets.Spawn{Record: s.dice.pick(records...), Count: s.dice.pick(1, 1, 1, 2, 3)}
}

// chest holds some stacks, of which the last may be a garment.
func (s *site) chest(stacks int) assets.Spawn {
	goods := [...]string{"apple", "bread", "cheese", "candle", "coin", "berries", "crystal"}
	contents := make([]assets.Spawn, stacks)
	first := s.dice.below(len(goods))
	for i := range contents {
		contents[i] = assets.Spawn{Record: goods[(first+i*3)%len(goods)], Count: s.dice.between(1, 6)}
	}
	if s.dice.percent(15) {
		contents[stacks-1] = assets.Spawn{Record: s.dice.pick("tunic", "shirt-striped", "boots", "jacket", "gloves", "skirt")}
	}
	return assets.Spawn{Record: "chest", Contents: contents}
}
