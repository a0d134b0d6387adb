package demo

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
)

var landmarkKinds = map[role]string{square: "village", cave: "cave", ruin: "ruin"}

// Landmarks implements [assets.Gazetteer]. It looks ever further, so that a wide
// search stops as soon as it has a full answer.
func (c country) Landmarks(kind string, near gmath.Vec, tiles float64) (found []assets.Landmark) {
	if kind != "" && kind != landmarkKinds[square] && kind != landmarkKinds[cave] && kind != landmarkKinds[ruin] {
		return nil
	}
	var searched grid.Area
	var all []assets.Landmark
	tiles = min(tiles, assets.MaxLandmarkTiles)
	if sane := tiles >= 0 && near.Len() < 2*grid.EdgeTiles; !sane {
		return nil
	}
	for reach := min(tiles, 512); ; reach = min(tiles, reach*3/2) {
		area := grid.Spot{Pos: near}.Within(reach).Intersect(grid.ExteriorBounds())
		for cell := range area.Without(searched) {
			if kind == landmarkKinds[square] && (cell.X%roadCells != 0 || cell.Y%roadCells != 0) {
				continue
			}
			if l := c.layout(cell); l.role != wild && landmarkKinds[l.role] != "" && (kind == "" || kind == landmarkKinds[l.role]) {
				all = append(all, c.landmark(cell, &l))
			}
		}
		searched, found = area, assets.NearestLandmarks(append(found[:0], all...), kind, near, reach)
		if reach == tiles || len(found) == assets.MaxLandmarks {
			return found
		}
	}
}

func (c country) landmark(cell grid.Cell, l *layout) assets.Landmark {
	mark := assets.Landmark{Kind: landmarkKinds[l.role]}
	switch plan := l.parts[0]; l.role {
	case square:
		x, y := plan.find('S')
		mark.Name, mark.Pos = c.crossingName(l.i, l.j), centreIn(cell, x, y+1)
	case ruin:
		x, y := plan.find('!')
		mark.Name, mark.Pos = c.ruinName(int64(cell.X), int64(cell.Y)), centreIn(cell, x, y)
	default:
		var room [1]building
		mouth := c.buildings(cell, l, room[:0])[0]
		mark.Name, mark.Pos = mouth.name(), mouth.outside().Pos
	}
	return mark
}
