package kit

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/ui/input"
)

// navigator lets keys and gamepads work windows. While they do, the pointer stands
// on the focused control, and Accept and Alternate are its clicks. So a window
// that is written for the mouse needs nothing more.
//
// Controls have no names. The focus is a place, and goes to the nearest control
// when the layout changes under it.
type navigator struct {
	// windows are those of the last frame that can have the focus, bottom first.
	windows     []*Panel
	modal, tabs bool
	// window has the focus, or is nil.
	window *Panel
	// steering says that buttons were used since the mouse last was.
	steering bool
	// mouse is where that was last, and stirred says that it is in use in this frame.
	mouse   image.Point
	stirred bool
	frames  int
	// trail has the menus that others have replaced, to come back to.
	trail []crumb
	// reaching makes every card a window.
	reaching bool
	// arrived says that buttons have just brought the focus to its control, and refused
	// that a form has just sent it back.
	arrived, refused bool
	// slide and scroll are steps for the focused slider, and for the list around it.
	slide, scroll int
}

// crumb is where the focus was in a menu.
type crumb struct {
	id    string
	focus image.Rectangle
}

// settleFrames is how long the mouse seems to move while a window opens.
const settleFrames = 4

// stop is a control that can have the focus.
type stop struct {
	area image.Rectangle
	// slides keeps Left and Right for itself.
	slides bool
}

// list is an area whose rows scroll. above and below say that it hides some.
type list struct {
	area         image.Rectangle
	above, below bool
}

// Focusable lets keys and gamepads bring the pointer to r, and reports whether it is
// there. Controls do that themselves: this is for the rows of a list and the like.
func (p *Panel) Focusable(r image.Rectangle) bool { return p.addStop(stop{area: r}) }

func (p *Panel) addStop(at stop) bool {
	if p.window && !at.area.Empty() && !slices.Contains(p.stops, at) {
		p.stops = append(p.stops, at)
	}
	return p.Pointed(at.area)
}

// Prefer starts the focus at r when the window opens, and not at its first control.
func (p *Panel) Prefer(r image.Rectangle) {
	if p.focus.Empty() {
		p.focus = r
	}
}

// FocusLast moves the focus to the last control that has been shown.
func (p *Panel) FocusLast() {
	if len(p.stops) > 0 {
		p.focus = p.stops[len(p.stops)-1].area
	}
}

// Refuse says that a form will not do, and takes the focus back to its first control.
func (p *Panel) Refuse() {
	p.Screen.Cue(Refused)
	p.Screen.nav.refused, p.focus = true, image.Rectangle{}
}

// Dismissed reports whether the player has just backed out of this window. Unlike
// Pressed with [input.Back], it sees Escape in a text box.
func (p *Panel) Dismissed() bool {
	s := p.Screen
	return slices.Contains(s.nav.windows, p) && (s.Pressed(input.Back) || s.typing != nil && s.Controls.Struck(input.Key(ebiten.KeyEscape)))
}

// Reach lets buttons work the cards that are usually left to the mouse, until Back.
func (s *Screen) Reach() { s.nav.reaching = true }

// Steering reports whether keys or a gamepad have the pointer, and not the mouse.
func (s *Screen) Steering() bool { return s.nav.steering && s.nav.window != nil }

// InWindow reports whether a window or a menu is open.
func (s *Screen) InWindow() bool { return len(s.nav.windows) > 0 }

// Top returns the id of the top window or menu that has been shown in this frame, if any.
func (s *Screen) Top() string {
	for _, p := range slices.Backward(s.shown) {
		if p.window {
			return p.id
		}
	}
	return ""
}

// needs reports whether the open windows have a use for an action of menus.
func (n *navigator) needs(a input.Action) bool {
	switch a {
	case input.NextControl:
		return n.modal
	case input.PreviousTab, input.NextTab:
		return n.tabs
	}
	return true
}

