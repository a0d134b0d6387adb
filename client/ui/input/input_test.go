package input

import (
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"
	"pgregory.net/rapid"
)

func TestNoButtonEverHasTwoActions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := Usual()
		for range rapid.IntRange(0, 12).Draw(t, "changes") {
			a, slot := Action(rapid.IntRange(0, int(Rebindable)-1).Draw(t, "action")), rapid.IntRange(0, PadSlot).Draw(t, "slot")
			button := Key(ebiten.Key(rapid.IntRange(0, 25).Draw(t, "key")))
			if slot == PadSlot {
				button = Button(rapid.IntRange(int(PadA), int(PadRight)).Draw(t, "button"))
			}
			if b.Bind(a, slot, button); b[a][slot] != button {
				t.Fatalf("%v is not bound to %v", a, button)
			}
		}
		seen := map[Button]bool{}
		for a, binding := range b {
			for slot, button := range binding {
				if button != None && (seen[button] || button.Device() != SlotDevice(slot)) {
					t.Fatalf("%v has %v in slot %d", Action(a), button, slot)
				}
				seen[button] = true
			}
		}
	})
}

func TestATakenButtonIsExchanged(t *testing.T) {
	b := Usual()
	if other, exchanged := b.Bind(Use, 0, Key(ebiten.KeyI)); !exchanged || other != Inventory || b[Inventory][0] != Key(ebiten.KeyE) {
		t.Errorf("got %v, %v, and the inventory is on %v", other, exchanged, b[Inventory])
	}
}

func TestEveryButtonsNameReadsBack(t *testing.T) {
	for b := range Key(ebiten.KeyMax) + 1 {
		if got, err := ParseButton(strings.ToUpper(b.String())); b.String() != "" && (got != b || err != nil) {
			t.Errorf("%q reads as %v, %v", b, got, err)
		}
	}
}

func TestAStickWalksInAFewSpeeds(t *testing.T) {
	for push, want := range map[float64]float64{0: 0, 0.2: 0, 0.3: 0.25, 0.6: 0.5, 0.8: 0.75, 0.95: 1, 1.4: 1} {
		if got := Tilt(gmath.Vec{X: push, Y: 0.02 * push}); math.Abs(got.X-want) > 1e-9 || got.Y != 0 {
			t.Errorf("a push of %v gives %v, want %v due east", push, got, want)
		}
	}
}

func TestUnpluggingAGamepadLetsGoOfEverything(t *testing.T) {
	var c Controls
	c.Update(0, nil, nil, Devices{Buttons: []Button{PadRT}, Stick: gmath.Vec{X: 1}})
	if !c.Struck(PadRT) || !c.Held(stickRight) || c.Device != Gamepad {
		t.Error("a gamepad that has just been plugged in is not noticed")
	}
	if c.Update(repeatDelay, nil, nil, Devices{}); c.Held(PadRT) || c.Repeated(stickRight) {
		t.Error("its buttons stay down")
	}
}
