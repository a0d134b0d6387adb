// Package kit is the panels and controls that the interface is made of.
//
// Callers describe the whole interface anew in every frame, and read the
// player's input as they go. A panel records its description, and is painted
// again only where that differs from the last, so a still panel costs one copy
// of its own area. That is what holds the frame rate on software rendering,
// where ebitenui's text box alone fills the whole screen several times over.
//
// Lengths are in points, which [Screen.Scale] converts to pixels.
package kit

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"
)

// The smallest screen that the interface is laid out for, in points.
const (
	MinWidth  = 640
	MinHeight = 480
)

// Screen holds the panels of a window. Only the goroutine that draws may use it.
type Screen struct {
	Input Input
	// Bounds is the window, in points.
	Bounds image.Rectangle
	// Scale is pixels per point.
	Scale float64

	painter *painter
	panels  map[string]*Panel
	shown   []*Panel // bottom first
	// pointed is the top panel under the pointer.
	pointed *Panel
	// grabbed is the control that the held button went down on.
	grabbed grab
	// typing has this frame's keys. focus will have the next frame's, so that
	// the key which opens a text box is not typed into it.
	typing, focus *Field
	wheel         float64
	notches       int
}

type grab struct {
	panel *Panel
	area  image.Rectangle
}

// NewScreen returns a screen with no panels.
func NewScreen() (*Screen, error) {
	painter, err := newPainter()
	return &Screen{painter: painter, panels: map[string]*Panel{}}, err
}

// Begin starts a frame, for a window of the given size in pixels.
func (s *Screen) Begin(in Input, size image.Point, deviceScale float64) {
	s.Input, s.Scale = in, scaleFor(size, deviceScale)
	s.Bounds = image.Rectangle{Max: s.Points(size)}
	s.painter.rescale(s.Scale)
	s.turnWheel()
	s.typing, s.focus = s.focus, nil
	if !in.Down || in.Click {
		s.grabbed = grab{}
	}
	s.pointed = nil
	for _, p := range s.shown {
		if p.solid && s.Pointer().In(p.place) {
			s.pointed = p
		}
	}
	maps.DeleteFunc(s.panels, func(_ string, p *Panel) bool {
		gone := !slices.Contains(s.shown, p)
		if gone {
			p.release()
		}
		return gone
	})
	s.shown = s.shown[:0]
}

// scaleFor grows the interface with the window, in steps of a quarter, and
// shrinks it if the window could not hold it otherwise.
func scaleFor(size image.Point, deviceScale float64) float64 {
	w, h := float64(size.X), float64(size.Y)
	grown := math.Floor(min(w/1440, h/810)*4) / 4
	return max(min(max(grown, deviceScale), w/MinWidth, h/MinHeight), 0.5)
}

// Points converts from pixels.
func (s *Screen) Points(pixels image.Point) image.Point {
	return image.Pt(int(math.Floor(float64(pixels.X)/s.Scale)), int(math.Floor(float64(pixels.Y)/s.Scale)))
}

// Pointer returns where the mouse is, in points.
func (s *Screen) Pointer() image.Point { return s.Points(s.Input.Cursor) }

// PointsAtWorld reports whether the mouse is in the window and over no panel.
func (s *Screen) PointsAtWorld() bool { return s.pointed == nil && s.Pointer().In(s.Bounds) }

// Typing reports whether a text box has the keyboard.
func (s *Screen) Typing() bool { return s.typing != nil }

// Label shows an empty panel that the mouse passes through, above those shown
// so far. id names it from one frame to the next.
func (s *Screen) Label(id string, place image.Rectangle) *Panel {
	p := s.panels[id]
	if p == nil {
		p = &Panel{Screen: s}
		s.panels[id] = p
	}
	p.place, p.corner = place, s.painter.pixels(place).Min
	p.Opacity, p.solid, p.card, p.marks, p.live = 1, false, false, p.marks[:0], nil
	s.shown = append(s.shown, p)
	return p
}

// Tag is a label whose bottom edge is centred on a pixel, so that it moves in
// step with the world.
func (s *Screen) Tag(id string, pixel gmath.Vec, width, height int) *Panel {
	p := s.Label(id, Rect(0, 0, width, height))
	size := s.painter.pixels(p.place).Size()
	p.corner = image.Pt(int(math.Round(pixel.X))-size.X/2, int(math.Round(pixel.Y))-size.Y)
	return p
}

// Panel is like [Screen.Label], but takes the mouse.
func (s *Screen) Panel(id string, place image.Rectangle) *Panel {
	p := s.Label(id, place)
	p.solid = true
	return p
}

const cardRadius = 8

// Card is a panel with the usual background. It also returns the area for content.
func (s *Screen) Card(id string, place image.Rectangle) (*Panel, image.Rectangle) {
	p := s.Panel(id, place)
	p.card = true
	p.Round(p.Area(), cardRadius, Surface)
	p.Outline(p.Area(), cardRadius, Edge)
	return p, image.Rect(Pad, Gap, place.Dx()-Pad, place.Dy()-Gap-2)
}

// Draw puts this frame's panels on dst.
func (s *Screen) Draw(dst *ebiten.Image) {
	// All painting comes first, since each change of target stalls a renderer.
	for _, p := range s.shown {
		p.repaint()
	}
	for _, p := range s.shown {
		p.draw(dst)
	}
}
