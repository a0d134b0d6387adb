package pack

import (
	"cmp"
	"image"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/world/grid"
)

// maxLandmarks bounds those of one map.
const maxLandmarks = 1024

func (c *compiled) readLandmark(o *tiled.Object, values map[string]string) {
	l := assets.Landmark{Kind: fold(values["kind"]), Name: cmp.Or(values["label"], o.Name), Pos: standing(o)}
	switch {
	case l.Kind == "":
		c.fault(o, "give it the property kind, such as village", "the landmark has no kind, and is left out")
	case max(len(l.Kind), len(l.Name)) > maxNameBytes:
		c.fault(o, "shorten it", "the landmark's name or kind is longer than %d bytes, and it is left out", maxNameBytes)
	case len(c.Landmarks) == maxLandmarks:
		c.fault(o, "remove some", "the map has more than %d landmarks", maxLandmarks)
	default:
		c.Landmarks = append(c.Landmarks, l)
	}
}

// Landmarks implements [assets.Gazetteer], with those of the maps outdoors and of
// the terrain that no map covers.
func (l land) Landmarks(kind string, near gmath.Vec, tiles float64) (found []assets.Landmark) {
	if terrain, ok := l.terrain.(assets.Gazetteer); ok {
		found = slices.DeleteFunc(terrain.Landmarks(kind, near, tiles), l.covers)
	}
	reach := min(tiles, assets.MaxLandmarkTiles)
	for _, mark := range l.landmarks {
		if mark.Pos.DistanceSquaredTo(near) <= reach*reach {
			found = append(found, mark)
		}
	}
	return assets.NearestLandmarks(found, kind, near, tiles)
}

func (a *atlas) covers(mark assets.Landmark) bool {
	tile := image.Pt(grid.TileAt(mark.Pos))
	return slices.ContainsFunc(a.touching(grid.Spot{Pos: mark.Pos}.Cell()), func(s *sheet) bool { return tile.In(s.Bounds) })
}
