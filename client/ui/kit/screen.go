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

	"github.com/farfield-engine/farfield/client/ui/input"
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
	// Zoom is the player's choice of size for the interface, where 1 is the usual.
	Zoom float64
	// Controls has the bindings, and the buttons as they are before anything takes them.
	Controls input.Controls
	// Sound, if set, plays the sounds of the interface.
	Sound func(Cue)
	// Clipboard, if set, returns the text to paste. It has a goroutine of its own.
	Clipboard func() string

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
	nav           navigator
	keyboard      keyboard
	// catching keeps this frame's buttons for Catch, and willCatch the next frame's.
	catching, willCatch bool
}

type grab struct {
	panel *Panel
	area  image.Rectangle
}

// NewScreen returns a screen with no panels.
func NewScreen() (*Screen, error) {
	painter, err := newPainter()
	return &Screen{Zoom: 1, nav: navigator{steering: true}, Controls: input.Controls{Bindings: input.Usual()}, painter: painter, panels: map[string]*Panel{}}, err
}

// Begin starts a frame, for a window of the given size in pixels.
func (s *Screen) Begin(in Input, size image.Point, deviceScale float64) {
	s.Input, s.Scale = in, scaleFor(size, deviceScale, s.Zoom)
	s.Bounds = image.Rectangle{Max: s.Points(size)}
	s.painter.rescale(s.Scale)
	s.turnWheel()
	s.typing, s.focus = s.focus, nil
	if !in.Down || in.Click {
		s.grabbed = grab{}
	}
	s.catching, s.willCatch = s.willCatch, false
	s.Controls.Update(in.Now, in.Struck, in.Held, in.Devices)
	s.navigate()
	if s.typing != nil && s.Controls.Device == input.Gamepad {
		s.keyboard.read(s, &s.Input)
	}
	s.point()
	s.followMouse()
	maps.DeleteFunc(s.panels, func(_ string, p *Panel) bool {
		gone := !slices.Contains(s.shown, p)
		if gone {
			p.release()
		}
		return gone
	})
	s.shown = s.shown[:0]
}

// point finds the panel under the pointer.
func (s *Screen) point() {
	if s.pointed = s.nav.window; s.Steering() {
		return
	}
	s.pointed = nil
	for _, p := range s.shown {
		if p.solid && s.Pointer().In(p.place) {
			s.pointed = p
		} else if p.modal {
			s.pointed = nil
		}
	}
}

// End finishes a frame, after its last panel.
func (s *Screen) End() {
	s.showFocus()
	if s.focus != nil && s.Controls.Device == input.Gamepad {
		s.keyboard.show(s, s.focus)
	}
	switch open := slices.ContainsFunc(s.shown, func(p *Panel) bool { return p.window }); {
	case open && !s.InWindow():
		s.Cue(Opened)
	case !open && s.InWindow():
		s.Cue(Closed)
	}
}

// scaleFor grows the interface with the window, in steps of a quarter, and
// shrinks it if the window could not hold it otherwise.
func scaleFor(size image.Point, deviceScale, zoom float64) float64 {
	w, h := float64(size.X), float64(size.Y)
	grown := math.Floor(min(w/1280, h/720)*4) / 4
	return max(min(max(grown, deviceScale)*zoom, w/MinWidth, h/MinHeight), 0.5)
}

// Cramped reports whether the window is too small for the interface to grow any more.
func (s *Screen) Cramped() bool {
	return s.Zoom > 1 && (s.Bounds.Dx() <= MinWidth || s.Bounds.Dy() <= MinHeight)
}

// Pixels converts from points.
func (s *Screen) Pixels(points image.Rectangle) image.Rectangle { return s.painter.pixels(points) }

// Points converts from pixels.
func (s *Screen) Points(pixels image.Point) image.Point {
	return image.Pt(int(math.Floor(float64(pixels.X)/s.Scale)), int(math.Floor(float64(pixels.Y)/s.Scale)))
}

// Pointer returns where the mouse is, or the focus while buttons steer, in points.
func (s *Screen) Pointer() image.Point {
	if p := s.nav.window; s.Steering() {
		return middle(p.focus).Add(p.place.Min)
	}
	return s.Points(s.Input.Cursor)
}

// PointsAtWorld reports whether the mouse is in the window and over no panel.
func (s *Screen) PointsAtWorld() bool {
	return s.pointed == nil && !s.nav.modal && s.Pointer().In(s.Bounds)
}

// Typing reports whether a text box has the keyboard.
func (s *Screen) Typing() bool { return s.typing != nil }

// Label shows an empty panel that the mouse passes through, above those shown
// so far. id names it from one frame to the next.
func (s *Screen) Label(id string, place image.Rectangle) *Panel {
	p := s.panels[id]
	if p == nil {
		p = &Panel{Screen: s, id: id, opened: s.Input.Now}
		s.panels[id] = p
	}
	p.place, p.corner = place, s.painter.pixels(place).Min
	p.Opacity, p.solid, p.card, p.marks, p.live = 1, false, false, p.marks[:0], nil
	p.window, p.modal, p.tabs, p.stops, p.lists = false, false, false, p.stops[:0], p.lists[:0]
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
