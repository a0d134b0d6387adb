package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// grow scatters trees and rocks. They keep to a staggered lattice on which no
// two touch, even across cells, so the thickest wood can be walked through.
func (s *site) grow() {
	copseX, copseY := s.dice.between(4, 27), s.dice.between(4, 27)
	for y := 0; y < grid.CellTiles; y += 2 {
		for x := y / 2 % 2; x < grid.CellTiles; x += 2 {
			if s.taken.At(x, y) {
				continue
			}
			ground, odds := s.ground(x, y), 1000
			if dx, dy := x-copseX, y-copseY; ground == tiles.Grass && !s.village && dx*dx+dy*dy < 22 {
				odds = 110
			}
			if t := s.obstacle(ground, s.dice.below(odds)); t != 0 {
				s.build(x, y, t)
			}
		}
	}
}

// undergrow scatters the plants that can be walked through, in clumps.
func (s *site) undergrow() {
	for range 36 {
		x, y := s.dice.below(grid.CellTiles), s.dice.below(grid.CellTiles)
		ground := s.ground(x, y)
		var t grid.Tile
		switch ground {
		case tiles.Grass:
			t = pick(&s.dice, tiles.LongGrass, tiles.LongGrass, tiles.Flowers, 0)
		case tiles.Woodland:
			t = tiles.Fern
		case tiles.Heath:
			t = pick(&s.dice, tiles.Ling, tiles.Ling, tiles.LongGrass)
		case tiles.Scree:
			t = pick(&s.dice, tiles.Ling, tiles.LongGrass, 0, 0)
		case tiles.Sand:
			t = tiles.Reeds
		case tiles.Water:
			t = tiles.Lily
		default:
			continue
		}
		for range s.dice.between(2, 4) {
			// Verges have plants too, but not beside a bridge or in a gateway.
			verge := s.Layers[1].At(x, y) == 0 && s.Layers[1].At(x, y-1) == 0 && s.Layers[1].At(x-1, y) == 0 && !s.Solids.At(x, y)
			if s.ground(x, y) == ground && (verge || wet(ground) && !s.taken.At(x, y)) {
				s.Layers[1].Set(x, y, t)
			}
			x, y = x+s.dice.between(-1, 1), y+s.dice.between(-1, 1)
		}
	}
}

// obstacle returns what a roll out of 1000 puts on a kind of ground, or zero.
func (s *site) obstacle(ground grid.Tile, roll int) grid.Tile {
	type share struct {
		tile     grid.Tile
		perMille int
	}
	var shares [5]share
	switch {
	case ground == tiles.Woodland && s.highland:
		shares = [5]share{{tiles.Pine, 430}, {tiles.Birch, 30}, {tiles.Shrub, 20}, {tiles.Boulder, 20}, {tiles.Stump, 15}}
	case ground == tiles.Woodland:
		shares = [5]share{{tiles.Oak, 300}, {tiles.Birch, 80}, {tiles.Pine, 60}, {tiles.Shrub, 50}, {tiles.Stump, 20}}
	case ground == tiles.Grass && s.village:
		shares = [5]share{{tiles.Oak, 70}, {tiles.Blossom, 35}, {tiles.Birch, 35}, {tiles.Shrub, 45}}
	case ground == tiles.Grass:
		shares = [5]share{{tiles.Oak, 20}, {tiles.Birch, 10}, {tiles.Blossom, 4}, {tiles.Shrub, 16}, {tiles.Boulder, 4}}
	case ground == tiles.Heath:
		shares = [5]share{{tiles.Gorse, 60}, {tiles.Boulder, 16}, {tiles.Birch, 10}}
	case ground == tiles.Scree:
		shares = [5]share{{tiles.Crag, 60}, {tiles.Boulder, 70}, {tiles.Pine, 70}, {tiles.Gorse, 12}}
	case ground == tiles.Sand:
		shares = [5]share{{tiles.Boulder, 25}}
	}
	for i := range shares {
		if roll -= shares[i].perMille; roll < 0 {
			return shares[i].tile
		}
	}
	return 0
}

// populate adds the creatures and the things to find.
func (s *site) populate() {
	for range pick(&s.dice, 0, 1, 1, 2, 3) {
		if x, y, ok := s.openTile(); ok {
			s.spawn(x, y, assets.Spawn{Record: s.creature(s.ground(x, y))})
		}
	}
	for range s.dice.between(1, 4) {
		if x, y, ok := s.openTile(); ok {
			s.spawn(x, y, s.find(s.ground(x, y)))
		}
	}
	if x, y, ok := s.openTile(); ok && s.dice.percent(55) {
		source := "berry-bush"
		if s.ground(x, y) == tiles.Woodland && s.dice.percent(60) {
			source = "mushroom-log"
		}
		s.spawn(x, y, assets.Spawn{Record: source})
	}
	if x, y, ok := s.openTile(); ok && s.dice.percent(6) {
		s.spawn(x, y, s.chest())
	}
}

// openTile looks for a vacant tile with free ground all round, where even a
// solid thing blocks no way.
func (s *site) openTile() (x, y int, ok bool) {
	for range 8 {
		x, y = s.dice.between(1, grid.CellTiles-2), s.dice.between(1, grid.CellTiles-2)
		if around := s.Solids[y-1] | s.Solids[y] | s.Solids[y+1]; around>>(x-1)&0b111 == 0 && s.vacant(x, y) {
			s.reserve(box{x, y, x, y}.grown(1))
			return x, y, true
		}
	}
	return 0, 0, false
}

func (s *site) creature(ground grid.Tile) string {
	switch ground {
	case tiles.Woodland:
		return pick(&s.dice, "fox", "rabbit", "deer")
	case tiles.Sand:
		return "duck"
	case tiles.Heath, tiles.Scree:
		return pick(&s.dice, "sheep", "sheep", "rabbit", "deer")
	}
	return pick(&s.dice, "rabbit", "rabbit", "sheep", "hen")
}

func (s *site) find(ground grid.Tile) assets.Spawn {
	if s.dice.below(150) == 0 {
		return assets.Spawn{Record: "bag"}
	}
	var record string
	switch ground {
	case tiles.Woodland:
		record = pick(&s.dice, "mushroom", "mushroom", "stick", "acorn")
	case tiles.Sand:
		record = pick(&s.dice, "shell", "pebble", "feather")
	case tiles.Heath, tiles.Scree:
		record = pick(&s.dice, "pebble", "pebble", "feather", "crystal")
	default:
		record = pick(&s.dice, "apple", "apple", "stick", "feather", "pebble")
	}
	return assets.Spawn{Record: record, Count: pick(&s.dice, 1, 1, 1, 2, 3)}
}

func (s *site) chest() assets.Spawn {
	goods := [...]string{"apple", "bread", "cheese", "candle", "coin", "berries", "crystal"}
	contents := make([]assets.Spawn, s.dice.between(2, 4))
	first := s.dice.below(len(goods))
	for i := range contents {
		contents[i] = assets.Spawn{Record: goods[(first+i*3)%len(goods)], Count: s.dice.between(1, 6)}
	}
	// A copy of the dice leaves the rest of the cell as it would be without clothes.
	if d := dice(mix(uint64(s.dice))); d.percent(40) {
		contents = append(contents, assets.Spawn{Record: pick(&d, "tunic", "shirt-striped", "boots", "jacket", "gloves", "skirt", "cape", "straw-hat", "top-hat")})
	}
	return assets.Spawn{Record: "chest", Contents: contents}
}