// gather finds the windows among the last frame's panels, and keeps the focus in one.
func (n *navigator) gather(shown []*Panel) {
	known := slices.Clone(n.windows)
	n.windows, n.modal, n.tabs = n.windows[:0], false, false
	n.arrived, n.refused = n.refused, false
	for _, p := range shown {
		if p.modal {
			n.windows, n.modal, n.tabs = n.windows[:0], true, false
		}
		if p.window {
			n.windows, n.tabs = append(n.windows, p), n.tabs || p.tabs
		}
	}
	if !slices.Contains(n.windows, n.window) {
		n.retrace()
		n.window = nil
	}
	had := n.window
	for _, p := range n.windows {
		if len(p.stops) > 0 && (had == nil || len(had.stops) == 0 || !slices.Contains(known, p)) {
			n.window, n.arrived = p, true
		}
	}
	if p := n.window; p != nil && len(p.stops) > 0 {
		p.focus = p.nearestStop().area
	}
}

// retrace follows one menu giving way to another. Going back finds the focus where it was.
func (n *navigator) retrace() {
	if !n.modal || n.window == nil || !n.window.modal {
		n.trail = n.trail[:0]
		return
	}
	menu := n.windows[0]
	if at := slices.IndexFunc(n.trail, func(c crumb) bool { return c.id == menu.id }); at >= 0 {
		menu.focus, n.trail = n.trail[at].focus, n.trail[:at]
	} else if !n.window.asking {
		// A question is asked afresh each time.
		n.trail = append(n.trail, crumb{n.window.id, n.window.focus})
	}
}

// navigate moves the focus, and makes the clicks that buttons stand for.
func (s *Screen) navigate() {
	n, in := &s.nav, &s.Input
	n.gather(s.shown)
	n.slide, n.scroll = 0, 0
	n.frames++
	// A mouse that is only nudged must not swallow a key.
	n.stirred = in.Cursor != n.mouse && n.frames > settleFrames && !s.Controls.Any() || in.Down || in.Click || in.RightClick || in.Wheel != 0
	n.mouse, n.steering = in.Cursor, !n.stirred && (n.steering || s.Controls.Any())
	if in.Click {
		s.Controls.Device = input.Keyboard
	}
	n.reaching = n.reaching && !s.Pressed(input.Back)
	if n.window == nil || len(n.window.stops) == 0 {
		n.window = nil
		return
	}
	if s.catching || s.typing != nil && s.Controls.Device == input.Gamepad {
		return
	}
	window, focus := n.window, n.window.focus
	s.steer()
	if n.window != window || n.window.focus != focus {
		if s.typing != nil {
			// A slow frame can hold both the last letters and the key that leaves.
			s.typing.insert(in.Chars, in.Now)
		}
		n.arrived, s.typing = true, nil
		s.Cue(Moved)
	}
	if n.steering {
		in.Click, in.RightClick = s.Pressed(input.Accept), s.Pressed(input.Alternate)
	}
}

func (s *Screen) steer() {
	n := &s.nav
	// These leave a text box in a window, so they go past what it takes.
	asked := func(a input.Action) bool {
		bound := s.Controls.Bindings.Of(a)
		return (s.typing == nil || s.typing.window == n.window) && slices.ContainsFunc(bound[:], s.Controls.Repeated)
	}
	switch {
	case asked(input.NextControl) && n.modal && s.Controls.Held(input.Key(ebiten.KeyShift)):
		n.step(-1)
	case asked(input.NextControl) && n.modal:
		n.step(1)
	case asked(input.Up):
		n.move(image.Pt(0, -1))
	case asked(input.Down):
		n.move(image.Pt(0, 1))
	case asked(input.Left) && s.typing == nil:
		n.move(image.Pt(-1, 0))
	case asked(input.Right) && s.typing == nil:
		n.move(image.Pt(1, 0))
	}
}

// followMouse gives the focus to the control under the mouse, for buttons to go on from.
func (s *Screen) followMouse() {
	p := s.pointed
	if !s.nav.stirred || s.typing != nil || !slices.Contains(s.nav.windows, p) {
		return
	}
	for _, at := range p.stops {
		if p.Pointer().In(at.area) {
			if s.nav.window != p || p.focus != at.area {
				s.Cue(Moved)
			}
			s.nav.window, p.focus = p, at.area
			return
		}
	}
}

// showFocus rings the focused control.
func (s *Screen) showFocus() {
	if p := s.nav.window; s.Steering() && s.focus == nil && len(p.stops) > 0 && slices.Contains(s.shown, p) {
		p.add(mark{area: p.nearestStop().area.Inset(-2), colour: Ink, radius: 6, stroke: 2})
	}
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
