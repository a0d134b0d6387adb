package scene

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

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
		s.drawFigure(on, v, f, now)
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
func (s *Scene) drawFigure(on surface, v view, f *Figure, now time.Duration) (showing image.Rectangle) {
	a, feet := s.assemble(f, s.avatars.of(f), now), v.snap(f.Pos)
	if f.Flying {
		drawPieces(on, feet, v.Scale, shaded, a.shadow)
		drawPieces(on, feet.Sub(gmath.Vec{Y: flyingPixels * v.Scale}), v.Scale, solid, a.pieces...)
		return showing
	}
	drawPieces(on, feet, v.Scale, whole, a.shadow)
	drawPieces(on, feet, v.Scale, solid, a.pieces...)
	area, at := a.shadow.bounds(), f.Pos.Mulf(grid.TilePixels)
	for _, p := range a.pieces {
		area = area.Union(p.bounds())
	}
	area = area.Add(floor(at)).Inset(-1)
	if covered := s.cover(on, v, area, at.Y); !a.ghost {
		return showing
	} else if covered {
		a.drawGhost(on, feet, v.Scale)
	}
	return area
}

// drawGhost leaves out what is worn behind, as it would show through the body.
func (a assembly) drawGhost(on surface, feet gmath.Vec, scale float64) {
	drawPieces(on, feet, scale, ghostly, a.pieces[a.behind:]...)
}

func drawPieces(on surface, feet gmath.Vec, scale float64, e effect, pieces ...piece) {
	for _, p := range pieces {
		on.draw(p.from, p.part, feet.Add(vec(p.at).Mulf(scale)), e)
	}
}

// cover draws again, within an area of the backdrop, the upright tiles that are
// in front of depth. That costs far less than drawing every tree at the
// screen's resolution. It reports whether there were any.
func (s *Scene) cover(on surface, v view, area image.Rectangle, depth float64) (covered bool) {
	for _, u := range s.backdrop.Uprights {
		if float64(u.At.Y) <= depth {
			continue
		}
		if part := u.Picture.Body.Add(u.Shift()).Intersect(area); !part.Empty() {
			on.draw(nil, part.Sub(u.Shift()), v.corner.Add(vec(part.Min.Sub(v.pixels.Min)).Mulf(v.Scale)), solid)
			covered = true
		}
	}
	return covered
}

// Portrait draws a figure alone, with its feet at a point of dst and scale pixels
// to each art pixel. It ignores Pos, Flying and lights.
func (s *Scene) Portrait(dst *ebiten.Image, f Figure, feet gmath.Vec, scale float64, now time.Duration) {
	s.avatars.advance()
	a, on := s.assemble(&f, s.avatars.of(&f), now), s.gpu.onto(dst, scale)
	feet = vec(floor(feet))
	drawPieces(on, feet, scale, whole, a.shadow)
	drawPieces(on, feet, scale, solid, a.pieces...)
}
