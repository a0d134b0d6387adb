package kit

import (
	"image"
	"io/fs"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/farfield-engine/farfield/client/ui/input"
)

// Input is what the player did in one frame.
type Input struct {
	// Now is the time since the window opened.
	Now time.Duration
	// Cursor is in pixels.
	Cursor image.Point
	// Down says that the left button is held, and Click that it has just gone down.
	Down, Click bool
	RightClick  bool
	// Wheel is positive away from the player.
	Wheel float64
	// Struck are the keys that have just gone down, and Held all that are down.
	Struck, Held []ebiten.Key
	Chars        []rune
	// Dropped holds the files that have just been dropped on the window, or is nil.
	Dropped fs.FS
	input.Devices
}

// ReadInput returns the state of the keyboard, the mouse and any gamepads.
func ReadInput(now time.Duration) Input {
	_, wheel := ebiten.Wheel()
	return Input{
		Now:        now,
		Cursor:     image.Pt(ebiten.CursorPosition()),
		Down:       ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Click:      inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		RightClick: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		Wheel:      wheel,
		Struck:     inpututil.AppendJustPressedKeys(nil),
		Held:       inpututil.AppendPressedKeys(nil),
		Chars:      ebiten.AppendInputChars(nil),
		Dropped:    ebiten.DroppedFiles(),
		Devices:    input.ReadDevices(),
	}
}

// Struck reports whether one of keys has just gone down, outside any text box or
// menu. It is for keys that cannot be rebound: the rest have [Screen.Pressed].
func (s *Screen) Struck(keys ...ebiten.Key) bool {
	return s.typing == nil && !s.nav.modal && anyOf(s.Input.Struck, keys...)
}

// Held reports whether one of keys is down, outside any text box or menu. A tap
// shorter than a frame counts.
func (s *Screen) Held(keys ...ebiten.Key) bool {
	return s.typing == nil && !s.nav.modal && anyOf(s.Input.Held, keys...) || s.Struck(keys...)
}

// Notches returns how far the wheel has turned, in whole steps.
func (s *Screen) Notches() int { return s.notches }

// turnWheel gathers the fractions that a touchpad sends. A browser can send a
// hundred for one notch, so a frame counts for a few at most.
func (s *Screen) turnWheel() {
	s.wheel += min(max(s.Input.Wheel, -2), 2)
	s.notches = int(s.wheel)
	s.wheel -= float64(s.notches)
}

func anyOf(have []ebiten.Key, keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(k ebiten.Key) bool { return slices.Contains(have, k) })
}
