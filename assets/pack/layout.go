package pack

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"path/filepath"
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
		// Both paths are from one root, so there is always a way between them.
		relative, _ := filepath.Rel(filepath.FromSlash(path.Dir(bare)), filepath.FromSlash(file))
		return stem(filepath.ToSlash(relative))
	}
	return strings.TrimPrefix(stem(file), mapsFolder+"/")
}

func isMap(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj"}, strings.ToLower(path.Ext(name)))
}

// layOut lists the maps that the manifest uses, bottom first.
func (p *pack) layOut() []*sheet {
	m := &p.manifest
	var found, doubtful []string
	if m.Interiors == nil {
		found, doubtful = p.findMaps()
	}
	worlds := slices.DeleteFunc(slices.Clone(found), isMap)
	if m.Exterior == "" && m.Terrain == "" && len(m.Patches) == 0 && len(worlds) == 1 {
		m.Exterior = worlds[0]
	}
	var sheets []*sheet
	if m.Exterior != "" {
		sheets = p.place(sheets, m.Exterior, "", asExterior, image.Point{})
	}
	for _, patch := range m.Patches {
		at := append(slices.Clone(patch.At), 0, 0)
		if patch.Map == "" || len(at) != 2 && len(at) != 4 || max(at[0], at[1]) > grid.EdgeTiles || min(at[0], at[1]) < -grid.EdgeTiles {
			p.add(m.source.fault("patch", `write it like map = "maps/camp.tmx" and at = [40, -20]`, "a patch needs a map, and a tile within the world"))
			continue
		}
		if len(patch.Name) > maxNameBytes || strings.ContainsAny(patch.Name, "#@") || patch.Name == exteriorName {
			p.add(m.source.fault(patch.Name, `write a short word, like name = "north-camp"`, "%.80q cannot name a patch", patch.Name))
		}
		sheets = p.place(sheets, patch.Map, patch.Name, asPatch, image.Pt(at[0], at[1]))
	}
	used := map[string]bool{}
	for _, s := range sheets {
		used[s.Path] = true
	}
	for _, file := range append(slices.DeleteFunc(found, tiled.IsWorld), p.listedInteriors()...) {
		if !used[file] {
			used[file], sheets = true, append(sheets, &sheet{Path: file, name: nameOf(file, p.bare), role: asInterior})
		}
	}
	if len(sheets) > maxMaps {
		p.add(m.source.fault("", "join some", "there are more than %d maps, counting each use", maxMaps))
		return nil
	}
	p.checkNames(sheets)
	p.checkUnused(doubtful, used)
	return sheets
}

// checkNames refuses two sheets of one name, which only their order could tell apart.
func (p *pack) checkNames(sheets []*sheet) {
	first := map[string]*sheet{}
	for _, s := range sheets {
		switch other := first[s.name]; {
		case other == nil:
			first[s.name] = s
		case other.Path != s.Path:
			p.add(Fault{File: s.Path, Cause: "the map has the same name as " + other.Path, Remedy: "rename or remove one"})
		default:
			p.add(p.manifest.source.fault(s.Path, `give each further [[patch]] a name, like name = "north-camp", and list a map once for each place in a world`,
				"%.80q is placed twice as %.80q, so a save could not tell which is which", s.Path, s.name))
		}
		if s.role == asInterior {
			s.space = grid.Named(s.name)
		}
	}
}

// place adds a map, or each map of a world, under a name if one is given. It adds
// nothing to more than maxMaps.
func (p *pack) place(sheets []*sheet, written, name string, r role, tile image.Point) []*sheet {
	if len(sheets) > maxMaps || p.interrupted() {
		return sheets
	}
	file := tidy(written)
	if _, err := fs.Stat(p.own, file); err != nil {
		p.add(p.manifest.source.fault(written, missingRemedy, "the map %.80q is not in the content", written))
		return sheets
	}
	if !tiled.IsWorld(file) {
		return append(sheets, &sheet{Path: file, Tile: tile, name: cmp.Or(name, nameOf(file, p.bare)), role: r})
	}
	world, err := tiled.NewLoader(p.own).World(file)
	if faults, ok := errors.AsType[tiled.Faults](err); ok {
		p.add(faults...)
		return sheets
	}
	uses := map[string]int{}
	for _, at := range world.Places {
		uses[at.Map]++
	}
	for _, at := range world.Places[:min(len(world.Places), maxMaps+1-len(sheets))] {
		s := &sheet{placement: placement{at.Map, at.Area.Min, tile}, name: nameOf(at.Map, p.bare), role: r}
		if name != "" {
			s.name = name + "/" + s.name
		}
		if uses[at.Map] > 1 {
			s.name += fmt.Sprintf("@%d,%d", at.Area.Min.X, at.Area.Min.Y)
		}
		sheets = append(sheets, s)
	}
	return sheets
}
