package pack

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	mapsFolder   = "maps"
	exteriorName = "exterior"
	maxMaps      = 100_000
)

// role is what a map is used as. The roles outdoors are in drawing order.
type role uint8

const (
	asExterior role = iota
	asPatch
	asInterior
)

// placement is a map's file and where its origin goes.
type placement struct {
	Path        string
	Pixel, Tile image.Point
}

// sheet is one use of a map.
type sheet struct {
	placement
	// name identifies it in saves, and to doors.
	name  string
	role  role
	space grid.Space
	// summary is nil if it did not compile, and fresh if it did just now.
	*summary
	fresh bool
}

// nameOf returns the name of the map at a path, in which a change of format or of
// a bare map's root makes no difference.
func nameOf(file, bare string) string {
	if bare != "" {
		return stem(path.Base(file))
	}
	return strings.TrimPrefix(stem(file), mapsFolder+"/")
}

func isMap(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj"}, strings.ToLower(path.Ext(name)))
}

// layOut lists the maps that the manifest uses, bottom first.
func (p *pack) layOut() []*sheet {
	m := &p.manifest
	var found []string
	if m.Interiors == nil {
		found = p.findMaps()
	}
	worlds := slices.DeleteFunc(slices.Clone(found), isMap)
	if m.Exterior == "" && m.Terrain == "" && len(m.Patches) == 0 && len(worlds) == 1 {
		m.Exterior = worlds[0]
	}
	var sheets []*sheet
	if m.Exterior != "" {
		sheets = p.place(sheets, m.Exterior, asExterior, image.Point{})
	}
	for _, patch := range m.Patches {
		at := append(slices.Clone(patch.At), 0, 0)
		if patch.Map == "" || len(at) != 2 && len(at) != 4 || max(at[0], at[1]) > grid.EdgeTiles || min(at[0], at[1]) < -grid.EdgeTiles {
			p.add(m.source.fault("patch", `write it like map = "maps/camp.tmx" and at = [40, -20]`, "a patch needs a map, and a tile within the world"))
			continue
		}
		sheets = p.place(sheets, patch.Map, asPatch, image.Pt(at[0], at[1]))
	}
	used := map[string]bool{}
	for _, s := range sheets {
		used[s.Path] = true
	}
	for _, file := range append(slices.DeleteFunc(found, tiled.IsWorld), p.listedInteriors()...) {
		if !used[file] {
			used[file], sheets = true, append(sheets, &sheet{placement: placement{Path: file}, role: asInterior})
		}
	}
	if len(sheets) > maxMaps {
		p.add(m.source.fault("", "join some", "there are more than %d maps", maxMaps))
		return nil
	}
	p.nameSheets(sheets)
	return sheets
}

func (p *pack) nameSheets(sheets []*sheet) {
	uses, first := map[string]int{}, map[string]string{}
	for _, s := range sheets {
		name := nameOf(s.Path, p.bare)
		if other, taken := first[name]; taken && other != s.Path && p.bare == "" {
			p.add(Fault{File: s.Path, Cause: "the map has the same name as " + other, Remedy: "rename or remove one"})
		}
		first[name], s.name = s.Path, name
		if uses[name]++; uses[name] > 1 {
			s.name = fmt.Sprintf("%s@%d", name, uses[name])
		}
		if s.role == asInterior {
			s.space = grid.Named(s.name)
		}
	}
}

// findMaps lists the maps and worlds under the maps folder.
func (p *pack) findMaps() (found []string) {
	err := fs.WalkDir(p.own, mapsFolder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		case len(found) > maxMaps:
			return fs.SkipAll
		case entry.Name()[0] != '.' && !entry.IsDir() && (isMap(name) || tiled.IsWorld(name)):
			found = append(found, name)
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.add(Fault{File: mapsFolder, Cause: fmt.Sprintf("the folder cannot be read (%v)", err), Remedy: "check its permissions"})
	}
	return found
}

func (p *pack) listedInteriors() (files []string) {
	for _, pattern := range p.manifest.Interiors {
		matches, _ := fs.Glob(p.own, tidy(pattern)) // A malformed pattern matches nothing.
		if matches = slices.DeleteFunc(matches, tiled.IsWorld); len(matches) == 0 {
			p.add(p.manifest.source.fault(pattern, missingRemedy, "no map matches %.80q", pattern))
		}
		files = append(files, matches...)
	}
	return files
}

// place adds a map, or each map of a world.
func (p *pack) place(sheets []*sheet, written string, r role, tile image.Point) []*sheet {
	file := tidy(written)
	if _, err := fs.Stat(p.own, file); err != nil {
		p.add(p.manifest.source.fault(written, missingRemedy, "the map %.80q is not in the content", written))
		return sheets
	}
	if !tiled.IsWorld(file) {
		return append(sheets, &sheet{placement: placement{Path: file, Tile: tile}, role: r})
	}
	world, err := tiled.NewLoader(p.own).World(file)
	if faults, ok := errors.AsType[tiled.Faults](err); ok {
		p.add(faults...)
		return sheets
	}
	for _, at := range world.Places {
		sheets = append(sheets, &sheet{placement: placement{at.Map, at.Area.Min, tile}, role: r})
	}
	return sheets
}
