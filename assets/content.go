// Package assets is read-only content: the records, terrain and art of a game.
// It knows kinds of things, and nothing of the instances in a running world.
package assets

import (
	"io/fs"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

// Content is everything that makes one game.
type Content struct {
	// Title names the game to players.
	Title string
	// FS holds records/ID.toml for each record, and the art.
	FS fs.FS
	// Generators has one entry for each version of the terrain, version 1
	// first. A new world uses the last. A save keeps the one it began with, so
	// a released entry must never change its output.
	Generators []func(seed int64) Generator
	// Kit is what a new character carries.
	Kit []Spawn
}

// Generator makes terrain. Its methods are pure functions of the seed and their
// arguments, safe to call from any goroutine.
type Generator interface {
	// Start returns where a new character appears.
	Start() grid.Spot
	// Space describes a space, or reports that there is no such space.
	Space(grid.Space) (Space, bool)
	// Land returns the untouched state of a cell within the bounds of its space.
	Land(grid.Cell) Land
}

// Space describes the exterior or an interior.
type Space struct {
	// Name is shown to a player who arrives.
	Name string
	// Bounds are the cells that exist.
	Bounds grid.Area
	// Entrance is where a visitor arrives who names no position.
	Entrance gmath.Vec
}

// Land is a cell as the content has it, before anybody has changed it.
type Land struct {
	// Layers are the tiles, bottom layer first.
	Layers []grid.Layer
	// Solids are the tiles that block movement. Solid instances add their own.
	Solids grid.Solids
	// Spawns are the instances. Their order, each container before its
	// contents, gives their RefNums.
	Spawns []Spawn
}

// Spawn asks for one instance of a record.
type Spawn struct {
	Record string
	// Count is the size of the stack. Zero means one.
	Count int
	// Name is a proper name, such as that of the house behind a door.
	Name string
	// Pos is the position in the space. Contents have none.
	Pos gmath.Vec
	// To is where a door leads.
	To grid.Spot
	// Contents are what a container holds.
	Contents []Spawn
}
