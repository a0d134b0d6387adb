package kit

import (
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/input"
)

// Pressed reports whether a button of one of the actions has just gone down. A text
// box, a menu or a window takes the buttons that it needs from the actions of play.
func (s *Screen) Pressed(actions ...input.Action) bool {
	return slices.ContainsFunc(actions, func(a input.Action) bool { return s.does(a, s.Controls.Struck) })
}

// Holding is like [Screen.Pressed], for a button that is down.
func (s *Screen) Holding(a input.Action) bool { return s.does(a, s.Controls.Held) }

func (s *Screen) does(a input.Action, test func(input.Button) bool) bool {
	for _, b := range s.Controls.Bindings.Of(a) {
		if test(b) && s.reaches(b, a) {
			return true
		}
	}
	return false
}

// reaches reports whether a button gets through to its action.
func (s *Screen) reaches(b input.Button, a input.Action) bool {
	switch {
	case s.catching || s.typing != nil && (b.Types() || !a.Anywhere()):
		return false
	case a.InMenus() || len(s.nav.windows) == 0:
		return true
	case s.nav.modal && !a.Anywhere() && a != input.Pause:
		return false
	}
	for menu := input.Up; menu <= input.NextTab; menu++ {
		if bound := s.Controls.Bindings.Of(menu); slices.Contains(bound[:], b) && s.nav.needs(menu) {
			return false
		}
	}
	return true
}

// Walk returns where the player asks to go, with a length from 0 to 1.
func (s *Screen) Walk() gmath.Vec {
	axis := func(less, more input.Action) (along float64) {
		if s.Holding(less) {
			along--
		}
		if s.Holding(more) {
			along++
		}
		return along
	}
	keys := gmath.Vec{X: axis(input.WalkLeft, input.WalkRight), Y: axis(input.WalkUp, input.WalkDown)}
	if !keys.IsZero() || s.typing != nil || len(s.nav.windows) > 0 {
		return keys.Normalized()
	}
	return input.Tilt(s.Input.Stick)
}

// Catch returns a button that has just gone down, or [input.None]. In the frame
// after a call, no button does anything else.
func (s *Screen) Catch() input.Button {
	if s.willCatch = true; !s.catching {
		return input.None
	}
	return s.Controls.Caught()
}

// HintFor returns a hint with the button that an action has on the device last used.
func (s *Screen) HintFor(a input.Action, does string) Hint {
	return Hint{Key: s.Controls.Cap(a), Does: does}
}

// ClickHints says what the two clicks do, on whatever has the pointer.
func (s *Screen) ClickHints(left, right string) []Hint {
	if s.Steering() {
		return []Hint{s.HintFor(input.Accept, left), s.HintFor(input.Alternate, right)}
	}
	return []Hint{{"Click", left}, {"Right-click", right}}
}

// WalkCap names the buttons for walking.
func (s *Screen) WalkCap() string {
	if s.Controls.Device == input.Gamepad {
		return "L stick"
	}
	c := &s.Controls
	return c.Cap(input.WalkUp) + c.Cap(input.WalkLeft) + c.Cap(input.WalkDown) + c.Cap(input.WalkRight)
}
