package demo

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// roomSouth is the last row of floor in every room. The door is below it.
const roomSouth = middle + 3

func (c country) interior(cell grid.Cell) assets.Land {
	s := site{cell: cell}
	s.Layers = make([]grid.Layer, 3)
	for y := range s.Solids {
		s.Solids[y] = ^uint32(0)
	}
	h, ok := c.houseOf(cell.Space)
	if !ok || cell.X != 0 || cell.Y != 0 {
		return s.Land
	}
	s.dice = dice(mix(uint64(h.dice)))
	half := h.footprint().east - h.x + s.dice.between(3, 4)
	floor := box{middle - half, roomSouth - 4 - half/6, middle + half, roomSouth}
	s.layRoom(floor, h.kind)
	s.spawn(middle, roomSouth+1, assets.Spawn{Record: "doorway", Name: "Outside", To: h.outside()})
	s.furnish(floor, h.kind)
	return s.Land
}

func (s *site) layRoom(floor box, kind grid.Tile) {
	// The north wall shows its face, which is two tiles high.
	shell := box{floor.west - 1, floor.north - 3, floor.east + 1, floor.south + 1}
	shell.each(func(x, y int) {
		if shell.onRim(x, y) {
			s.Layers[0].Set(x, y, tiles.WallTop)
		}
	})
	surface := tiles.Boards
	if kind == tiles.Windmill || s.dice.percent(25) {
		surface = tiles.Flagstones
	}
	floor.each(func(x, y int) {
		s.Layers[0].Set(x, y, surface)
		s.Solids.Clear(x, y)
	})
	for x := floor.west; x <= floor.east; x++ {
		s.Layers[1].Set(x, floor.north-1, tiles.Wall)
	}
}

func (s *site) furnish(floor box, kind grid.Tile) {
	// One side of the room is for sleeping and the other for eating.
	bedX, chestX, tableX, storeX := floor.west, floor.west+1, floor.east-2, floor.east
	if s.dice.percent(50) {
		bedX, chestX, tableX, storeX = floor.east, floor.east-1, floor.west+1, floor.west
	}
	north := floor.north
	s.build(bedX, north+1, tiles.Bed)
	s.Solids.Set(bedX, north)
	s.Layers[2].Set(bedX, north-1, tiles.Picture)
	s.spawn(chestX, north, s.chest())
	s.Layers[2].Set(chestX, north-1, tiles.Window)

	hearthX := middle - s.dice.below(2)
	s.build(hearthX, north, tiles.Hearth)
	s.Solids.Set(hearthX+1, north)
	s.lineWall(floor, kind)

	rug := pick(&s.dice, tiles.RedRug, tiles.BlueRug)
	box{middle - 1, north + 2, middle + 1, floor.south - 1}.each(func(x, y int) { s.Layers[1].Set(x, y, rug) })
	s.setTable(tableX, north+2)
	if kind == tiles.Inn {
		s.setTable(2*middle-tableX-1, north+3)
	}
	s.build(storeX, floor.south, pick(&s.dice, tiles.Barrel, tiles.Crate, tiles.Sacks))
	s.build(bedX, floor.south, pick(&s.dice, tiles.PotPlant, tiles.PotPlant, tiles.Barrel))
	s.spawn(middle+pick(&s.dice, -2, 2), floor.south, assets.Spawn{Record: pick(&s.dice, "apple", "bread", "cheese", "candle")})
	if s.dice.percent(35) {
		s.spawn(middle, north+2, assets.Spawn{Record: "cat"})
	}
	if x, y := bedX, floor.south-1; s.dice.percent(20) && s.vacant(x, y) {
		s.spawn(x, y, assets.Spawn{Record: "mannequin"})
	}
}

// lineWall fills what is left of the north wall with furniture and windows.
func (s *site) lineWall(floor box, kind grid.Tile) {
	pieces := [...]grid.Tile{tiles.Bookcase, tiles.Window, tiles.Dresser, tiles.PotPlant, tiles.Window, tiles.Barrel}
	if kind == tiles.Windmill {
		pieces = [...]grid.Tile{tiles.Sacks, tiles.Window, tiles.Crate, tiles.Sacks, tiles.Window, tiles.Barrel}
	}
	next := s.dice.below(len(pieces))
	for x := floor.west; x <= floor.east; x++ {
		if !s.vacant(x, floor.north) {
			continue
		}
		if next++; pieces[next%len(pieces)] == tiles.Window {
			s.Layers[2].Set(x, floor.north-1, tiles.Window)
		} else {
			s.build(x, floor.north, pieces[next%len(pieces)])
		}
	}
}

func (s *site) setTable(x, y int) {
	s.build(x, y, tiles.Table)
	s.Solids.Set(x+1, y)
	s.put(x, y+1, tiles.Stool)
	s.put(x+1, y+1, tiles.Stool)
}
