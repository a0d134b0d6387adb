package demo

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// trade is how a household lives, and so how its rooms are furnished.
type trade struct {
	name string
	// work is two tiles wide, and shelf and tool are one.
	work, shelf, tool grid.Tile
	// goods is the record of what lies about.
	goods string
}

// The number of trades has no factor of 5, the step between neighbours.
var trades = [...]trade{
	{"Baker", tiles.Oven, tiles.BreadShelf, tiles.Sacks, "bread"},
	{"Weaver", tiles.Loom, tiles.ClothShelf, tiles.Crate, "feather"},
	{"Potter", tiles.Oven, tiles.PotShelf, tiles.Urn, "pebble"},
	{"Smith", tiles.Oven, tiles.Dresser, tiles.Anvil, "pebble"},
	{"Herbalist", tiles.Workbench, tiles.JarShelf, tiles.Cauldron, "mushroom"},
	{"Scribe", tiles.Desk, tiles.Bookcase, tiles.Bookcase, "feather"},
	{"Brewer", tiles.Kegs, tiles.JarShelf, tiles.Barrel, "apple"},
	{"Clockmaker", tiles.Workbench, tiles.Clock, tiles.Dresser, "crystal"},
	{"Dyer", tiles.Loom, tiles.ClothShelf, tiles.Cauldron, "berries"},
	{"Mapmaker", tiles.Desk, tiles.Pigeonholes, tiles.Crate, "candle"},
	{"Cooper", tiles.Workbench, tiles.Barrel, tiles.Barrel, "stick"},
	{"Cheesemaker", tiles.Counter, tiles.PotShelf, tiles.Cauldron, "cheese"},
	{"Gardener", tiles.Workbench, tiles.PotPlant, tiles.PotPlant, "acorn"},
	{"Chandler", tiles.Counter, tiles.JarShelf, tiles.Cauldron, "candle"},
}

// callings are the trades that go with a kind of building.
var callings = map[kind]*trade{
	inn:        {"", tiles.Kegs, tiles.JarShelf, tiles.Barrel, "cheese"},
	postOffice: {"", tiles.Desk, tiles.Pigeonholes, tiles.Sacks, "feather"},
	tower:      {"", tiles.Desk, tiles.Bookcase, tiles.Clock, "crystal"},
	mill:       {"", tiles.Millstone, tiles.Sacks, tiles.Sacks, "bread"},
	barn:       {"", tiles.Workbench, tiles.Woodpile, tiles.Haystack, "apple"},
}
