package scene

import (
	"image"
	"image/color"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

// buildingPixels is the width from which a map shows a tile at its true size.
const buildingPixels = 3 * grid.TilePixels

// Survey returns a cell as a map shows it, with a pixel for each tile and the
// coordinates of those tiles. It is clear where there is no ground, and nil until
// the cell and its maps are at hand.
func (s *Scene) Survey(cell grid.Cell, ground Ground) *image.RGBA {
	layers, mapped := ground.Layers(cell), len(ground.Scenery(cell)) > 0
	if len(layers) == 0 && !mapped || mapped && !s.mural.Loaded(cell) {
		return nil
	}
	const side = grid.CellTiles
	sketch := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		var c color.RGBA
		for l := range layers {
			if t := s.art.Tile(layers[l][i]); t != nil {
				c = over(t.Map, c)
			}
		}
		sketch.SetRGBA(i%side, i/side, c)
	}
	for l := range layers {
		for i, id := range layers[l] {
			if t := s.art.Tile(id); t != nil && t.Upright && t.Jitter == 0 && t.Sprite.Size[0] >= buildingPixels {
				s.sketchBuilding(sketch, image.Pt(i%side, i/side), t)
			}
		}
	}
	tiles := sketch.Rect.Add(image.Pt(int(cell.X), int(cell.Y)).Mul(side))
	if mapped {
		s.mural.Sketch(sketch, cell.Space, tiles)
	}
	sketch.Rect = tiles
	return sketch
}

// sketchBuilding colours each tile whose centre a building hides.
func (s *Scene) sketchBuilding(dst *image.RGBA, at image.Point, t *art.Tile) {
	p := t.Sprite.Picture(0, 0, 0)
	reach := picture.Covering(p.Body.Sub(p.Anchor), image.Pt(grid.TilePixels, grid.TilePixels))
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		for x := reach.Min.X; x < reach.Max.X; x++ {
			if from := p.Anchor.Add(image.Pt(x, y).Mul(grid.TilePixels)); from.In(p.Body) && s.art.Sheet.RGBAAt(from.X, from.Y).A == 0xff {
				dst.SetRGBA(at.X+x, at.Y+y, t.Map)
			}
		}
	}
}

func over(top, bottom color.RGBA) color.RGBA {
	under := func(channel uint8) uint8 { return uint8(int(channel) * int(0xff-top.A) / 0xff) }
	return color.RGBA{top.R + under(bottom.R), top.G + under(bottom.G), top.B + under(bottom.B), top.A + under(bottom.A)}
}
