package kit

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/ui/input"
)

func pad(buttons ...input.Button) Input { return Input{Buttons: buttons} }

func tilt(x, y float64) Input { return Input{Stick: gmath.Vec{X: x, Y: y}} }

// drive shows an interface for each input, with a frame of rest before and after.
func drive(s *Screen, show func(), inputs ...Input) {
	frame := func(in Input) {
		in.Now = s.Input.Now + 10*time.Millisecond
		begin(s, in)
		show()
		s.End()
	}
	frame(Input{})
	for _, in := range inputs {
		frame(in)
		frame(Input{})
	}
}

func TestKeysAndGamepadsReachEveryRowOfAList(t *testing.T) {
	for name, device := range map[string]struct{ down, accept Input }{
		"keys":  {strike(ebiten.KeyArrowDown), strike(ebiten.KeyEnter)},
		"cross": {pad(input.PadDown), pad(input.PadA)},
		"stick": {tilt(0.2, 0.9), pad(input.PadA)},
	} {
		s, first := newTestScreen(t), 0
		var clicked []string
		show := func() {
			p, area := s.Window("w", Rect(100, 100, 200, 140))
			footer := CutBottom(&area, Control)
			var last int
			first, last = p.Scroll(&area, first, 6, 30)
			for i := first; i < last; i++ {
				if p.Button(CutTop(&area, 30), "row") {
					clicked = append(clicked, fmt.Sprint(i))
				}
			}
			if p.Button(footer, "done") {
				clicked = append(clicked, "done")
			}
		}
		drive(s, show, slices.Repeat([]Input{device.accept, device.down}, 7)...)
		if got := fmt.Sprint(clicked); got != "[0 1 2 3 4 5 done]" {
			t.Errorf("%s clicked %s", name, got)
		}
	}
}

func TestTheFocusCrossesWindowsAndWorksSliders(t *testing.T) {
	s, amount := newTestScreen(t), 1
	show := func() {
		p, area := s.Window("right", Rect(400, 0, 200, 100))
		amount = p.Amount(CutTop(&area, Control), amount, 1, 3)
		p, area = s.Window("left", Rect(0, 0, 200, 100))
		p.Button(CutTop(&area, Control), "a")
	}
	if drive(s, show, pad(input.PadRight), pad(input.PadRight)); amount != 2 {
		t.Errorf("the amount is %d, want one step from 1", amount)
	}
}

func TestWindowsTakeOnlyTheButtonsThatTheyNeed(t *testing.T) {
	for _, c := range []struct {
		in                   Input
		action               input.Action
		inPlay, window, menu bool
	}{
		{strike(ebiten.KeyD), input.WalkRight, true, true, false},
		{strike(ebiten.KeyArrowRight), input.WalkRight, true, false, false},
		{strike(ebiten.KeyEscape), input.Pause, true, false, false},
		{strike(ebiten.KeyTab), input.Players, true, true, false},
		{strike(ebiten.KeyF2), input.Screenshot, true, true, true},
		{pad(input.PadA), input.Use, true, false, false},
		{pad(input.PadY), input.Inventory, true, true, false},
		{pad(input.PadStart), input.Pause, true, true, true},
	} {
		s := newTestScreen(t)
		pressed := func(open func(string, image.Rectangle) (*Panel, image.Rectangle)) (seen bool) {
			drive(s, func() {
				open("w", Rect(0, 0, 100, 100))
				seen = seen || s.Pressed(c.action)
			}, c.in)
			return seen
		}
		if a, b, m := pressed(s.Card), pressed(s.Window), pressed(s.Menu); a != c.inPlay || b != c.window || m != c.menu {
			t.Errorf("%v: in play %v, in a window %v, in a menu %v", c.action, a, b, m)
		}
	}
}

func TestAMenuShutsOutTheMouse(t *testing.T) {
	s := newTestScreen(t)
	drive(s, func() {
		if s.Panel("under", Rect(0, 0, 50, 50)).Button(Rect(0, 0, 50, 50), "a") {
			t.Error("clicked a button behind a menu")
		}
		s.Menu("menu", Rect(200, 200, 50, 50))
	}, Input{Cursor: image.Pt(9, 9), Click: true, Down: true})
}

