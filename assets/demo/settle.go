package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// plotReach is how far a plot extends each way from its marker.
const plotReach = 5

// The letters outdoors that always mean the same. [settler.lay] has the rest.
var (
	pavingLetters = [128]grid.Tile{':': tiles.Road, '#': tiles.Cobbles, '%': tiles.OldPaving, ';': tiles.Soil}
	solidLetters  = [128]grid.Tile{
		'+': tiles.Fence, 'L': tiles.Lamp, 'W': tiles.Well, 'F': tiles.Fountain, 'B': tiles.Bench, 'M': tiles.Stall,
		'N': tiles.Postbox, 'h': tiles.Haystack, 'X': tiles.Scarecrow, 'f': tiles.Campfire, 't': tiles.Tent,
		'l': tiles.Woodpile, 'u': tiles.Stump, 'z': tiles.Beehive, 'I': tiles.Pillar, 'U': tiles.Statue,
		'm': tiles.Menhir, 'O': tiles.Boulder, 'K': tiles.Crag, '=': tiles.RuinedWall,
	}
	recordLetters = [128]string{
		'e': "hen", 'p': "sheep", 'd': "duck", 'k': "cat", 'H': "herb-patch", '$': "treasure-chest",
	}
)

// settler builds a cell's layout.
type settler struct {
	*site
	*layout
	country country
	// crop is that of the sketch in hand.
	crop      grid.Tile
	villagers int
}

func (c country) settle(s *site, l *layout) {
	if l.role == wild {
		return
	}
	s.people = s.dice.below(len(people))
	for _, p := range l.placements() {
		if l.role != square && l.role != crossroads {
			s.drain(p.box())
		}
	}
	var room [maxDoors]building
	for _, b := range c.buildings(s.cell, l, room[:0]) {
		s.raise(b)
	}
	if l.role == square || l.role == farmland {
		s.reserve(box{0, middle - 2, grid.CellTiles - 1, middle + 3})
	}
	if l.role == common {
		// A tree here would hide the last lane of a square to the north.
		s.reserve(box{0, 0, grid.CellTiles - 1, 2})
	}
	if s.cell == c.Start().Cell() {
		s.stockHome()
	}
	b := settler{site: s, layout: l, country: c}
	for _, p := range l.placements() {
		b.crop = s.dice.pick(l.style.crops...)
		for _, m := range p.marks {
			b.lay(p, m)
		}
	}
}

func (s *settler) lay(p placement, m mark) {
	x, y := p.tile(m)
	if m.under != 0 {
		s.pave(around(x, y, 0), pavingLetters[m.under])
	}
	// Nothing may grow against a thing, or so close south of it as to hide it.
	s.reserve(box{x - 1, y - 1, x + 1, y + 3})
	if t := solidLetters[m.letter]; t != 0 {
		s.buildMark(p, m, t)
	} else if record := recordLetters[m.letter]; record != "" {
		s.spawnRecord(x, y, record)
	}
	switch m.letter {
	case '_':
		s.Solids.Set(x, y)
	case '~':
		s.flood(x, y, tiles.Water)
	case 's':
		s.pave(around(x, y, 0), s.climate.shore())
	case 'w':
		s.pave(around(x, y, 0), tiles.Soil)
		s.put(x, y, s.crop)
	case 'X':
		s.pave(around(x, y, 0), tiles.Soil)
	case '*':
		s.put(x, y, s.style.bloom)
	case 'r':
		s.put(x, y, tiles.Rubble)
	case '-':
		// A wall that may have fallen.
		if s.put(x, y, tiles.Rubble); s.dice.percent(60) {
			s.build(x, y, tiles.RuinedWall)
		}
	case 'A':
		if s.style == &timbered {
			s.spawnRecord(x, y, "apple-tree")
			break
		}
		fallthrough
	case 'T':
		s.build(x, y, s.dice.pick(s.style.trees...))
	case 'o':
		s.build(x, y, s.style.shrub)
	case 'b':
		s.build(x, y, s.dice.pick(tiles.Barrel, tiles.Crate, tiles.Sacks))
	case 'c':
		s.spawn(x, y, s.chest(s.dice.between(2, 4)))
	case 'Q':
		s.stakeOut(x, y)
	case 'S':
		s.spawn(x, y, assets.Spawn{Record: "signpost", Name: s.country.crossingName(s.i, s.j)})
	case 'P':
		s.spawnPerson(x, y, "postmaster")
	case 'R':
		s.spawnPerson(x, y, "trader")
	case 'Y':
		if nearHome(s.i, s.j) || s.dice.percent(50) {
			s.spawnPerson(x, y, "tailor")
		}
	case 'v':
		if s.villagers++; s.villagers <= 2 || s.villagers <= 4 && s.dice.percent(50) {
			s.spawnPerson(x, y, "villager")
		}
	}
}

// buildMark places solid scenery, allowing for a wide piece's anchor being at its west end.
func (s *site) buildMark(p placement, m mark, t grid.Tile) {
	x, y := p.tile(m)
	s.Solids.Set(x, y)
	if m.wide && p.mirrored {
		x--
	}
	s.build(x, y, t)
}

func (s *site) spawnPerson(x, y int, record string) {
	s.people += 7
	s.spawn(x, y, assets.Spawn{Record: record, Name: people[s.people%len(people)]})
}

// stakeOut clears a plot, and ropes it off.
func (s *site) stakeOut(x, y int) {
	b := around(x, y, plotReach)
	s.reserve(box{b.west - 1, b.north - 1, b.east + 1, b.south + 3})
	b.each(func(x, y int) {
		if s.bare.Set(x, y); b.onRim(x, y) {
			s.put(x, y, tiles.PlotLine)
		}
	})
	s.spawnRecord(x, y, "plot")
}

// stockHome adds what only the first village has, on ground that its sketch keeps
// clear. Saves know these things by their order.
func (s *site) stockHome() {
	s.spawn(8, 13, s.chest(4))
	s.spawnRecord(28, 20, "berry-bush")
	s.spawn(19, 19, assets.Spawn{Record: "apple", Count: 3})
	for _, at := range [...]struct {
		x, y   int
		record string
	}{
		{13, 18, "feather"}, {7, 14, "stick"}, {10, 18, "hen"}, {23, 18, "hen"}, {20, 14, "cat"},
		{25, 22, "stool"}, {6, 19, "pebble"}, {11, 22, "cart"}, {24, 20, "mannequin"}, {26, 20, "trunk"},
	} {
		s.spawnRecord(at.x, at.y, at.record)
	}
}
