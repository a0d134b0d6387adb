package kit

import (
	"image"
	"testing"
)

func TestEveryColourSurvivesThePicker(t *testing.T) {
	for rgb := uint32(0); rgb <= 0xffffff; rgb += 0x0fff {
		if got := toHSV(rgb).rgb(); got != rgb {
			t.Fatalf("%06x came back as %06x", rgb, got)
		}
	}
}

func TestPickerKeepsItsHueThroughBlack(t *testing.T) {
	s, place, rgb := newTestScreen(t), Rect(0, 0, 200, PickerHeight), uint32(0x00ff00)
	var state Picker
	pick := func(in Input) {
		begin(s, in)
		rgb, _ = s.Panel("p", place).Picker(place, &state, rgb, nil)
	}
	pick(Input{})
	if pick(Input{Cursor: image.Pt(57, PickerHeight-5), Click: true, Down: true}); rgb != 0 {
		t.Fatalf("no light gave %06x", rgb)
	}
	if pick(Input{Cursor: image.Pt(500, 0), Down: true}); rgb != 0x00ff00 {
		t.Errorf("full light gave %06x", rgb)
	}
}