func TestAGamepadTypesAndLeavesATextBox(t *testing.T) {
	s, f := newTestScreen(t), &Field{Limit: 9}
	var edits []Edit
	show := func() {
		p, area := s.Menu("m", Rect(0, 0, 200, 100))
		if edit := p.Field(CutTop(&area, Control), f); edit != Untouched {
			edits = append(edits, edit)
		}
		if p.Dismissed() {
			t.Error("leaving the keyboard also left the menu")
		}
	}
	a := pad(input.PadA)
	drive(s, show, a, pad(input.PadDown), pad(input.PadLB), a, pad(input.PadLB), a, a, pad(input.PadX),
		pad(input.PadRB), pad(input.PadRB), pad(input.PadRB), a, pad(input.PadStart), a, pad(input.PadB))
	if f.Text() != "Aaл" || !slices.Equal(edits, []Edit{Entered, Escaped}) || s.Typing() {
		t.Errorf("typed %q, left by %v, still typing: %v", f.Text(), edits, s.Typing())
	}
	for _, page := range keyPages {
		if len(page) != keyColumns*keyRows || slices.ContainsFunc(page, unicode.IsSpace) {
			t.Errorf("the page %q does not fill the keyboard", string(page))
		}
	}
}

func TestTabGoesFromBoxToBoxAndTypingReplacesASuggestion(t *testing.T) {
	s, name, seed := newTestScreen(t), &Field{Limit: 9}, &Field{Limit: 9}
	name.Suggest("World")
	drive(s, func() {
		p, area := s.Menu("m", Rect(0, 0, 200, 100))
		p.Field(CutTop(&area, Control), name)
		p.Field(CutTop(&area, Control), seed)
	}, strike(ebiten.KeyTab), Input{Chars: []rune("7")}, strike(ebiten.KeyArrowUp), Input{Chars: []rune("Vale")})
	if name.Text() != "Vale" || seed.Text() != "7" {
		t.Errorf("the boxes hold %q and %q", name.Text(), seed.Text())
	}
}

func TestHintsFollowTheBindingsAndTheDevice(t *testing.T) {
	s := newTestScreen(t)
	s.Controls.Bindings.Bind(input.Use, 0, input.Key(ebiten.KeySpace))
	for _, c := range []struct {
		in   Input
		want string
	}{{Input{}, "Space"}, {tilt(1, 0), "A"}, {Input{}, "A"}, {strike(ebiten.KeyW), "Space"}} {
		if begin(s, c.in); s.HintFor(input.Use, "").Key != c.want {
			t.Errorf("after %+v the hint is %q, want %q", c.in, s.HintFor(input.Use, "").Key, c.want)
		}
	}
}

func TestPastingTakesTheFirstLineThatFits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, f := newTestScreen(t), &Field{Limit: 12}
		s.Clipboard = func() string { return "\r\n  example.org:7777\r\nmore" }
		paste := Input{Struck: []ebiten.Key{ebiten.KeyV}, Held: []ebiten.Key{ebiten.KeyControl}, Chars: []rune("v")}
		drive(s, func() {
			p, area := s.Menu("m", Rect(0, 0, 200, 100))
			p.Field(CutTop(&area, Control), f)
			synctest.Wait()
		}, Input{}, paste)
		if f.Text() != "example.org:" {
			t.Errorf("the box holds %q", f.Text())
		}
	})
}

func TestADoubleClickDoesNotAnswerTheQuestionThatItRaises(t *testing.T) {
	s := newTestScreen(t)
	click := func(now time.Duration) string {
		begin(s, Input{Now: now, Cursor: image.Pt(800, 390), Click: true, Down: true})
		return s.Message("m", "Delete it?", "Really?", "Keep it", "Delete")
	}
	if click(0); click(doubleClick/2) != "" || click(doubleClick) != "Delete" {
		t.Error("only a later click should count")
	}
}

func TestButtonsReachCardsOnlyWhenAsked(t *testing.T) {
	s, clicks := newTestScreen(t), 0
	show := func() {
		if p, area := s.Card("c", Rect(50, 50, 100, 50)); p.Button(area, "a") {
			clicks++
		}
	}
	drive(s, show, pad(input.PadA))
	s.Reach()
	if drive(s, show, pad(input.PadA), pad(input.PadB), pad(input.PadA)); clicks != 1 {
		t.Errorf("%d clicks, want only the one before Back", clicks)
	}
}

func TestAKeyCountsWhileTheMouseMoves(t *testing.T) {
	s, clicked, nudged := newTestScreen(t), false, strike(ebiten.KeyEnter)
	nudged.Cursor = image.Pt(900, 9)
	drive(s, func() {
		p, area := s.Menu("m", Rect(0, 0, 100, 50))
		clicked = p.Button(area, "a") || clicked
	}, Input{}, Input{Cursor: image.Pt(800, 9)}, nudged)
	if !clicked {
		t.Error("Enter did nothing")
	}
}
