package scene

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/blob"

	"github.com/farfield-engine/farfield/world/ref"
)

// newScene returns a scene, and a way to make avatars with different keys.
func newScene(t *testing.T) (*Scene, func(n int) *Figure) {
	t.Helper()
	s, err := New(demo.Content().FS, nil)
	if err != nil {
		t.Fatal(err)
	}
	head, err := s.Library().Bake(appearance.Outfit{Layers: []appearance.Layer{{Type: appearance.TypeSkin, Asset: "skin"}}}, appearance.Head, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.avatars.advance()
	return s, func(n int) *Figure {
		return &Figure{Ref: ref.Num(n), Body: &Body{Key: blob.Hash{byte(n)}, Bakes: [appearance.Slots][]byte{head}, Params: appearance.DefaultParams()}}
	}
}

func TestACrowdIsComposedOverSeveralTurnsAndNobodyFlashes(t *testing.T) {
	s, person := newScene(t)
	c, changing := s.avatars, person(0)
	before := c.of(changing)
	for n := 1; n < 2*composesPerTurn; n++ {
		if ready := c.of(person(n)) != nil; ready != (n < composesPerTurn) {
			t.Fatalf("avatar %d: ready is %v", n, ready)
		}
	}
	if changing.Body = person(99).Body; before == nil || c.of(changing) != before {
		t.Error("an avatar lost its old look before its new one was ready")
	}
	c.advance()
	after := c.of(changing)
	if after == nil || after == before {
		t.Error("the new look never came")
	}
	changing.Body = &Body{Key: blob.Hash{100}, Bakes: [appearance.Slots][]byte{{1, 2, 3}}}
	if c.of(changing) != after {
		t.Error("a broken bake replaced a good look")
	}
}

func TestTheCacheIsBoundedAndEmptiesItself(t *testing.T) {
	s, person := newScene(t)
	c := s.avatars
	c.of(person(0))
	c.maxBytes = 20 * c.bytes
	for n := range 100 {
		if c.advance(); c.of(person(0)) == nil || c.of(person(n)) == nil || c.bytes > c.maxBytes {
			t.Fatalf("avatar %d is missing, or %d bytes are too many", n, c.bytes)
		}
	}
	for range 2 * unusedTurns {
		c.advance()
	}
	if c.bytes != 0 || len(c.composed) != 0 || len(c.shown) != 0 {
		t.Errorf("%d bytes, %d avatars and %d figures remain", c.bytes, len(c.composed), len(c.shown))
	}
}

func TestAttachmentsGoInFrontOrBehind(t *testing.T) {
	s, person := newScene(t)
	for _, c := range []struct {
		sprite, point  string
		facing         gmath.Vec
		behind, pieces int
	}{
		{"backpack", "back", gmath.Vec{Y: 1}, 1, 2},
		{"backpack", "back", gmath.Vec{Y: -1}, 0, 2},
		{"lantern", "right-hand", gmath.Vec{X: 1}, 0, 2},
		{"lantern", "right-hand", gmath.Vec{X: -1}, 1, 2},
		{"skates", "left-foot", gmath.Vec{X: 1}, 1, 3},
		{"bag", "chest", gmath.Vec{}, 0, 2},
		{"compass", "hud-top", gmath.Vec{}, 0, 1},
	} {
		f := person(1)
		f.Facing, f.Attached = c.facing, []Attachment{{Sprite: c.sprite, Point: c.point}}
		if got := s.assemble(f, s.avatars.of(f), 0); got.behind != c.behind || len(got.pieces) != c.pieces {
			t.Errorf("%+v: got %d pieces, %d of them behind", c, len(got.pieces), got.behind)
		}
	}
}

func TestASitterIsOverTheSeat(t *testing.T) {
	sitter, seat := &Figure{Ref: 1, Sitting: true, Velocity: gmath.Vec{X: 3}}, &Figure{Ref: 2}
	if byDepth(sitter, seat) <= 0 || sitter.frame(9, 0) != appearance.FrameOf(appearance.East, appearance.Sit, 0) {
		t.Error("a rider must sit, face the way ahead and be drawn last")
	}
}

func TestRasterScalesClipsAndBlends(t *testing.T) {
	red, grey := color.RGBA{200, 0, 0, 0xff}, color.RGBA{100, 100, 100, 0xff}
	sheet := image.NewRGBA(image.Rect(0, 0, 2, 1))
	sheet.SetRGBA(0, 0, red)
	sheet.SetRGBA(1, 0, color.RGBA{A: 0x80})
	for e, want := range map[effect][2]color.RGBA{
		whole: {red, {50, 50, 50, 0xff}}, solid: {red, grey}, ghostly: {{134, 65, 65, 0xff}, grey}, shaded: {{65, 65, 65, 0xff}, {82, 82, 82, 0xff}},
	} {
		screen := &image.RGBA{Pix: slices.Repeat([]byte{100, 100, 100, 0xff}, 8), Stride: 16, Rect: image.Rect(0, 0, 4, 2)}
		raster{screen, sheet, 3, false}.draw(nil, sheet.Rect, gmath.Vec{X: -1, Y: -2}, e, lighting.Plain())
		if got := [2]color.RGBA{screen.RGBAAt(1, 0), screen.RGBAAt(2, 0)}; got != want || screen.RGBAAt(0, 1) != grey {
			t.Errorf("effect %d: got %v, want %v", e, got, want)
		}
	}
}
