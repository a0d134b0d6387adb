package chart

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/chart/explored"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// zoom is a level of the map, and how many points wide its pixels are.
type zoom struct {
	level  explored.Level
	points float64
}

// projection puts the outdoors on the screen. Its lengths are the screen's pixels.
type projection struct {
	screen image.Rectangle
	level  explored.Level
	// side is that of a pixel of the map. Being whole, it keeps them all alike.
	side int
	// origin is where the origin of the space falls.
	origin image.Point
}

// project centres a position in an area of the screen, which is given in points.
func project(area image.Rectangle, scale float64, z zoom, centre gmath.Vec) projection {
	pixels := func(p image.Point) image.Point { return nearest(gmath.VecFromStd(p).Mulf(scale)) }
	p := projection{screen: image.Rectangle{pixels(area.Min), pixels(area.Max)}, level: z.level, side: max(int(math.Ceil(z.points*scale-0.25)), 1)}
	p.origin = p.screen.Min.Add(p.screen.Max).Div(2).Sub(p.toScreen(centre))
	return p
}

// perTile returns the side of a tile.
func (p projection) perTile() float64 { return float64(p.side) / float64(p.level.PixelTiles()) }

func (p projection) toScreen(pos gmath.Vec) image.Point {
	return p.origin.Add(nearest(pos.Mulf(p.perTile())))
}

// shown returns the pixels of the map that cover the screen. Their size is the same
// wherever they are, so that a texture can be kept.
func (p projection) shown() image.Rectangle {
	corner := gmath.VecFromStd(p.screen.Min.Sub(p.origin)).Divf(float64(p.side))
	first := image.Pt(int(math.Floor(corner.X)), int(math.Floor(corner.Y)))
	return image.Rectangle{first, first.Add(p.screen.Size().Div(p.side)).Add(image.Pt(2, 2))}
}

func nearest(v gmath.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

// pane shows a part of the map. It paints that again only when it has changed.
type pane struct {
	id string
	projection
	// places are those in view.
	places []explored.Place
	// dimmed is the share of its brightness to take away.
	dimmed float32

	picture image.RGBA
	texture *ebiten.Image
	// changes is the map's count of them as of picture, and stale says that texture is older.
	changes int
	stale   bool
}

// show fills an area of a panel.
func (p *pane) show(panel *kit.Panel, area image.Rectangle, m *explored.Map, next projection) {
	if changes, shown := m.Changes(), next.shown(); changes != p.changes || shown != p.picture.Rect || next.level != p.level {
		n := 4 * shown.Dx() * shown.Dy()
		p.picture = image.RGBA{Pix: slices.Grow(p.picture.Pix[:0], n)[:n], Stride: 4 * shown.Dx(), Rect: shown}
		rule(&p.picture)
		p.places, p.changes, p.stale = m.Draw(&p.picture, next.level), changes, true
	}
	p.projection = next
	panel.Live(area, p.draw)
}

// rule fills a picture with blank paper. Its lines show that an empty map is moving.
func rule(paper *image.RGBA) {
	const blank, line, spacing = kit.Colour(0xc9b18aff), kit.Colour(0xbda37cff), 32
	r, ink := paper.Rect, image.NewUniform(line)
	draw.Draw(paper, r, image.NewUniform(blank), image.Point{}, draw.Src)
	for x := r.Min.X &^ (spacing - 1); x < r.Max.X; x += spacing {
		draw.Draw(paper, image.Rect(x, r.Min.Y, x+1, r.Max.Y), ink, image.Point{}, draw.Src)
	}
	for y := r.Min.Y &^ (spacing - 1); y < r.Max.Y; y += spacing {
		draw.Draw(paper, image.Rect(r.Min.X, y, r.Max.X, y+1), ink, image.Point{}, draw.Src)
	}
}

func (p *pane) draw(dst *ebiten.Image) {
	if size := p.picture.Rect.Size(); p.texture == nil || p.texture.Bounds().Size() != size {
		p.releaseTexture()
		p.texture = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if p.stale {
		p.texture.WritePixels(p.picture.Pix)
		p.stale = false
	}
	op, corner := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}, p.origin.Add(p.picture.Rect.Min.Mul(p.side))
	op.GeoM.Scale(float64(p.side), float64(p.side))
	op.GeoM.Translate(float64(corner.X), float64(corner.Y))
	op.ColorScale.Scale(1-p.dimmed, 1-p.dimmed, 1-p.dimmed/2, 1)
	dst.DrawImage(p.texture, &op)
}

func (p *pane) releaseTexture() {
	if p.texture != nil {
		p.texture.Deallocate()
	}
	p.texture, p.stale = nil, true
}

func (p *pane) release() {
	p.releaseTexture()
	p.picture = image.RGBA{}
}
