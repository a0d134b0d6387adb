package kit

import (
	"image"

	"github.com/farfield-engine/farfield/client/ui/input"
)

const cardRadius = 8

// Card is a panel with the usual background. It also returns the area for content.
// Only the mouse works it, unless the player asks to [Screen.Reach] it.
func (s *Screen) Card(id string, place image.Rectangle) (*Panel, image.Rectangle) {
	p := s.Panel(id, place)
	p.card, p.window = true, s.nav.reaching
	p.Frame(p.Area())
	return p, image.Rect(Pad, Gap, place.Dx()-Pad, place.Dy()-Gap-2)
}

// Window is a card that keys and gamepads can work too. While one shows, the arrows,
// Enter, Space and Escape, and a gamepad's stick, cross, A, B and X, are kept from
// the actions of play. Its owner should close it when it is [Panel.Dismissed].
func (s *Screen) Window(id string, place image.Rectangle) (*Panel, image.Rectangle) {
	p, area := s.Card(id, place)
	p.window = true
	return p, area
}

// Menu is a window that shuts out play, and every panel under it.
func (s *Screen) Menu(id string, place image.Rectangle) (*Panel, image.Rectangle) {
	p, area := s.Window(id, place)
	p.modal = true
	return p, area
}

// Frame paints a card's background: dark wood in a lighter rim.
func (p *Panel) Frame(r image.Rectangle) {
	p.Round(r, cardRadius, Night)
	p.Round(r.Inset(1), cardRadius, Rim)
	p.Round(r.Inset(3), cardRadius-2, Night)
	p.Round(r.Inset(4), cardRadius-2, Surface)
}

// Closer cuts a close button from the right of a window's top row. It reports a
// click on that, or that the window is [Panel.Dismissed].
func (p *Panel) Closer(top *image.Rectangle) bool {
	r := Centred(CutRight(top, 22), 22, 22)
	// Buttons have Back, so the focus passes it by.
	p.face(r, "×", Strong, false)
	return p.Screen.Input.Click && p.Pointed(r) || p.Dismissed()
}

// Tabs cuts a row of tabs from the left of r, and returns the index of the chosen one.
func (p *Panel) Tabs(r *image.Rectangle, chosen int, labels ...string) int {
	s := p.Screen
	p.tabs = true
	turned := s.nav.window == p && s.Pressed(input.PreviousTab, input.NextTab)
	if turned {
		if chosen++; s.Pressed(input.PreviousTab) {
			chosen += len(labels) - 2
		}
		chosen %= len(labels)
		s.Cue(Clicked)
	}
	shoulder := func(a input.Action) {
		if s.Controls.Device == input.Gamepad {
			p.Hint(r, s.HintFor(a, ""), Small)
		}
	}
	shoulder(input.PreviousTab)
	for i, label := range labels {
		place := CutLeft(r, max(s.Width(label, Strong)+24, 76))
		if p.Toggle(place, label, i == chosen) {
			chosen = i
		}
		if turned && i == chosen {
			p.focus = place
		}
		CutLeft(r, 4)
	}
	shoulder(input.NextTab)
	return chosen
}

// Cue is an event that has a sound.
type Cue int

// The cues.
const (
	Moved Cue = iota
	Clicked
	Opened
	Closed
	Refused
	Heard
)

// Cue plays the sound of an event.
func (s *Screen) Cue(c Cue) {
	if s.Sound != nil {
		s.Sound(c)
	}
}
