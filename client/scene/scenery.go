package scene

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/client/scene/mural"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// nearTiles is how far beyond the screen maps are loaded, if their cells are at hand.
	nearTiles = 2 * grid.CellTiles
	// leastScale keeps movement smooth on a large screen that is drawn smaller.
	leastScale = 3
)

// Prepare loads, in the background, the maps that cam sees or may soon see. It
// reports whether those in view are whole. Call it once a frame, before Draw.
func (s *Scene) Prepare(cam Camera, ground Ground) bool {
	if cam.Scale <= 0 {
		return false
	}
	return s.mural.Prepare(around(cam, mural.RimTiles), around(cam, nearTiles), ground.Scenery)
}

// Maps returns the tiles that the prepared maps span, and the width in pixels of
// their own tiles. Both are zero without maps.
func (s *Scene) Maps() (tiles image.Rectangle, tilePixels int) { return s.mural.Extent() }

// around returns the cells within some tiles of the screen.
func around(cam Camera, tiles int) grid.Area {
	margin := int(2 * cam.Scale * grid.TilePixels * float64(tiles))
	cam.Width, cam.Height = cam.Width+margin, cam.Height+margin
	return cam.Cells()
}

// ghost is a figure that shows through the scenery in front of it.
type ghost struct {
	figure *Figure
	// area is on the screen, and among are the marks drawn after the figure.
	area  image.Rectangle
	among []mural.Mark
}

// drawWithScenery paints the whole frame on the CPU.
func (s *Scene) drawWithScenery(screen *ebiten.Image, cam Camera, ground Ground, figures []Figure, now time.Duration) {
	_, tilePixels := s.mural.Extent()
	small, times := reduce(cam, tilePixels)
	s.paint(newView(small), ground, figures, now)
	if times == 1 && screen.Bounds() == s.enlarged.Rect {
		screen.WritePixels(s.enlarged.Pix)
		return
	}
	var place ebiten.GeoM
	place.Scale(times, times)
	s.present(screen, &s.enlarged, place)
}

// reduce returns a camera with a whole scale, and how many times its picture must
// be enlarged. A screen too large to upload is drawn smaller if no detail is lost.
func reduce(cam Camera, tilePixels int) (small Camera, times float64) {
	scale := int(math.Ceil(cam.Scale))
	best := scale
	for s := scale - 1; s >= leastScale && cam.Width*cam.Height*best*best > maxUploadPixels*scale*scale; s-- {
		if scale%s == 0 && s*grid.TilePixels%max(tilePixels, 1) == 0 {
			best = s
		}
	}
	times = cam.Scale / float64(best)
	cam.Scale, cam.Width, cam.Height = float64(best), int(math.Ceil(float64(cam.Width)/times)), int(math.Ceil(float64(cam.Height)/times))
	return cam, times
}

// paint leaves a frame in s.enlarged. The view's scale is whole.
func (s *Scene) paint(v view, ground Ground, figures []Figure, now time.Duration) {
	scale, screen := int(v.Scale), &s.enlarged
	s.resize(image.Pt(v.Width, v.Height))
	corner := v.pixels.Min.Mul(scale).Sub(floor(v.corner))
	toScreen := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)}.Sub(corner)
	}
	layout := s.mural.Lay(mural.View{Space: v.Space, Screen: screen.Rect.Add(corner), Tile: scale * grid.TilePixels}, now)
	on := raster{screen, s.art.Sheet, scale, true}

	s.paintLand(v, ground, now)
	for _, g := range layout.Grounds {
		g.Paint(screen)
	}
	s.mural.Paint(screen, layout.Below...)
	// The land's trees lean over the maps beside them.
	for _, g := range layout.Grounds {
		s.cover(on, v, picture.Covering(g.Bounds.Add(corner), image.Pt(scale, scale)), math.Inf(-1))
	}

	queue, among := s.lineUp(v, figures), layout.Among
	s.ghosts = s.ghosts[:0]
	for ; len(queue) > 0 && !queue[0].Flying; queue = queue[1:] {
		f := queue[0]
		for ; len(among) > 0 && among[0].Foot <= f.Pos.Y; among = among[1:] {
			s.mural.Paint(screen, among[0])
		}
		if area := s.drawFigure(on, v, f, lighting.Plain(), now); !area.Empty() {
			s.ghosts = append(s.ghosts, ghost{f, toScreen(area), among})
		}
	}
	s.mural.Paint(screen, among...)
	s.mural.Paint(screen, layout.Above...)
	for _, g := range s.ghosts {
		hides := func(m mural.Mark) bool { return m.Bounds.Overlaps(g.area) }
		if slices.ContainsFunc(g.among, hides) || slices.ContainsFunc(layout.Above, hides) {
			s.brush(on, v.snap(g.figure.Pos), v.Scale, lighting.Plain()).drawGhost(s.assemble(g.figure, s.avatars.of(g.figure), now))
		}
	}
	for _, flier := range queue {
		s.drawFigure(on, v, flier, lighting.Plain(), now)
	}
	// Maps can be finer than the art, so here light must wait for the whole frame.
	s.fillLight(v, figures, now)
	s.light.Shade(screen, corner, scale)
	clear(s.ghosts)
	clear(s.queue)
}

// paintLand paints what lies under the maps, which is often nothing.
func (s *Scene) paintLand(v view, ground Ground, now time.Duration) {
	s.backdrop.Lamps, s.backdrop.Uprights = s.backdrop.Lamps[:0], s.backdrop.Uprights[:0]
	s.backdrop.Paved = func(x, y int) bool { return s.mural.Covers(v.Space, x, y) }
	for cell := range around(v.Camera, mural.RimTiles).Cells() {
		if len(ground.Layers(cell)) > 0 {
			s.backdrop.Paint(v.Space, v.pixels, ground.Layers, now)
			s.enlarge(v)
			return
		}
	}
	draw.Draw(&s.enlarged, s.enlarged.Rect, image.NewUniform(s.art.Void), image.Point{}, draw.Src)
}
