package tiled

import (
	"image"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// World is a set of maps laid out side by side.
type World struct {
	// Places has the listed maps, then those of each pattern by file name.
	Places []Place
}

// Place is where a world has one map.
type Place struct {
	// Map is the path of the map's file.
	Map string
	// Area is in pixels. Its Min is the map's origin, for [Loader.MapAt]. Its size
	// is what the world file says: zero if that is silent, and an infinite map may
	// go beyond it. The map's own bounds are the truth.
	Area image.Rectangle
}

// The limits of a world's patterns, each of which is tried on every file.
const maxPatterns, maxPatternBytes = 64, 1024

// IsWorld reports whether a file is named like a world.
func IsWorld(name string) bool { return strings.EqualFold(path.Ext(name), ".world") }

// World reads a world file, and opens none of its maps. An error is of type [Faults].
func (l *Loader) World(name string) (*World, error) {
	w, faults := l.readWorld(name)
	if len(faults) > 0 {
		return nil, faults
	}
	return w, nil
}

func (l *Loader) readWorld(name string) (*World, Faults) {
	w := &World{}
	root, fault := l.document(name, "world")
	if fault != nil {
		return w, Faults{*fault}
	}
	var r report
	for _, n := range root.all("map") {
		file, ok := r.follow(n, "fileName")
		switch {
		case n.get("fileName") == "":
			r.fail(n, resave, "the entry has no fileName")
		case IsWorld(file):
			r.fail(n, "list that world's maps instead", "a world lists a world, which could form a cycle")
		case ok:
			corner := r.point(n, "x", "y", image.Point{})
			w.add(file, corner, r.point(n, "width", "height", image.Point{}))
		}
	}
	for i, n := range root.all("pattern") {
		if i == maxPatterns {
			r.fail(n, "list the maps instead", "the world has more than %d patterns", maxPatterns)
			break
		}
		l.matchPattern(w, &r, n)
	}
	if len(w.Places) == 0 && !r.failed {
		r.fail(root, "list a map, or give a pattern that matches one beside the world file", "the world has no maps")
	}
	return w, r.faults
}

func (w *World) add(file string, corner, size image.Point) {
	size = image.Pt(max(size.X, 0), max(size.Y, 0))
	w.Places = append(w.Places, Place{file, image.Rectangle{Min: corner, Max: corner.Add(size)}})
}

func (r *report) point(n *node, x, y string, fallback image.Point) image.Point {
	return image.Pt(r.integer(n, x, fallback.X, -maxPixel, maxPixel), r.integer(n, y, fallback.Y, -maxPixel, maxPixel))
}

func (l *Loader) matchPattern(w *World, r *report, n *node) {
	const remedy = `write one like map_(-?\\d+)_(-?\\d+)\\.tmx`
	text := n.get("regexp")
	if len(text) > maxPatternBytes {
		r.fail(n, remedy, "the pattern is longer than %d bytes", maxPatternBytes)
		return
	}
	pattern, err := regexp.Compile(text)
	if err != nil || pattern.NumSubexp() != 2 {
		r.fail(n, remedy, "%.80q is not a regular expression that captures x and y", text)
		return
	}
	step, offset := r.point(n, "multiplierX", "multiplierY", image.Pt(1, 1)), r.point(n, "offsetX", "offsetY", image.Point{})
	size := r.point(n, "mapWidth", "mapHeight", image.Pt(max(step.X, -step.X), max(step.Y, -step.Y)))
	entries, err := fs.ReadDir(l.fsys, path.Dir(n.file))
	if err != nil {
		cause, remedy := unreadable(err)
		r.fail(n, remedy, "the world's folder %s", cause)
	}
	for _, entry := range entries {
		// A pattern matches anywhere in a name, so also in those of backups and previews.
		isMap := slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(entry.Name())))
		match := pattern.FindStringSubmatch(entry.Name())
		if match == nil || !isMap || entry.IsDir() {
			continue
		}
		x, okX := along(match[1], step.X, offset.X)
		y, okY := along(match[2], step.Y, offset.Y)
		if !okX || !okY {
			r.fail(n, "rename the file, or narrow the pattern", "the pattern gives %q no place within ±%d pixels", entry.Name(), maxPixel)
			continue
		}
		w.add(path.Join(path.Dir(n.file), entry.Name()), image.Pt(x, y), size)
	}
}

// along turns a number in a file's name into a coordinate.
func along(capture string, step, offset int) (int, bool) {
	index, err := strconv.ParseInt(capture, 10, 32)
	at := index*int64(step) + int64(offset)
	return int(at), err == nil && max(at, -at) <= maxPixel
}
