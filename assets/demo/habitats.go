package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// habitat is what lives and lies on one kind of ground.
type habitat struct {
	// obstacles are solid, and plants can be walked through.
	obstacles []share
	plants    []grid.Tile
	// wooded ground has glades, and the rest has copses.
	wooded bool
	// These are records.
	creatures, finds, sources []string
}

type share struct {
	tile     grid.Tile
	perMille int
}

// habitats has an entry for each ground outdoors.
var habitats = [tiles.OldPaving + 1]habitat{
	tiles.Grass: {
		obstacles: []share{{tiles.Oak, 22}, {tiles.Birch, 10}, {tiles.Blossom, 7}, {tiles.Shrub, 20}, {tiles.Boulder, 5}},
		plants:    []grid.Tile{tiles.LongGrass, tiles.LongGrass, tiles.Flowers},
		creatures: []string{"rabbit", "rabbit", "sheep", "hen"},
		finds:     []string{"apple", "apple", "stick", "feather", "pebble"},
		sources:   []string{"berry-bush", "apple-tree", "herb-patch"},
	},
	tiles.Woodland: {
		obstacles: []share{{tiles.Oak, 330}, {tiles.Birch, 90}, {tiles.Shrub, 60}, {tiles.Stump, 20}},
		plants:    []grid.Tile{tiles.Fern, tiles.Fern, tiles.Bluebells},
		wooded:    true,
		creatures: []string{"fox", "rabbit", "deer"},
		finds:     []string{"mushroom", "mushroom", "stick", "acorn"},
		sources:   []string{"mushroom-log", "mushroom-log", "berry-bush"},
	},
	tiles.Leaves: {
		obstacles: []share{{tiles.Maple, 240}, {tiles.GoldenBirch, 90}, {tiles.RussetShrub, 50}, {tiles.Stump, 20}},
		plants:    []grid.Tile{tiles.Bracken, tiles.Bracken, tiles.Toadstools},
		wooded:    true,
		creatures: []string{"fox", "deer", "deer"},
		finds:     []string{"acorn", "acorn", "mushroom", "apple"},
		sources:   []string{"mushroom-log", "apple-tree"},
	},
	tiles.Needles: {
		obstacles: []share{{tiles.Pine, 320}, {tiles.Boulder, 30}, {tiles.Stump, 18}, {tiles.Crag, 8}},
		plants:    []grid.Tile{tiles.Fern, tiles.Fern, tiles.Toadstools, 0},
		wooded:    true,
		creatures: []string{"fox", "deer", "rabbit"},
		finds:     []string{"stick", "mushroom", "pebble"},
		sources:   []string{"berry-bush", "mushroom-log"},
	},
	tiles.Snow: {
		obstacles: []share{{tiles.SnowPine, 95}, {tiles.SnowBoulder, 28}},
		plants:    []grid.Tile{tiles.SnowTwigs, 0},
		creatures: []string{"rabbit", "fox", "deer"},
		finds:     []string{"stick", "pebble", "feather", "crystal"},
		sources:   []string{"berry-bush", "berry-bush", "crystal-vein"},
	},
	tiles.Heath: {
		obstacles: []share{{tiles.Gorse, 60}, {tiles.Boulder, 16}, {tiles.Birch, 10}},
		plants:    []grid.Tile{tiles.Ling, tiles.Ling, tiles.LongGrass},
		creatures: []string{"sheep", "sheep", "rabbit", "deer"},
		finds:     []string{"pebble", "pebble", "feather", "crystal"},
		sources:   []string{"herb-patch", "berry-bush"},
	},
	tiles.Scree: {
		obstacles: []share{{tiles.Crag, 60}, {tiles.Boulder, 70}, {tiles.Pine, 50}, {tiles.Gorse, 12}},
		plants:    []grid.Tile{tiles.Ling, tiles.Rubble, 0},
		creatures: []string{"sheep", "sheep", "rabbit"},
		finds:     []string{"pebble", "pebble", "feather", "crystal"},
		sources:   []string{"crystal-vein", "herb-patch"},
	},
	tiles.Marsh: {
		obstacles: []share{{tiles.Willow, 70}, {tiles.DeadTree, 30}, {tiles.Stump, 15}},
		plants:    []grid.Tile{tiles.Sedge, tiles.Sedge, tiles.Reeds},
		creatures: []string{"duck"},
		finds:     []string{"feather", "stick", "mushroom"},
		sources:   []string{"herb-patch", "herb-patch", "mushroom-log"},
	},
	tiles.Dunes: {
		obstacles: []share{{tiles.Palm, 34}, {tiles.Cactus, 34}, {tiles.Sandstone, 24}},
		plants:    []grid.Tile{tiles.Marram, tiles.Marram, 0},
		creatures: []string{"rabbit", "fox"},
		finds:     []string{"shell", "pebble", "crystal"},
		sources:   []string{"herb-patch", "herb-patch", "crystal-vein"},
	},
	tiles.Sand: {
		obstacles: []share{{tiles.Boulder, 20}},
		plants:    []grid.Tile{tiles.Reeds},
		creatures: []string{"duck"},
		finds:     []string{"shell", "pebble", "feather"},
	},
	tiles.Mud:   {plants: []grid.Tile{tiles.Reeds}, creatures: []string{"duck"}, finds: []string{"feather", "shell"}},
	tiles.Bog:   {plants: []grid.Tile{tiles.Lily, tiles.Lily, tiles.Reeds}, creatures: []string{"duck"}},
	tiles.Water: {plants: []grid.Tile{tiles.Lily}},
}

// obstacle returns what a roll out of 1000 puts here, or zero.
func (h *habitat) obstacle(roll int) grid.Tile {
	for _, s := range h.obstacles {
		if roll -= s.perMille; roll < 0 {
			return s.tile
		}
	}
	return 0
}
