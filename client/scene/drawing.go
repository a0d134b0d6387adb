package scene

import (
	"image"
	"iter"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// flyingPixels is how high a flying figure is above its shadow.
	flyingPixels = 10
	// avatarPixels is how far an avatar and its attachments may reach from its feet.
	avatarPixels = 64
)

// drawFigures draws at the screen's resolution, so that figures move as
// smoothly as the camera does.
func (s *Scene) drawFigures(on surface, v view, figures []Figure, now time.Duration) {
	for _, f := range s.lineUp(v, figures) {
		s.drawFigure(on, v, f, s.light.At(f.waist()), now)
	}
	clear(s.queue)
}

// lineUp returns the figures in view, from back to front.
func (s *Scene) lineUp(v view, figures []Figure) []*Figure {
	s.queue = s.queue[:0]
	for i := range figures {
		f := &figures[i]
		reach := avatarPixels
		if size := s.art.Sprite(f.Sprite).Size; f.Body == nil {
			reach = max(size[0], size[1])
		}
		if feet := floor(f.Pos.Mulf(grid.TilePixels)); feet.In(v.pixels.Inset(-reach - flyingPixels)) {
			s.queue = append(s.queue, f)
		}
	}
	slices.SortFunc(s.queue, byDepth)
	return s.queue
}

// drawFigure returns the art pixels that the figure takes up, if it is one that
// shows through what hides it.
func (s *Scene) drawFigure(on surface, v view, f *Figure, light lighting.Tone, now time.Duration) (showing image.Rectangle) {
	a, b := s.assemble(f, s.avatars.of(f), now), s.brush(on, v.snap(f.Pos), v.Scale, light)
	if f.Flying {
		b.draw(shaded, a.shadow)
		b.feet.Y -= flyingPixels * v.Scale
		b.draw(solid, a.pieces...)
		return showing
	}
	b.draw(whole, a.shadow)
	b.draw(solid, a.pieces...)
	area, at := a.shadow.bounds(), f.Pos.Mulf(grid.TilePixels)
	for _, p := range a.pieces {
		area = area.Union(p.bounds())
	}
	area = area.Add(floor(at)).Inset(-1)
	if covered := s.cover(on, v, area, at.Y); !a.ghost {
		return showing
	} else if covered {
		b.drawGhost(a)
	}
	return area
}

// brush draws the pieces of one figure.
type brush struct {
	on    surface
	feet  gmath.Vec
	scale float64
	light lighting.Tone
	glow  *strip
}

func (s *Scene) brush(on surface, feet gmath.Vec, scale float64, light lighting.Tone) brush {
	return brush{on, feet, scale, light, &s.glow}
}

func (b brush) draw(e effect, pieces ...piece) {
	place := func(at image.Point) gmath.Vec { return b.feet.Add(vec(at).Mulf(b.scale)) }
	for _, p := range pieces {
		b.on.draw(p.from, p.part, place(p.at), e, b.light)
		if e == solid && !p.glow.Empty() {
			b.on.draw(b.glow, p.glow, place(p.at.Add(p.glow.Min).Sub(p.part.Min)), shining, lighting.Plain())
		}
	}
}

// drawGhost leaves out what is worn behind, as it would show through the body.
func (b brush) drawGhost(a assembly) { b.draw(ghostly, a.pieces[a.behind:]...) }

// cover draws again, within an area of the backdrop, the upright tiles that are
// in front of depth. That costs far less than drawing every tree at the
// screen's resolution. It copies them from the backdrop, where they are already
// lit, and reports whether there were any.
func (s *Scene) cover(on surface, v view, area image.Rectangle, depth float64) (covered bool) {
	area = area.Intersect(v.pixels)
	for _, u := range s.backdrop.Uprights {
		if float64(u.At.Y) <= depth {
			continue
		}
		part := u.Picture.Body.Add(u.Shift()).Intersect(area)
		covered = covered || !part.Empty()
		for run := range opaqueRuns(s.art.Sheet, part.Sub(u.Shift())) {
			run = run.Add(u.Shift())
			on.draw(&s.painted, run, v.corner.Add(vec(run.Min.Sub(v.pixels.Min)).Mulf(v.Scale)), whole, lighting.Plain())
		}
	}
	return covered
}

// opaqueRuns yields each unbroken row of opaque pixels in a part of a sheet.
func opaqueRuns(sheet *image.RGBA, part image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := sheet.Pix[y*sheet.Stride:]
			for x := part.Min.X; x < part.Max.X; x++ {
				start := x
				for x < part.Max.X && row[4*x+3] == 0xff {
					x++
				}
				if x > start && !yield(image.Rect(start, y, x, y+1)) {
					return
				}
			}
		}
	}
}

// Portrait draws a figure alone, with its feet at a point of dst and scale pixels
// to each art pixel. It ignores Pos, Flying and lights.
func (s *Scene) Portrait(dst *ebiten.Image, f Figure, feet gmath.Vec, scale float64, now time.Duration) {
	s.avatars.advance()
	a, b := s.assemble(&f, s.avatars.of(&f), now), s.brush(s.gpu.onto(dst, scale), vec(floor(feet)), scale, lighting.Plain())
	b.draw(whole, a.shadow)
	b.draw(solid, a.pieces...)
}
