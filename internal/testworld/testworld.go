// Package testworld is small, predictable content for the engine's tests.
package testworld

import (
	"io/fs"
	"testing/fstest"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world/grid"
)

// Border is the x of the first region border east of the start. There is another
// at x = 0.
const Border = grid.RegionCells * grid.CellTiles

// Room returns the one interior, which is a single cell.
func Room() grid.Space { return grid.Interior(grid.Cell{}, 1) }

// At returns a spot in the exterior.
func At(x, y float64) grid.Spot { return grid.Spot{Pos: gmath.Vec{X: x, Y: y}} }

// Terrain is level ground with what a test puts on it. It starts at (16.5, 16.5).
type Terrain struct {
	assets.Flat
	// Solid, if set, says which tiles of the exterior are walls.
	Solid func(x, y int) bool
	// Outside and Inside are the spawns of the exterior and of the room.
	Outside, Inside []assets.Spawn
	Kit             []assets.Spawn
	// Demo adds the demo's records, scripts and avatars, its player included.
	Demo bool
	// Files are more files of content, by path.
	Files map[string]string
}

// Space implements [assets.Generator].
func (t Terrain) Space(space grid.Space) (assets.Space, bool) {
	if space == Room() {
		return assets.Space{Name: "The Room", Bounds: grid.Cell{Space: space}.Around(0), Entrance: grid.TileCentre(4, 4)}, true
	}
	return t.Flat.Space(space)
}

// Land implements [assets.Generator].
func (t Terrain) Land(cell grid.Cell, scratch *assets.Scratch) assets.Land {
	land := t.Flat.Land(cell, scratch)
	if cell.Space == Room() {
		land.Spawns = t.Inside
		return land
	}
	for _, spawn := range t.Outside {
		if (grid.Spot{Pos: spawn.Pos}).Cell() == cell {
			land.Spawns = append(land.Spawns, spawn)
		}
	}
	originX, originY := grid.TileAt(cell.Origin())
	for i := 0; t.Solid != nil && i < grid.CellTiles*grid.CellTiles; i++ {
		if x, y := originX+i%grid.CellTiles, originY+i/grid.CellTiles; t.Solid(x, y) {
			land.Solids.Set(x, y)
		}
	}
	return land
}

// Content returns the terrain with the test records.
func (t Terrain) Content() assets.Content {
	files := fstest.MapFS{}
	for id, text := range map[string]string{
		"player":  "capacity = 8",
		"gem":     "portable = true\nstack = 20",
		"marble":  "portable = true\nstack = 9999",
		"sword":   "portable = true",
		"battery": "portable = true",
		"wrapper": "portable = true\nlitter = true",
		"bag":     "portable = true\ncapacity = 4",
		"crate":   "portable = true\nsolid = true",
		"chest":   "solid = true\ncapacity = 6",
		"statue":  "",
		"door":    "door = true",
		"hen":     "speed = 2",
		"bush":    "[source]\nyield = 'gem'\nstock = 2\nregrow_seconds = 60",
	} {
		files["records/"+id+".toml"] = &fstest.MapFile{Data: []byte(text)}
	}
	if t.Demo {
		addDemo(files)
	}
	for path, text := range t.Files {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return assets.Content{
		Title: "Test", FS: files, Kit: t.Kit,
		Generators: []func(int64) assets.Generator{func(int64) assets.Generator { return t }},
	}
}

func addDemo(files fstest.MapFS) {
	content := demo.Content().FS
	err := fs.WalkDir(content, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = fs.ReadFile(content, path)
		}
		return err
	})
	if err != nil {
		panic(err) // The files are embedded.
	}
}
