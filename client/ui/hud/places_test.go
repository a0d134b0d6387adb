package hud

import (
	"image"
	"slices"
	"testing"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

func TestHudsKeepClearOfEachOtherTheAvatarAndTheChat(t *testing.T) {
	free := image.Rect(8, 8, 1272, 680)
	var taken Places
	for _, point := range slices.Repeat(appearance.HUDPoints(), 2) {
		before := slices.Clone(taken)
		r, ok := taken.add(free, point, image.Pt(120, 70))
		if !ok || !r.In(free) || slices.ContainsFunc(before, r.Overlaps) || r.Overlaps(kit.Centred(free, 100, 100)) {
			t.Fatalf("%s is at %v (%v), among %v", point, r, ok, before)
		}
	}
	if chat := taken.Avoid(kit.CutLeft(new(free), 420)); chat.Dy() < 300 || slices.ContainsFunc(taken, chat.Overlaps) {
		t.Errorf("the chat has %v", chat)
	}
	if r, ok := taken.add(free, "hud-top-left", image.Pt(120, 500)); ok {
		t.Errorf("one that has no room went to %v", r)
	}
}
