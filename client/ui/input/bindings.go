package input

import "slices"

// Binding is the buttons of one action: two for the keyboard and mouse, and one for
// a gamepad. Any may be [None].
type Binding [3]Button

// PadSlot is the index of a gamepad's button in a [Binding].
const PadSlot = 2

// SlotDevice returns the device whose buttons fit a slot of a [Binding].
func SlotDevice(slot int) Device {
	if slot == PadSlot {
		return Gamepad
	}
	return Keyboard
}

// Lacks reports whether b has no button on a device.
func (b Binding) Lacks(d Device) bool {
	return !slices.ContainsFunc(b[:], func(button Button) bool { return button != None && button.Device() == d })
}

// Bindings has the buttons of each action of play. No button is in it twice.
type Bindings [Rebindable]Binding

// Usual returns the bindings of a player who has changed none.
func Usual() (b Bindings) {
	for a := range Rebindable {
		b[a] = describe(a).usual
	}
	return b
}

// Of returns the buttons of any action.
func (b *Bindings) Of(a Action) Binding {
	if a.InMenus() {
		return describe(a).usual
	}
	return b[a]
}

// CanPause reports whether a device has a button for the pause menu. It must, since
// that menu is the way to the settings and out of a world.
func (b *Bindings) CanPause(d Device) bool { return !b[Pause].Lacks(d) }

// Bind puts a button in a slot. If another action had that button, Bind returns it,
// having given it the slot's old button in exchange.
func (b *Bindings) Bind(a Action, slot int, button Button) (other Action, exchanged bool) {
	for rival := range Rebindable {
		if at := slices.Index(b[rival][:], button); at >= 0 && button != None {
			b[rival][at], other, exchanged = b[a][slot], rival, rival != a
		}
	}
	b[a][slot] = button
	return other, exchanged
}
