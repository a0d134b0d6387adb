package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// style is how people build and farm in one kind of climate.
type style struct {
	hut, inn, postOffice, barn grid.Tile
	houses                     []grid.Tile
	trees, crops               []grid.Tile
	shrub, bloom               grid.Tile
	// walls are those of rooms.
	walls []grid.Tile
	// fields lie beside a square, and outskirts beyond them. Nil is open ground.
	fields, outskirts []*sketch
}

var (
	timbered = style{
		hut: tiles.Hut, inn: tiles.Inn, postOffice: tiles.PostOffice, barn: tiles.Barn,
		houses: []grid.Tile{tiles.Cottage, tiles.Cottage, tiles.Townhouse, tiles.Shop},
		trees:  []grid.Tile{tiles.Blossom, tiles.Blossom, tiles.Birch, tiles.Oak},
		crops:  []grid.Tile{tiles.Wheat, tiles.Wheat, tiles.Cabbage, tiles.Lavender, tiles.Sunflowers},
		shrub:  tiles.Shrub, bloom: tiles.Flowers, walls: []grid.Tile{tiles.Wall, tiles.Wall, tiles.PaperedWall, tiles.StoneWall},
		fields: []*sketch{field, field, strips, paddock}, outskirts: []*sketch{field, paddock, orchard, pond, nil},
	}
	snowbound = style{
		hut: tiles.SnowHut, inn: tiles.SnowInn, postOffice: tiles.SnowCottage, barn: tiles.SnowCottage,
		houses: []grid.Tile{tiles.SnowCottage},
		trees:  []grid.Tile{tiles.SnowPine}, crops: []grid.Tile{tiles.Cabbage},
		shrub: tiles.Snowman, bloom: tiles.SnowTwigs, walls: []grid.Tile{tiles.LogWall},
		fields: []*sketch{paddock, woodyard}, outskirts: []*sketch{paddock, pond, nil},
	}
	sunbaked = style{
		hut: tiles.ClayHut, inn: tiles.ClayInn, postOffice: tiles.ClayCottage, barn: tiles.ClayCottage,
		houses: []grid.Tile{tiles.ClayCottage},
		trees:  []grid.Tile{tiles.Palm}, crops: []grid.Tile{tiles.Sunflowers, tiles.Lavender},
		shrub: tiles.Cactus, bloom: tiles.Marram, walls: []grid.Tile{tiles.Wall, tiles.StoneWall},
		fields: []*sketch{strips, pond}, outskirts: []*sketch{paddock, field, nil},
	}
)

// styleOf returns that of the village at a crossing.
func (c country) styleOf(i, j int64) *style {
	return styleFor(climate{moisture: -1, warmth: c.regionalWarmth(i*roadTiles+middle, j*roadTiles+middle)})
}

func styleFor(at climate) *style {
	switch at.landscape() {
	case tiles.Snow:
		return &snowbound
	case tiles.Dunes:
		return &sunbaked
	}
	return &timbered
}
