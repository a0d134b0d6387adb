// Package backdrop paints a view's tiles at the resolution of the art, on the
// CPU. A view is only about 100,000 such pixels, so painting it afresh for each
// frame costs less than layering it on a software GPU, and leaves nothing to
// cache, invalidate or free as cells come and go.
package backdrop

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/grid"
)

const tile = grid.TilePixels

// Backdrop is the latest painted view. Its coordinates are art pixels from the
// origin of the space.
type Backdrop struct {
	// Canvas is opaque everywhere, and its bounds are the view.
	Canvas image.RGBA
	// Uprights are the upright tiles on the canvas, from back to front.
	Uprights []Upright
	// Lamps are the tiles' lights that are on, in and around the view.
	Lamps []lighting.Lamp

	// Ambient and Paved are for the caller to set before painting. The canvas is
	// left for the caller to shade, with [lighting.Shining] pixels if it is dark.
	Ambient lighting.Ambient
	// Paved, if set, reports a tile on which nothing stands, as a map lies there.
	Paved func(x, y int) bool

	art    *art.Art
	window window
	now    time.Duration
}

// Upright is a picture that figures can pass behind.
type Upright struct {
	Picture *art.Picture
	// At is where its anchor is. A figure further north is behind it.
	At image.Point
	// glowing says that its windows or flames shine.
	glowing bool
}

// Shift returns what to add to a point of the sheet to find it on the canvas.
func (u Upright) Shift() image.Point { return u.At.Sub(u.Picture.Anchor) }

// New returns an empty backdrop.
func New(a *art.Art) *Backdrop { return &Backdrop{art: a, Ambient: lighting.Day} }

// Paint replaces the backdrop with a view of a space. layers returns nil for a
// cell that is not at hand.
func (b *Backdrop) Paint(space grid.Space, view image.Rectangle, layers func(grid.Cell) []grid.Layer, now time.Duration) {
	size := 4 * view.Dx() * view.Dy()
	b.Canvas = image.RGBA{Pix: slices.Grow(b.Canvas.Pix[:0], size)[:size], Stride: 4 * view.Dx(), Rect: view}
	b.Uprights, b.Lamps, b.now = b.Uprights[:0], b.Lamps[:0], now

	shown := tilesUnder(view)
	reaching := tilesUnder(image.Rectangle{view.Min.Sub(b.art.Overhang.Max), view.Max.Sub(b.art.Overhang.Min)})
	// Blending reads one tile further, and patches one beyond that.
	b.window.gather(space, reaching.Inset(-2), layers)

	b.paintGround(shown)
	for layer := range b.window.depth {
		b.paintLayer(layer, reaching)
	}
	slices.SortStableFunc(b.Uprights, func(p, q Upright) int { return cmp.Compare(p.At.Y, q.At.Y) })
	for _, u := range b.Uprights {
		b.blit(u.Picture.Shadow, u.Shift(), blendShadow)
	}
	for _, u := range b.Uprights {
		b.blit(u.Picture.Body, u.Shift(), copyBody)
		b.kindle(u)
	}
}

func tilesUnder(pixels image.Rectangle) image.Rectangle {
	floor := func(n int) int { return (n &^ (tile - 1)) / tile }
	return image.Rect(floor(pixels.Min.X), floor(pixels.Min.Y), floor(pixels.Max.X-1)+1, floor(pixels.Max.Y-1)+1)
}

// paintLayer paints the flat tiles of a layer, and collects the upright ones.
func (b *Backdrop) paintLayer(layer int, tiles image.Rectangle) {
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			t := b.art.Tile(b.window.at(layer, x, y))
			if t == nil || layer == 0 && t.Edge != nil || t.Upright && b.Paved != nil && b.Paved(x, y) {
				continue
			}
			variety, pose := hash(x, y), 0
			if t.Sprite.Poses == art.Sides {
				pose = b.window.sides(layer, x, y)
			}
			span := uint32(2*t.Jitter + 1)
			stray := image.Pt(int(variety>>8%span)-t.Jitter, int(variety>>20%span)-t.Jitter)
			u := Upright{Picture: t.Sprite.Picture(variety, pose, b.now), At: image.Pt(x*tile+tile/2, y*tile+tile/2).Add(stray)}
			u.glowing = !u.Picture.Glow.Empty() && b.Ambient.Kindled(variety) > 0
			b.Lamps = lighting.Source{Lights: t.Sprite.Lights, At: u.At, Variety: variety}.Lamps(b.Lamps, b.Ambient, b.now)
			if !t.Upright {
				b.stamp(u.Picture, u.At)
				b.kindle(u)
			} else if u.Picture.Bounds.Add(u.Shift()).Overlaps(b.Canvas.Rect) {
				b.Uprights = append(b.Uprights, u)
			}
		}
	}
}

// hash gives each tile a number of its own, from which its looks are chosen.
func hash(x, y int) uint32 {
	h := uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + 0x51
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return uint32(h >> 32)
}
