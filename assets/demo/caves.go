package demo

import (
	"image"

	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// A cave is a maze on a grid of chambers, caveSide each way.
const caveSide = 3

// miner digs one cave.
type miner struct {
	*site
	dug [caveSide][caveSide]bool
	// far is the middle of the chamber that is furthest from the way in.
	far      image.Point
	farDepth int
}

// digCave leaves every tile of floor joined to the way out: each passage starts
// from floor, and a solid thing goes only where there is room to pass it.
func (s *site) digCave() {
	whole := box{0, 0, grid.CellTiles - 1, grid.CellTiles - 1}
	whole.each(func(x, y int) { s.Layers[0].Set(x, y, tiles.Bedrock) })
	m := miner{site: s}
	m.dig(box{middle - 1, deepSouth - 2, middle + 1, deepSouth})
	m.explore(image.Pt(caveSide/2, caveSide-1), image.Pt(middle, deepSouth-2), 1)
	s.reserve(around(middle, deepSouth, 1))

	s.spawnRecord(m.far.X, m.far.Y, "treasure-chest")
	s.reserve(around(m.far.X, m.far.Y, 1))
	whole.grown(-1).each(m.faceWall)
	for _, record := range [...]string{"crystal-vein", "crystal-vein", "crystal-vein", "mushroom-log", "crystal", "pebble"} {
		for range 4 {
			if x, y, ok := s.openTile(); ok {
				s.spawnRecord(x, y, record)
				break
			}
		}
	}
	for range 12 {
		if x, y, ok := s.openTile(); ok {
			s.build(x, y, s.dice.pick(tiles.Stalagmite, tiles.Stalagmite, tiles.Crystals))
		}
	}
	for range 50 {
		if x, y := s.dice.below(grid.CellTiles), s.dice.below(grid.CellTiles); s.vacant(x, y) {
			s.put(x, y, s.dice.pick(tiles.Glowcaps, tiles.Rubble))
		}
	}
}

func (m *miner) dig(b box) {
	b.each(func(x, y int) {
		if 1 < x && x < grid.CellTiles-2 && 2 < y && y <= deepSouth {
			m.Layers[0].Set(x, y, tiles.CaveFloor)
			m.Solids.Clear(x, y)
		}
	})
}

// explore digs from a tile to a chamber, and on to each neighbour that is not yet dug.
func (m *miner) explore(chamber, from image.Point, depth int) {
	m.dug[chamber.Y][chamber.X] = true
	at := image.Pt(6+chamber.X*10+m.dice.between(-1, 1), 6+chamber.Y*9+m.dice.between(0, 1))
	m.tunnel(from, at)
	m.dig(around(at.X, at.Y, 1))
	for range m.dice.between(1, 4) {
		x, y := at.X+m.dice.between(-1, 1), at.Y+m.dice.between(-1, 1)
		m.dig(box{x - 2, y - 1, x + 2, y + 1})
		m.dig(box{x - 1, y - 2, x + 1, y + 1})
	}
	if depth > m.farDepth {
		m.far, m.farDepth = at, depth
	}
	steps := [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	first, turn := m.dice.below(len(steps)), m.dice.pick(1, 3)
	for i := range steps {
		next := chamber.Add(steps[(first+i*turn)%len(steps)])
		if next.In(image.Rect(0, 0, caveSide, caveSide)) && !m.dug[next.Y][next.X] {
			m.explore(next, at, depth+1)
		}
	}
}

// tunnel digs a passage two tiles wide, by way of a bend.
func (m *miner) tunnel(from, to image.Point) {
	bend := from.Add(to).Div(2).Add(image.Pt(m.dice.between(-2, 2), m.dice.between(-2, 1)))
	for _, goal := range [...]image.Point{bend, to} {
		for from != goal {
			gap := goal.Sub(from)
			if m.dice.below(arith.Abs(gap.X)+arith.Abs(gap.Y)) < arith.Abs(gap.X) {
				from.X += gap.X / arith.Abs(gap.X)
			} else {
				from.Y += gap.Y / arith.Abs(gap.Y)
			}
			m.dig(box{from.X, from.Y, from.X + 1, from.Y + 1})
		}
	}
}

// faceWall shows the side of the rock that is north of the floor.
func (m *miner) faceWall(x, y int) {
	if m.ground(x, y) != tiles.Bedrock || m.ground(x, y+1) != tiles.CaveFloor {
		return
	}
	m.Layers[0].Set(x, y, tiles.CaveWall)
	if m.ground(x, y-1) == tiles.Bedrock && m.ground(x, y-2) == tiles.Bedrock {
		m.Layers[0].Set(x, y-1, tiles.CaveWall)
	}
	if m.dice.percent(14) {
		m.put(x, y, tiles.Crystals)
	}
}
