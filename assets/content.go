// Package assets is read-only content: the records, terrain and art of a game.
// It knows kinds of things, and nothing of the instances in a running world.
package assets

import (
	"io"
	"io/fs"
	"iter"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// Content is everything that makes one game.
type Content struct {
	// Title names the game to players.
	Title string
	// FS holds records/ID.toml for each record, and the art.
	FS fs.FS
	// Icon, Font and Music are paths in FS, or empty.
	Icon, Font, Music string
	// Day is how long a day and its night take, or zero if it is always noon.
	Day time.Duration
	// Dark lists the authored interiors that only their own lights light.
	Dark []grid.Space
	// Public lists, in order, every path in FS that a client needs and may fetch.
	Public []string
	// Part returns a map-wide part of the scenery, or nil if there is none with
	// that hash. It may read the disk. It is nil for content without maps.
	Part func(blob.Hash) []byte
	// MapsHash changes with whatever the maps add to the world. It is zero without maps.
	MapsHash blob.Hash
	// Terrain is the name by which a manifest asks for Generators.
	Terrain string
	// Generators has one entry for each version of the terrain, version 1
	// first. A new world uses the last. A save keeps the one it began with, so
	// a released entry must never change its output.
	Generators []func(seed int64) Generator
	// Dyes says that dyeing a garment uses up a dye.
	Dyes bool
	// Kit is what a new character carries.
	Kit []Spawn
	// Closer, if set, holds the files that the content reads.
	Closer io.Closer
}

// Close releases the content's files. Nothing may use it afterwards.
func (c Content) Close() error {
	if c.Closer == nil {
		return nil
	}
	return c.Closer.Close()
}

// Generator makes terrain. Its methods are pure functions of the seed and their
// arguments, safe to call from any goroutine.
type Generator interface {
	// Start returns where a new character appears.
	Start() grid.Spot
	// Space describes a space, or reports that there is no such space.
	Space(grid.Space) (Space, bool)
	// Land returns the untouched state of a cell within the bounds of its space.
	// It may take the layers from the scratch, if it does not keep them.
	Land(grid.Cell, *Scratch) Land
}

// Atlas is a [Generator] that has authored maps.
type Atlas interface {
	Generator
	// Maps names every map. The space of an interior is [grid.Named] after it.
	// The caller must not change the slice.
	Maps() []string
	// Objects returns the space of a map and its spawns, which it reads as they
	// are asked for. A map that does not exist has none.
	Objects(name string) (grid.Space, iter.Seq2[Spawn, error])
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
	// Scenery is what maps draw over the layers, as package scenery encodes it.
	Scenery []byte
	// Spawns are the instances. The order of those that no map has authored, each
	// container before its contents, gives their RefNums.
	Spawns []Spawn
	// Err is set if the cell could not be read. It is then asked for again later.
	Err error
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
	// Origin is set for what a map has authored, and gives its RefNum.
	Origin Origin
	// Covered leaves out a generated spawn, and keeps the RefNums of those after it.
	Covered bool
}

// Origin names an authored thing for life.
type Origin struct {
	Map    string
	Object uint32
	// Item is zero for the object itself, and tells its contents apart.
	Item uint16
}
