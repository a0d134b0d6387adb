// Package tiles numbers the demo's tiles, for its terrain and its art alike.
// Released terrain depends on these numbers: add new ones at the end of a group.
package tiles

import "github.com/farfield-engine/farfield/world/grid"

// Ground outdoors.
const (
	Grass grid.Tile = iota + 1
	Woodland
	Heath
	Scree
	Sand
	Water
	DeepWater
	Road
	Cobbles
	Soil
)

// Patches that the renderer lays over plain ground. No cell contains them.
const (
	Clover grid.Tile = iota + 24
	Moss
	Heather
	Turf
	Ruts
)

// Things outdoors. A building is one tile, where its door is.
const (
	Oak grid.Tile = iota + 32
	Birch
	Pine
	Blossom
	Boulder
	Stump
	Gorse
	Fern
	Reeds
	Lily
	Wheat
	Cabbage
	Flowers
	Fence
	BridgeEastWest
	BridgeNorthSouth
	Well
	Lamp
	Signpost
	Stall
	Haystack
	Scarecrow
	Bench
	Hut
	Cottage
	Townhouse
	Inn
	Windmill
	Shrub
	LongGrass
	Ling
	Crag
)

// Rooms and furniture. A piece wider than a tile is placed at its west end.
const (
	Boards grid.Tile = iota + 96
	Flagstones
	WallTop
	Wall
	Window
	Picture
	RedRug
	BlueRug
	Hearth
	Bed
	Table
	Stool
	Bookcase
	Dresser
	Barrel
	Crate
	Sacks
	PotPlant
)
