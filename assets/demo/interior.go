package demo

import (
	"cmp"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// The last row of floor in every room, and underground. The way out is below it.
const (
	roomSouth = middle + 3
	deepSouth = grid.CellTiles - 4
)

var furnitureLetters = [128]grid.Tile{
	'H': tiles.Hearth, 'B': tiles.Bed, 'T': tiles.Table, 'C': tiles.Counter, 'd': tiles.Dresser, 'p': tiles.PotPlant,
	'I': tiles.Pillar, 'U': tiles.Statue, 'f': tiles.Brazier, 'u': tiles.Urn,
}

// finish is what a room is made of.
type finish struct {
	floor, wall, top, rug grid.Tile
	// hangings go on the wall in turn, where no furniture hides them.
	hangings []grid.Tile
}

func (c country) interior(cell grid.Cell, scratch *assets.Scratch) assets.Land {
	s := site{cell: cell, Layers: scratch.Layers(3)}
	for y := range s.Solids {
		s.Solids[y] = ^uint32(0)
	}
	b, ok := c.buildingOf(cell.Space)
	if !ok || cell.X != 0 || cell.Y != 0 {
		return s.Land
	}
	s.dice = dice(mix(uint64(b.dice)))
	s.people = s.dice.below(len(people))
	_, south := grid.TileAt(b.inside().Pos)
	s.spawn(middle, south+1, assets.Spawn{Record: "doorway", Name: "Outside", To: b.outside()})
	if b.kind == cavern {
		s.digCave()
		return s.Land
	}
	plan := centred(s.dice.pick(rooms[b.kind]...), s.dice.percent(50))
	plan.y = south + 1 - plan.height
	f := s.chooseFinish(b)
	for _, m := range plan.marks {
		x, y := plan.tile(m)
		s.Layers[0].Set(x, y, f.floor)
		s.Solids.Clear(x, y)
	}
	for _, m := range plan.marks {
		s.furnish(plan, m, cmp.Or(callings[b.kind], b.trade), f.rug)
	}
	s.wallIn(plan.box(), f)
	return s.Land
}

func (s *site) chooseFinish(b building) finish {
	if b.kind == vault {
		return finish{tiles.VaultFloor, tiles.VaultWall, tiles.VaultTop, tiles.RedRug, []grid.Tile{0, tiles.Torch, 0, 0}}
	}
	f := finish{
		floor: tiles.Boards, wall: s.dice.pick(b.style.walls...), top: tiles.WallTop, rug: s.dice.pick(tiles.RedRug, tiles.BlueRug),
		hangings: []grid.Tile{tiles.Window, s.dice.pick(tiles.Picture, tiles.HangingHerbs), 0, tiles.Window, 0, tiles.Torch, 0},
	}
	switch {
	case b.kind == barn:
		f.wall = tiles.LogWall
	case b.kind == mill || b.kind == tower:
		f.floor, f.wall = tiles.Flagstones, tiles.StoneWall
	case b.style == &sunbaked || b.trade.work == tiles.Oven:
		f.floor = tiles.Flagstones
	}
	return f
}

func (s *site) furnish(p placement, m mark, t *trade, rug grid.Tile) {
	if piece := furnitureLetters[m.letter]; piece != 0 {
		s.buildMark(p, m, piece)
	}
	switch x, y := p.tile(m); m.letter {
	case '_':
		s.Solids.Set(x, y)
	case 'W':
		s.buildMark(p, m, t.work)
	case 'a':
		s.build(x, y, t.shelf)
	case 't':
		s.build(x, y, t.tool)
	case 's':
		s.build(x, y, s.dice.pick(tiles.Barrel, tiles.Crate, tiles.Sacks))
	case 'o':
		s.put(x, y, tiles.Stool)
	case 'x':
		s.put(x, y, tiles.Rubble)
	case 'r':
		s.Layers[1].Set(x, y, rug)
	case 'c':
		s.spawn(x, y, s.chest(s.dice.between(2, 4)))
	case '$':
		s.spawnRecord(x, y, "treasure-chest")
	case 'g':
		s.spawnRecord(x, y, t.goods)
	case 'v':
		if s.dice.percent(50) {
			s.spawnPerson(x, y, "villager")
		}
	case 'k', 'e':
		if s.dice.percent(50) {
			s.spawnRecord(x, y, recordLetters[m.letter])
		}
	}
}

// wallIn builds walls round the floor within a box. Those north of it show their
// face, which is two tiles high.
func (s *site) wallIn(floor box, f finish) {
	var open grid.Solids
	hung := 0
	floor.each(func(x, y int) {
		if s.ground(x, y) != f.floor {
			return
		}
		if open.Set(x, y); s.ground(x, y-1) == f.floor {
			return
		}
		open.Set(x, y-1)
		open.Set(x, y-2)
		s.Layers[1].Set(x, y-1, f.wall)
		if s.Layers[2].At(x, y) == 0 && (!s.Solids.At(x, y) || s.Layers[2].At(x, y+1) == tiles.Bed) {
			s.Layers[2].Set(x, y-1, f.hangings[hung%len(f.hangings)])
			hung++
		}
	})
	floor.grown(2).each(func(x, y int) {
		if open.At(x, y) {
			around(x, y, 1).each(func(x, y int) {
				if !open.At(x, y) {
					s.Layers[0].Set(x, y, f.top)
				}
			})
		}
	})
}
