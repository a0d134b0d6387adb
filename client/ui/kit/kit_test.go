package kit

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func newTestScreen(t *testing.T) *Screen {
	t.Helper()
	s, err := NewScreen()
	if err != nil {
		t.Fatal(err)
	}
	begin(s, Input{})
	return s
}

func begin(s *Screen, in Input) { s.Begin(in, image.Pt(1280, 720), 1) }

func strike(keys ...ebiten.Key) Input { return Input{Struck: keys, Held: keys} }

func TestScaleLeavesRoomForTheSmallestLayout(t *testing.T) {
	for _, c := range []struct {
		size         image.Point
		device, want float64
	}{
		{image.Pt(640, 480), 1, 1},
		{image.Pt(1280, 720), 1, 1},
		{image.Pt(1920, 1080), 1, 1.5},
		{image.Pt(2560, 1440), 2, 2},
		{image.Pt(960, 720), 2, 1.5},
	} {
		if got := scaleFor(c.size, c.device, 1); got != c.want {
			t.Errorf("scaleFor(%v, %v) = %v, want %v", c.size, c.device, got, c.want)
		}
	}
}

func TestFieldEditsByCharacterAndKeepsKeysFromTheGame(t *testing.T) {
	s, f := newTestScreen(t), &Field{Limit: 6}
	frame := func(in Input) Edit {
		begin(s, in)
		return s.Panel("p", Rect(0, 0, 200, 30)).Field(Rect(0, 0, 200, 30), f)
	}
	frame(Input{Chars: []rune("n")})
	s.Focus(f)
	frame(Input{Chars: []rune("Zoë Жук")})
	frame(strike(ebiten.KeyArrowLeft))
	if s.Held(ebiten.KeyArrowLeft) || s.Struck(ebiten.KeyArrowLeft) {
		t.Error("a key reached the game while typing")
	}
	frame(strike(ebiten.KeyBackspace))
	frame(Input{Chars: []rune("Ω")})
	if f.Text() != "Zoë Ωу" {
		t.Errorf("text is %q", f.Text())
	}
	frame(Input{Held: []ebiten.Key{ebiten.KeyBackspace}, Now: time.Second})
	if f.Text() != "Zoë у" {
		t.Errorf("after holding Backspace, text is %q", f.Text())
	}
	if edit := frame(strike(ebiten.KeyEnter)); edit != Entered || s.Struck(ebiten.KeyEnter) {
		t.Errorf("Enter gave %v, or also reached the game", edit)
	}
	if frame(strike(ebiten.KeyD)); !s.Held(ebiten.KeyD) {
		t.Error("the game did not get the keyboard back")
	}
}

func TestAFieldThatGoesGivesUpTheKeyboard(t *testing.T) {
	s := newTestScreen(t)
	s.Focus(new(Field))
	begin(s, Input{})
	if begin(s, Input{}); s.Typing() {
		t.Error("still typing into a box that is not shown")
	}
}

func TestOnlyTheTopPanelTakesAClick(t *testing.T) {
	s, place := newTestScreen(t), Rect(10, 10, 100, 100)
	var under, over bool
	for _, in := range []Input{{}, {Cursor: image.Pt(20, 20), Click: true, Down: true}} {
		begin(s, in)
		under = s.Panel("under", place).Button(Rect(0, 0, 50, 50), "a")
		over = s.Panel("over", place).Button(Rect(0, 0, 50, 50), "b")
		s.Label("label", place)
	}
	if under || !over {
		t.Errorf("under: %v, over: %v", under, over)
	}
}

func TestSliderFollowsADragOutsideIt(t *testing.T) {
	s := newTestScreen(t)
	slide := func(in Input) (float64, bool) {
		begin(s, in)
		return s.Panel("p", Rect(0, 0, 114, 20)).Slider(Rect(0, 0, 114, 20), 0.2)
	}
	slide(Input{})
	if share, dragged := slide(Input{Cursor: image.Pt(57, 10), Click: true, Down: true}); share != 0.5 || !dragged {
		t.Errorf("a click in the middle gave %v, %v", share, dragged)
	}
	if share, _ := slide(Input{Cursor: image.Pt(900, 300), Down: true}); share != 1 {
		t.Errorf("a drag past the end gave %v", share)
	}
	if share, dragged := slide(Input{Cursor: image.Pt(57, 10)}); share != 0.2 || dragged {
		t.Errorf("letting go gave %v, %v", share, dragged)
	}
}

func TestWrapFitsAndLosesNothing(t *testing.T) {
	s := newTestScreen(t)
	const text = "Γειά σου κόσμε, привет мир and averyveryveryveryverylongword too"
	lines := s.Wrap(text, Body, 100)
	if i := slices.IndexFunc(lines, func(l string) bool { return s.Width(l, Body) > 100 }); i >= 0 {
		t.Errorf("%q is too long", lines[i])
	}
	if got := strings.Join(lines, ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
		t.Errorf("lines are %q", lines)
	}
	if !strings.HasPrefix(text, lines[0]+" ") {
		t.Errorf("the first line, %q, does not end at a space", lines[0])
	}
}

func TestOnlyWhatChangedIsPaintedAgain(t *testing.T) {
	card, knob, moved := mark{area: Rect(0, 0, 500, 500)}, mark{area: Rect(20, 20, 10, 10)}, mark{area: Rect(40, 20, 10, 10)}
	footer := mark{area: Rect(0, 400, 500, 20)}
	before := []mark{card, knob, footer}
	for name, c := range map[string]struct {
		after []mark
		want  image.Rectangle
	}{
		"nothing":   {before, image.Rectangle{}},
		"a move":    {[]mark{card, moved, footer}, knob.reach().Union(moved.reach())},
		"a removal": {[]mark{card, footer}, knob.reach()},
		"a swap":    {[]mark{card, footer, knob}, knob.reach().Union(footer.reach())},
	} {
		if got := changed(before, c.after); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
