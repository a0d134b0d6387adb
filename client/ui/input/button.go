package input

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Button is a key, or a button of a mouse or a gamepad.
type Button uint16

// The buttons other than keys. A gamepad's have the names that an Xbox controller
// gives to their places. The left and right mouse buttons belong to the pointer.
const (
	None Button = iota
	MouseMiddle
	MouseBack
	MouseForward
	PadA
	PadB
	PadX
	PadY
	PadLB
	PadRB
	PadLT
	PadRT
	PadView
	PadStart
	PadL3
	PadR3
	PadUp
	PadDown
	PadLeft
	PadRight
	// The left stick acts as four buttons in menus.
	stickUp
	stickDown
	stickLeft
	stickRight
	firstKey
)

var buttonNames = [stickUp]struct{ name, label string }{
	MouseMiddle: {"MouseMiddle", "Mouse 3"}, MouseBack: {"MouseBack", "Mouse 4"}, MouseForward: {"MouseForward", "Mouse 5"},
	PadA: {"PadA", "A"}, PadB: {"PadB", "B"}, PadX: {"PadX", "X"}, PadY: {"PadY", "Y"},
	PadLB: {"PadLB", "LB"}, PadRB: {"PadRB", "RB"}, PadLT: {"PadLT", "LT"}, PadRT: {"PadRT", "RT"},
	PadView: {"PadView", "View"}, PadStart: {"PadStart", "Start"}, PadL3: {"PadL3", "L3"}, PadR3: {"PadR3", "R3"},
	PadUp: {"PadUp", "Pad ↑"}, PadDown: {"PadDown", "Pad ↓"}, PadLeft: {"PadLeft", "Pad ←"}, PadRight: {"PadRight", "Pad →"},
}

// Key returns the button at the place that k has on a US keyboard.
func Key(k ebiten.Key) Button { return firstKey + Button(k) }

func (b Button) key() (ebiten.Key, bool) { return ebiten.Key(b) - ebiten.Key(firstKey), b >= firstKey }

// Device is what a player holds.
type Device uint8

// The devices. Keyboard includes the mouse.
const (
	Keyboard Device = iota
	Gamepad
)

// Device returns what b is part of.
func (b Button) Device() Device {
	if b >= PadA && b < firstKey {
		return Gamepad
	}
	return Keyboard
}

// Types reports whether a text box could have a use for b.
func (b Button) Types() bool {
	k, isKey := b.key()
	return b.Device() == Gamepad || isKey && k != ebiten.KeyPrintScreen && (k < ebiten.KeyF1 || k > ebiten.KeyF24)
}

// String returns the name of b in a settings file.
func (b Button) String() string {
	if k, isKey := b.key(); isKey {
		return k.String()
	} else if b < stickUp {
		return buttonNames[b].name
	}
	return ""
}

// ParseButton is the reverse of [Button.String], in any letter case.
func ParseButton(name string) (Button, error) {
	for b := range stickUp {
		if strings.EqualFold(name, b.String()) {
			return b, nil
		}
	}
	var k ebiten.Key
	if k.UnmarshalText([]byte(name)) != nil {
		return None, fmt.Errorf("there is no button %.40q: use a name such as E, F2, Space, MouseMiddle or PadA", name)
	}
	return Key(k), nil
}

var keyLabels = map[ebiten.Key]string{
	ebiten.KeyArrowUp: "↑", ebiten.KeyArrowDown: "↓", ebiten.KeyArrowLeft: "←", ebiten.KeyArrowRight: "→",
	ebiten.KeyEscape: "Esc", ebiten.KeyPageUp: "PgUp", ebiten.KeyPageDown: "PgDn",
	ebiten.KeyShiftLeft: "Shift", ebiten.KeyShiftRight: "Right Shift",
	ebiten.KeyControlLeft: "Ctrl", ebiten.KeyControlRight: "Right Ctrl",
	ebiten.KeyAltLeft: "Alt", ebiten.KeyAltRight: "Right Alt",
}

// label returns what is printed on b. layout gives a key's character, if it has one.
func (b Button) label(layout func(ebiten.Key) string) string {
	k, isKey := b.key()
	if !isKey {
		return buttonNames[b%stickUp].label
	}
	if label, ok := keyLabels[k]; ok {
		return label
	}
	if rest, ok := strings.CutPrefix(k.String(), "Numpad"); ok {
		return "Num " + rest
	}
	if digit, ok := strings.CutPrefix(k.String(), "Digit"); ok {
		return digit
	}
	if layout != nil {
		if printed := strings.TrimSpace(layout(k)); printed != "" {
			return strings.ToUpper(printed)
		}
	}
	return k.String()
}
