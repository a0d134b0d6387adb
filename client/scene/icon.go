package scene

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/grid"
)

// windowIconPixels is large enough for a task bar on a dense screen.
const windowIconPixels = 128

// Icon returns a picture of a sprite for inventories, [grid.TilePixels] square.
// The scene keeps it: do not draw on it or deallocate it.
func (s *Scene) Icon(sprite string) *ebiten.Image {
	found := s.art.Sprite(sprite)
	if s.icons[found] == nil {
		s.icons[found] = ebiten.NewImageFromImage(portrait(s.art, found, grid.TilePixels))
	}
	return s.icons[found]
}

// WindowIcon returns the game's icon.
func (s *Scene) WindowIcon() image.Image { return portrait(s.art, s.art.Icon, windowIconPixels) }

// portrait centres a sprite, without its shadow, in a square. It enlarges by a
// whole number of times, and shrinks only what does not fit.
func portrait(a *art.Art, sprite *art.Sprite, side int) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, side, side))
	body := sprite.Picture(0, 0, 0).Body
	longest := max(body.Dx(), body.Dy(), grid.TilePixels)
	size := body.Size().Mul(side / longest)
	if longest > side {
		size = body.Size().Mul(side).Div(longest)
	}
	corner := out.Rect.Max.Sub(size).Div(2)
	for y := range size.Y {
		for x := range size.X {
			if c := a.Sheet.RGBAAt(body.Min.X+x*body.Dx()/size.X, body.Min.Y+y*body.Dy()/size.Y); c.A == 0xff {
				out.SetRGBA(corner.X+x, corner.Y+y, c)
			}
		}
	}
	return out
}
