package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// street is the strip of a village that nothing solid may enter.
func street() box { return box{0, middle - 2, grid.CellTiles - 1, middle + 3} }

func (c country) settle(s *site) {
	in := c.district(s.cell)
	if in == wild {
		return
	}
	var room [maxHouses]house
	houses := c.houses(s.cell, in, room[:0])
	if in == lodge {
		s.layClearing(houses[0])
		return
	}
	s.village = true
	s.reserve(street())
	for _, h := range houses {
		s.raise(h)
		s.layPath(h)
	}
	switch in {
	case square:
		s.laySquare()
	case westFarm:
		s.layField(box{s.dice.between(12, 14), 6, 20, 13}, 13)
		s.layField(box{s.dice.between(16, 19), 20, 29, s.dice.between(25, 27)}, 20)
	case eastFarm:
		s.layField(box{11, s.dice.between(5, 7), s.dice.between(18, 19), 13}, 13)
		s.layPaddock(box{3, 20, s.dice.between(12, 15), s.dice.between(25, 27)})
	}
}

// layPath joins a door to the nearest road.
func (s *site) layPath(h house) {
	if h.y > middle-6 && h.y < middle {
		s.pave(box{h.x, h.y, h.x, middle - 2}, tiles.Road)
		return
	}
	s.pave(box{h.x, h.y, h.x, h.y + 1}, tiles.Road)
	s.pave(box{min(h.x, middle), h.y + 2, max(h.x, middle), h.y + 2}, tiles.Road)
	s.put(h.x-1, h.y+1, tiles.Flowers)
	s.put(h.x+1, h.y+1, tiles.Flowers)
}

func (s *site) laySquare() {
	box{10, 13, 22, 21}.each(func(x, y int) {
		if dx, dy := x-middle, 2*(y-middle)-1; dx*dx*2+dy*dy < 68 && !s.Solids.At(x, y) {
			s.pave(box{x, y, x, y}, tiles.Cobbles)
		}
	})
	s.pave(box{11, 14, 22, 14}, tiles.Cobbles)
	s.build(14, 13, tiles.Lamp)
	s.build(18, 13, tiles.Signpost)
	s.build(26, 13, tiles.Barrel)
	s.build(18, 20, tiles.Lamp)
	s.build(8, 10, tiles.Birch)
	s.build(25, 22, tiles.Blossom)

	s.build(13, 21, tiles.Well)
	s.build(20, 21, tiles.Stall)
	s.Solids.Set(21, 21)
	s.build(22, 21, pick(&s.dice, tiles.Crate, tiles.Sacks))
	s.build(10, 20, tiles.Bench)
	s.Solids.Set(11, 20)
	s.build(21, 26, tiles.Shrub)
	s.reserve(box{9, 20, 29, 24})
	for _, at := range [...][2]int{{9, 14}, {2, 13}, {3, 13}, {5, 13}, {6, 13}, {24, 14}, {25, 14}, {28, 13}, {30, 13}, {10, 22}, {11, 22}, {11, 23}, {23, 23}, {24, 20}} {
		s.put(at[0], at[1], tiles.Flowers)
	}
	s.layCrop(box{2, 20, 8, 24}, 20, tiles.Cabbage)

	s.spawn(8, 13, s.chest())
	s.spawn(28, 20, assets.Spawn{Record: "berry-bush"})
	s.spawn(19, 19, assets.Spawn{Record: "apple", Count: 3})
	s.spawn(13, 18, assets.Spawn{Record: "feather"})
	s.spawn(7, 14, assets.Spawn{Record: "stick"})
	s.spawn(10, 18, assets.Spawn{Record: "hen"})
	s.spawn(23, 18, assets.Spawn{Record: "hen"})
	s.spawn(20, 14, assets.Spawn{Record: "cat"})
}

// openTailoring sets up the tailor's pitch in the first village. It goes on ground
// that laySquare keeps clear, and comes last so that other RefNums stay the same.
func (s *site) openTailoring() {
	for _, at := range [...]struct {
		x, y   int
		record string
	}{{23, 20, "tailor"}, {24, 20, "mannequin"}, {26, 20, "trunk"}, {19, 22, "stool"}, {12, 19, "straw-hat"}, {11, 22, "cart"}} {
		s.put(at.x, at.y, 0)
		s.spawn(at.x, at.y, assets.Spawn{Record: at.record})
	}
}

// enclose fences b, with a gap in the middle of the row gate.
func (s *site) enclose(b box, gate int) {
	s.reserve(b.grown(1))
	b.each(func(x, y int) {
		if b.onRim(x, y) && (y != gate || x != (b.west+b.east)/2) {
			s.build(x, y, tiles.Fence)
		}
	})
}

func (s *site) layCrop(b box, gate int, crop grid.Tile) {
	s.enclose(b, gate)
	s.pave(b.grown(-1), tiles.Soil)
	b.grown(-1).each(func(x, y int) { s.put(x, y, crop) })
}

func (s *site) layField(b box, gate int) {
	s.layCrop(b, gate, pick(&s.dice, tiles.Wheat, tiles.Wheat, tiles.Cabbage))
	s.build(s.dice.between(b.west+2, b.east-2), (b.north+b.south)/2, tiles.Scarecrow)
}

func (s *site) layPaddock(b box) {
	s.enclose(b, b.north)
	s.build(b.west+2, b.north+2, tiles.Haystack)
	s.build(b.east-2, b.south-2, tiles.Haystack)
	for i := range 3 {
		s.spawn(b.west+3+i, b.north+1+i, assets.Spawn{Record: "sheep"})
	}
}

func (s *site) layClearing(h house) {
	box{h.x - 6, h.y - 6, h.x + 6, h.y + 6}.each(func(x, y int) {
		if dx, dy := x-h.x, y-h.y; dx*dx+dy*dy < 30 {
			s.pave(box{x, y, x, y}, tiles.Grass)
		}
	})
	s.raise(h)
	s.pave(box{h.x, h.y, h.x, h.y + 3}, tiles.Road)
	s.put(h.x-1, h.y+1, tiles.Flowers)
	s.build(h.x+3, h.y+2, tiles.Stump)
	s.spawn(h.x-3, h.y+1, s.chest())
}
