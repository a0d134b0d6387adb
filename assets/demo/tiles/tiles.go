// Package tiles numbers the demo's tiles, for its terrain and its art alike.
// Released terrain depends on these numbers: add new ones at the end of a group.
package tiles

import "github.com/farfield-engine/farfield/world/grid"

// Ground outdoors, and then in caves.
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
	Snow
	Ice
	Needles
	Leaves
	Marsh
	Mud
	Bog
	Dunes
	Stream
	OldPaving
	CaveFloor
	CaveWall
	Bedrock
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
	Postbox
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
	Maple
	GoldenBirch
	RussetShrub
	Bracken
	Toadstools
	Bluebells
	Willow
	DeadTree
	Sedge
	SnowPine
	SnowBoulder
	SnowTwigs
	Snowman
	Palm
	Cactus
	Sandstone
	Marram
	SteppingStone
	Lavender
	Sunflowers
	Beehive
	Fountain
	Campfire
	Tent
	Woodpile
	PlotLine
	PostOffice
	Shop
	Tower
	Barn
	SnowHut
	SnowCottage
	SnowInn
	ClayHut
	ClayCottage
	ClayInn
	Cave
	Vault
	RuinedWall
	Pillar
	Statue
	Rubble
	Menhir
)

// Rooms, furniture and what is underground. A piece wider than a tile is placed
// at its west end.
const (
	Boards grid.Tile = iota + 128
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
	PaperedWall
	StoneWall
	LogWall
	HangingHerbs
	Torch
	Counter
	Oven
	Loom
	Workbench
	Desk
	Kegs
	Anvil
	Cauldron
	Millstone
	JarShelf
	PotShelf
	BreadShelf
	ClothShelf
	Pigeonholes
	Clock
	VaultFloor
	VaultTop
	VaultWall
	Brazier
	Urn
	Stalagmite
	Crystals
	Glowcaps
)

// Patches that the renderer lays over plain ground. No cell contains them.
const (
	Clover grid.Tile = iota + 224
	Moss
	Heather
	Turf
	Drifts
	Bilberry
	RedLeaves
	Rushes
	Ripples
	Grit
)
