package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// The levels at which one landscape gives way to the next.
const (
	// Of height.
	deepLevel   = -2450
	waterLevel  = -2000
	marshLevel  = -750
	dryLevel    = -550
	uplandLevel = 2150
	// Of moisture.
	heathLevel = -1500
	woodLevel  = 650
	// Of warmth.
	snowLevel   = -1800
	pineLevel   = -1050
	autumnLevel = 450
	duneLevel   = 1450
	// Of hollows.
	mudLevel = 700
	bogLevel = 1300
)

// climate decides the ground. Each part runs from about -one to one.
type climate struct {
	height, moisture, warmth int64
	// hollow changes within a few tiles, and makes the pools of a marsh.
	hollow int64
}

func (c country) climateAt(x, y int64) climate {
	rough, hollow := c.noise(forHeight+2, (x-y)*3/4, (x+y)*3/4, 3), c.noise(forMoisture+2, x+y/2, y-x/2, 3)
	rise, damp := c.noise(forHeight+1, x+y/2, y-x/2, 5), c.noise(forMoisture+1, x-y/2, y+x/2, 5)
	at := climate{height: (c.noise(forHeight, x, y, 6)*9 + rise*6) / 16, moisture: (c.noise(forMoisture, x, y, 6)*11 + damp*5) / 16}
	// What is shaped by distance is measured from a warped place, so that it has no plain outline.
	warpX, warpY := x+(damp*12+hollow*4)/one, y+(rise*12+rough*4)/one
	if max(arith.Abs(x), arith.Abs(y)) < roadTiles {
		at = at.nearHome(warpX, warpY)
	}

	// Every crossing is dry, and a village has open ground round it too.
	i, j := arith.FloorDiv(x-middle+roadTiles/2, roadTiles), arith.FloorDiv(y-middle+roadTiles/2, roadTiles)
	dx, dy := warpX-middle-i*roadTiles, warpY-middle-j*roadTiles
	if near := closeness(dx*3/4, dy, 58); near > 0 && c.hasVillage(i, j) {
		at = at.toward(climate{moisture: -300}, min(one, near*3/2))
	} else {
		at.height = lerp(at.height, 0, min(one, 2*closeness(dx, dy, 32)))
	}
	at.warmth += c.regionalWarmth(x, y) - at.height/4 + (damp-rise)/16 + (rough-hollow)/20
	return climate{at.height + rough/8, at.moisture + hollow*3/16, at.warmth, hollow}
}

// regionalWarmth changes over hundreds of tiles. Near the start it rises steadily
// from snow in the north to dunes in the south.
func (c country) regionalWarmth(x, y int64) int64 {
	warmth := c.noise(forWarmth, (x+y/2)*3/4, (y-x/2)*3/4, 7) * 13 / 16
	if near := closeness((x-middle)*5/4, y-middle, 480); near > 0 {
		return lerp(warmth, min(max((y-middle)*14, -2600), 2300)+warmth/10, min(one, near*3/2))
	}
	return warmth
}

// homeLandscapes ring the start, so that every world shows all that it has within
// half a minute's run.
var homeLandscapes = [...]struct {
	x, y, radius int64
	climate      climate
}{
	{16, 140, 50, climate{moisture: -1500}},
	{-70, -45, 44, climate{height: 2900, warmth: 700}},
	{-70, 75, 44, climate{moisture: -2600}},
	{-85, 16, 46, climate{height: -1500, moisture: 2400}},
	{82, 16, 42, climate{moisture: 2800, warmth: -400}},
	{142, 16, 42, climate{moisture: 2800, warmth: 1500}},
	{112, 58, 26, climate{height: -3400}},
	// The first cave and ruin stand on dry land.
	{48, -16, 32, climate{height: 900}},
	{48, 48, 32, climate{height: 300}},
}

func (at climate) nearHome(x, y int64) climate {
	for _, l := range &homeLandscapes {
		if near := closeness(x-l.x, y-l.y, l.radius); near > 0 {
			// A little of the seed's own climate stays, so that no two worlds are alike.
			at = at.toward(l.climate.toward(at, one/8), min(one, near*5/4))
		}
	}
	return at
}

// closeness falls smoothly from one at no distance to zero at radius.
func closeness(dx, dy, radius int64) int64 {
	if squared := dx*dx + dy*dy; squared < radius*radius {
		return ease(one - squared*one/(radius*radius))
	}
	return 0
}

func (at climate) toward(to climate, t int64) climate {
	return climate{lerp(at.height, to.height, t), lerp(at.moisture, to.moisture, t), lerp(at.warmth, to.warmth, t), lerp(at.hollow, to.hollow, t)}
}

func (at climate) marshy() bool {
	return at.height < marshLevel && at.moisture > woodLevel && at.warmth >= pineLevel
}

// ground takes how far above the water level the shore reaches.
func (at climate) ground(shore int64) grid.Tile {
	switch {
	case at.height < deepLevel:
		return tiles.DeepWater
	case at.height < waterLevel:
		return tiles.Water
	case at.height < waterLevel+shore:
		return at.shore()
	case at.marshy() && at.hollow > bogLevel:
		return tiles.Bog
	case at.marshy() && at.hollow > mudLevel:
		return tiles.Mud
	}
	return at.landscape()
}

func (at climate) shore() grid.Tile {
	switch {
	case at.warmth < snowLevel:
		return tiles.Ice
	case at.marshy():
		return tiles.Mud
	}
	return tiles.Sand
}

// landscape returns the ground that there would be without water.
func (at climate) landscape() grid.Tile {
	switch {
	case at.warmth < snowLevel:
		return tiles.Snow
	case at.height > uplandLevel:
		return tiles.Scree
	case at.warmth < pineLevel:
		return tiles.Needles
	case at.marshy():
		return tiles.Marsh
	case at.moisture > woodLevel && at.warmth > autumnLevel:
		return tiles.Leaves
	case at.moisture > woodLevel:
		return tiles.Woodland
	case at.warmth > duneLevel && at.moisture < 0:
		return tiles.Dunes
	case at.moisture < heathLevel || at.warmth > duneLevel-300:
		return tiles.Heath
	}
	return tiles.Grass
}
