package lighting

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/daytime"
)

func TestTheSkyNeverJumps(t *testing.T) {
	last := Outdoors(0)
	for minute := range 24*60 + 1 {
		now := Outdoors(daytime.Hour(minute) / 60)
		for c, value := range now.channels() {
			if math.Abs(value-last.channels()[c]) > 3 {
				t.Fatalf("in minute %d the light goes from %06x to %06x", minute, last, now)
			}
		}
		last = now
	}
	if last != Outdoors(0) || Outdoors(daytime.Morning) != Day || Day.Kindled(0) != 0 || last.Kindled(math.MaxUint32) != 1 {
		t.Error("mornings must be plain day, and every lamp must be lit at midnight")
	}
}

// This fails if light swims over the ground as the view scrolls.
func TestAPlaceIsLitAlikeFromEveryViewAndScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := rapid.Custom(func(t *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(-20, 20).Draw(t, "x"), rapid.IntRange(-20, 20).Draw(t, "y"))
		})
		var lamps []Lamp
		for _, at := range rapid.SliceOfNDistinct(point, 0, 5, rapid.ID).Draw(t, "lamps") {
			lamps = append(lamps, Lamp{at, rapid.IntRange(0, 40).Draw(t, "radius"), art.Colour{255, uint8(at.X), 90}, 1})
		}
		var whole, part Field
		whole.Fill(image.Rect(-30, -30, 50, 50), moon, slices.Clone(lamps))
		view, scale := image.Rect(0, 0, 13, 9).Add(point.Draw(t, "view")), rapid.IntRange(1, 4).Draw(t, "scale")
		part.Fill(view, moon, lamps)

		skipped := rapid.IntRange(0, scale-1).Draw(t, "skipped")
		picture := image.NewRGBA(image.Rect(0, 0, view.Dx()*scale-skipped, view.Dy()*scale-skipped))
		copy(picture.Pix, bytes.Repeat([]byte{200, 120, 40, 0xff}, len(picture.Pix)/4))
		part.Shade(picture, view.Min.Mul(scale).Add(image.Pt(skipped, skipped)), scale)
		for i := range len(picture.Pix) / 4 {
			x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
			want := whole.At(view.Min.Add(image.Pt(x+skipped, y+skipped).Div(scale))).Apply(0xff2878c8)
			if got := picture.Pix[4*i:]; got[0] != uint8(want) || got[1] != uint8(want>>8) || got[2] != uint8(want>>16) {
				t.Fatalf("(%d, %d) is %v, want %08x", x, y, got[:4], want)
			}
		}
	})
}

func TestTheNearestLampsAreKept(t *testing.T) {
	lamps := make([]Lamp, 400)
	for i := range lamps {
		lamps[i] = Lamp{At: image.Pt(i%100, 0), Radius: 48, Colour: art.Colour{255, 255, 255}, Strength: 1}
	}
	lamps[0].At = image.Pt(-150, 0)
	var f Field
	f.Fill(image.Rect(-214, -121, 214, 121), Cave, lamps)
	if dark := f.At(image.Pt(-200, 100)); f.At(image.Pt(-150, 0)) != dark || f.At(image.Point{}).R <= Plain().R {
		t.Errorf("the furthest lamp gives %v, and the nearest %v", f.At(image.Pt(-150, 0)), f.At(image.Point{}))
	}
}
