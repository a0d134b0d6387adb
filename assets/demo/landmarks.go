package demo

import (
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// Landmarks implements [assets.Gazetteer].
func (c country) Landmarks(kind string, near gmath.Vec, tiles float64) (found []assets.Landmark) {
	area := grid.Spot{Pos: near}.Within(min(tiles, assets.MaxLandmarkTiles)).Intersect(grid.ExteriorBounds())
	for j := arith.FloorDiv(int64(area.MinY), roadCells); j*roadCells < int64(area.MaxY); j++ {
		for i := arith.FloorDiv(int64(area.MinX), roadCells); i*roadCells < int64(area.MaxX); i++ {
			if c.hasVillage(i, j) {
				cell, d := grid.Cell{X: int32(i * roadCells), Y: int32(j * roadCells)}, c.dice(forVillage, i, j)
				name := pick(&d, "Ash", "Elm", "Fern", "Mill", "Oak", "Thorn") + pick(&d, "by", "ford", "ham", "stead", "wick")
				found = append(found, assets.Landmark{Kind: "village", Name: name, Pos: centreIn(cell, 18, 14)})
			}
		}
	}
	return assets.NearestLandmarks(found, kind, near, tiles)
}
