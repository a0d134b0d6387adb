package scene

import (
	"image"
	"image/color"

	"github.com/farfield-engine/farfield/world/grid"
)

// Survey returns a cell as a map shows it, with a pixel for each tile and the
// coordinates of those tiles. It returns nil until the cell and its maps are at hand.
func (s *Scene) Survey(cell grid.Cell, ground Ground) *image.RGBA {
	layers, mapped := ground.Layers(cell), len(ground.Scenery(cell)) > 0
	if len(layers) == 0 && !mapped || mapped && !s.mural.Loaded(cell) {
		return nil
	}
	const side = grid.CellTiles
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		c := s.art.Void
		for l := range layers {
			if t := s.art.Tile(layers[l][i]); t != nil {
				c = over(t.Map, c)
			}
		}
		picture.SetRGBA(i%side, i/side, c)
	}
	tiles := picture.Rect.Add(image.Pt(int(cell.X), int(cell.Y)).Mul(side))
	if mapped {
		s.mural.Sketch(picture, cell.Space, tiles)
	}
	picture.Rect = tiles
	return picture
}

func over(top, bottom color.RGBA) color.RGBA {
	under := func(channel uint8) uint8 { return uint8(int(channel) * int(0xff-top.A) / 0xff) }
	return color.RGBA{top.R + under(bottom.R), top.G + under(bottom.G), top.B + under(bottom.B), 0xff}
}
