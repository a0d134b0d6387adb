package pack

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

// lost says why a destination is nowhere. It is a function because finding the
// nearest name is slow, and only a check wants it.
type lost func() (cause, remedy string)

func because(remedy, format string, args ...any) lost {
	return func() (string, string) { return fmt.Sprintf(format, args...), remedy }
}

// destination finds "map", "map#point" or "#point", or a tile of a map, as seen
// from a map. With neither result it is where the terrain starts.
func (a *atlas) destination(from *sheet, to string, tile *gmath.Vec) (*grid.Spot, lost) {
	if to == "" && tile == nil {
		return nil, because(`add a property to, like "cellar" or "cellar#stairs"`, "it has no destination")
	}
	name, pointName, _ := strings.Cut(to, "#")
	name, pointName = strings.TrimSpace(name), fold(pointName)
	s := a.find(from, name)
	if s == nil && name == exteriorName {
		return a.outside(pointName, tile)
	}
	switch {
	case s == nil:
		return nil, func() (string, string) { return fmt.Sprintf("there is no map %.80q", name), suggest(name, a.names) }
	case s.summary == nil:
		return nil, because("mend that map", "the map %q is broken", s.name)
	case tile != nil:
		pos := tile.Add(gmath.VecFromStd(s.Origin))
		if !image.Pt(grid.TileAt(pos)).In(s.Bounds) {
			return nil, because("give to_x and to_y in tiles", "the tile is outside the map %q", s.name)
		}
		return &grid.Spot{Space: s.space, Pos: pos}, nil
	case pointName == "":
		return &grid.Spot{Space: s.space, Pos: s.Entrance}, nil
	}
	if pos, ok := s.point(pointName); ok {
		return &grid.Spot{Space: s.space, Pos: pos}, nil
	}
	remedy := "give it a point of the class spawn, with that name"
	if len(s.Points) > 0 {
		var names []string
		for _, p := range s.Points {
			names = append(names, p.Name)
		}
		remedy += ", or " + suggest(pointName, names)
	}
	return nil, because(remedy, "the map %q has no spawn point %.64q", s.name, pointName)
}

// find takes a map's name or path, from the root or from another map's folder.
func (a *atlas) find(from *sheet, written string) *sheet {
	if written == "" {
		return from
	}
	files := []string{path.Join(path.Dir(a.bare), tidy(written))}
	if from != nil {
		files = []string{path.Join(path.Dir(from.Path), tidy(written)), files[0]}
	}
	for _, file := range files {
		// A name may have a dot of its own.
		for _, name := range [...]string{nameOf(file+".tmx", a.bare), nameOf(file, a.bare)} {
			if s := cmp.Or(a.byName[name], a.renamed[name]); s != nil {
				return s
			}
		}
	}
	return nil
}

// outside finds a destination in the exterior as a whole.
func (a *atlas) outside(pointName string, tile *gmath.Vec) (*grid.Spot, lost) {
	switch {
	case !a.generated && a.outdoors.Empty():
		return nil, because("give the manifest a terrain or an exterior", "there is no exterior")
	case tile != nil:
		return &grid.Spot{Pos: *tile}, nil
	case pointName != "":
		for _, s := range a.sheets {
			if pos, ok := s.point(pointName); ok && s.role != asInterior {
				return &grid.Spot{Pos: pos}, nil
			}
		}
		return nil, because("give one a point of the class spawn, with that name", "no map outdoors has a spawn point %.64q", pointName)
	case a.generated:
		return nil, nil
	}
	return &grid.Spot{Pos: a.sheets[0].Entrance}, nil
}

// chooseStart decides where new characters appear.
func (p *pack) chooseStart() {
	a, m := p.atlas, &p.manifest
	if len(a.sheets) == 0 {
		return
	}
	if m.Start != "" {
		var why lost
		if a.start, why = a.destination(nil, m.Start, nil); why != nil && !p.failed {
			cause, remedy := why()
			p.add(m.source.fault("start", remedy, "the start is nowhere, since %s", cause))
		}
		return
	}
	hasExterior := a.generated || !a.outdoors.Empty()
	candidates := slices.DeleteFunc(slices.Clone(a.sheets), func(s *sheet) bool { return hasExterior && s.role == asInterior })
	for _, suits := range []func(*sheet) bool{
		func(s *sheet) bool { _, ok := s.point(startName); return ok },
		func(s *sheet) bool { return len(s.Points) > 0 && !a.generated },
		func(*sheet) bool { return !a.generated },
	} {
		if i := slices.IndexFunc(candidates, suits); i >= 0 {
			a.start = &grid.Spot{Space: candidates[i].space, Pos: candidates[i].Entrance}
			return
		}
	}
}
