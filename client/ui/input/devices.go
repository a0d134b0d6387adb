package input

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"
)

// Devices is the state of everything but the keys and the pointer.
type Devices struct {
	// Buttons are those that are down.
	Buttons []Button
	// Stick is a gamepad's left stick and Look its right, from -1 to 1 along each axis.
	Stick, Look gmath.Vec
}

var mouseButtons = map[Button]ebiten.MouseButton{
	MouseMiddle: ebiten.MouseButtonMiddle, MouseBack: ebiten.MouseButton3, MouseForward: ebiten.MouseButton4,
}

var padButtons = map[Button]ebiten.StandardGamepadButton{
	PadA: ebiten.StandardGamepadButtonRightBottom, PadB: ebiten.StandardGamepadButtonRightRight,
	PadX: ebiten.StandardGamepadButtonRightLeft, PadY: ebiten.StandardGamepadButtonRightTop,
	PadLB: ebiten.StandardGamepadButtonFrontTopLeft, PadRB: ebiten.StandardGamepadButtonFrontTopRight,
	PadLT: ebiten.StandardGamepadButtonFrontBottomLeft, PadRT: ebiten.StandardGamepadButtonFrontBottomRight,
	PadView: ebiten.StandardGamepadButtonCenterLeft, PadStart: ebiten.StandardGamepadButtonCenterRight,
	PadL3: ebiten.StandardGamepadButtonLeftStick, PadR3: ebiten.StandardGamepadButtonRightStick,
	PadUp: ebiten.StandardGamepadButtonLeftTop, PadDown: ebiten.StandardGamepadButtonLeftBottom,
	PadLeft: ebiten.StandardGamepadButtonLeftLeft, PadRight: ebiten.StandardGamepadButtonLeftRight,
}

// ReadDevices treats all gamepads that have the standard layout as one. It looks for
// them anew each time, so they can come and go.
func ReadDevices() (d Devices) {
	for b, mouse := range mouseButtons {
		if ebiten.IsMouseButtonPressed(mouse) {
			d.Buttons = append(d.Buttons, b)
		}
	}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		for b, pad := range padButtons {
			if ebiten.IsStandardGamepadButtonPressed(id, pad) {
				d.Buttons = append(d.Buttons, b)
			}
		}
		furthest := func(stick *gmath.Vec, x, y ebiten.StandardGamepadAxis) {
			if v := (gmath.Vec{X: ebiten.StandardGamepadAxisValue(id, x), Y: ebiten.StandardGamepadAxisValue(id, y)}); v.Len() > stick.Len() {
				*stick = v
			}
		}
		furthest(&d.Stick, ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
		furthest(&d.Look, ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
	}
	return d
}
