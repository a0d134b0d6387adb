package kit

import (
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/ui/input"
)

const (
	repeatDelay = 400 * time.Millisecond
	repeatEvery = 35 * time.Millisecond
	blink       = 530 * time.Millisecond
)

// Field is the content of a one-line text box.
type Field struct {
	// Prompt shows while the box is empty.
	Prompt string
	// Limit is the most characters that it takes.
	Limit int

	runes []rune
	// caret and first, the first character on show, index runes.
	caret, first     int
	edited, repeatAt time.Duration
	// suggested text is selected, so that typing replaces it.
	suggested bool
	// window is the panel that it last showed in.
	window *Panel
	// pasting is set while the clipboard is being read.
	pasting chan string
}

// Text returns what has been typed.
func (f *Field) Text() string { return string(f.runes) }

// SetText replaces what has been typed.
func (f *Field) SetText(text string) {
	f.runes = []rune(text)
	f.caret, f.first, f.suggested = len(f.runes), 0, false
}

// Suggest fills the box with text that the first thing typed will replace.
func (f *Field) Suggest(text string) {
	f.SetText(text)
	f.suggested = true
}

// Edit is how the player left a text box in one frame.
type Edit int

const (
	// Untouched includes typing that is not finished.
	Untouched Edit = iota
	// Entered means Enter. The box has given up the keyboard.
	Entered
	// Escaped means Escape, or a click elsewhere. So has this one.
	Escaped
	// Tabbed means Tab. The box keeps the keyboard.
	Tabbed
)

// Focus gives a text box the keyboard from the next frame, for as long as it shows.
func (s *Screen) Focus(f *Field) { s.focus = f }

// Field shows a text box.
func (p *Panel) Field(r image.Rectangle, f *Field) Edit {
	s, edit := p.Screen, Untouched
	f.window = p
	// Keys that bring the focus here can type at once. A gamepad asks for its keyboard.
	if p.Focusable(r) && s.Steering() && s.nav.arrived && s.Controls.Device == input.Keyboard {
		s.focus, f.edited = f, s.Input.Now
	}
	if s.typing == f {
		p.focus = r
		f.paste(s)
		edit = f.apply(s.Input)
		if s.Input.Click && !p.Pointed(p.Area()) {
			edit = Escaped
		}
		if s.focus == nil && edit != Entered && edit != Escaped {
			s.focus = f
		}
	}
	inner := image.Rect(r.Min.X+Gap, r.Min.Y, r.Max.X-Gap, r.Max.Y)
	widthTo := func(i int) int { return s.Width(string(f.runes[f.first:i]), Body) }
	if p.Clicked(r) {
		s.focus, f.caret, f.edited = f, f.first, s.Input.Now
		f.suggested = f.suggested && s.Steering()
		for f.caret < len(f.runes) && (s.Steering() || inner.Min.X+widthTo(f.caret+1)-3 < p.Pointer().X) {
			f.caret++
		}
	}
	for f.first = min(f.first, max(f.caret-1, 0)); f.first < f.caret && widthTo(f.caret) > inner.Dx(); {
		f.first++
	}

	p.Round(r, 5, Well)
	if len(f.runes) == 0 {
		p.Text(inner, f.Prompt, Body, Muted.Fade(0.7))
	}
	last := len(f.runes)
	for last > f.caret && widthTo(last) > inner.Dx() {
		last--
	}
	if f.suggested && s.focus == f {
		p.Fill(Rect(inner.Min.X, r.Min.Y+5, widthTo(last), r.Dy()-10), Hover)
	}
	p.Text(inner, string(f.runes[f.first:last]), Body, Ink)
	if s.focus != f {
		p.Outline(r, 5, Edge)
		return edit
	}
	p.Outline(r, 5, Gold)
	if (s.Input.Now-f.edited)/blink%2 == 0 {
		p.Fill(Rect(inner.Min.X+widthTo(f.caret), r.Min.Y+5, 1, r.Dy()-10), Ink)
	}
	return edit
}

// paste reads the clipboard off the drawing goroutine, since another program answers.
func (f *Field) paste(s *Screen) {
	in := s.Input
	asked := anyOf(in.Struck, ebiten.KeyV) && commanding(in) || anyOf(in.Struck, ebiten.KeyInsert) && anyOf(in.Held, ebiten.KeyShift)
	if read := s.Clipboard; asked && read != nil {
		text := make(chan string, 1)
		f.pasting = text
		go func() { text <- read() }()
	}
	select {
	case text := <-f.pasting:
		line, _, _ := strings.Cut(strings.TrimLeft(text, "\ufeff \t\r\n"), "\n")
		f.insert([]rune(strings.TrimSpace(line[:min(len(line), 4*f.Limit)])), in.Now)
	default:
	}
}

// commanding reports whether keys are shortcuts. On Windows, AltGr is Ctrl and Alt.
func commanding(in Input) bool {
	return anyOf(in.Held, ebiten.KeyControl, ebiten.KeyMeta) && !anyOf(in.Held, ebiten.KeyAlt)
}

func (f *Field) insert(text []rune, now time.Duration) {
	for _, r := range text {
		if f.suggested {
			f.SetText("")
		}
		if len(f.runes) < f.Limit && !unicode.IsControl(r) {
			f.runes = slices.Insert(f.runes, f.caret, r)
			f.caret, f.edited = f.caret+1, now
		}
	}
}

func (f *Field) apply(in Input) Edit {
	if !commanding(in) {
		f.insert(in.Chars, in.Now)
	} else if anyOf(in.Struck, ebiten.KeyA) {
		f.Suggest(f.Text())
	}
	keys := in.Struck
	if len(keys) > 0 {
		f.repeatAt, f.edited = in.Now+repeatDelay, in.Now
	} else if len(in.Held) > 0 && in.Now >= f.repeatAt {
		keys, f.repeatAt, f.edited = in.Held, in.Now+repeatEvery, in.Now
	}
	for _, key := range keys {
		f.press(key)
	}
	switch {
	case anyOf(in.Struck, ebiten.KeyEnter, ebiten.KeyNumpadEnter):
		return Entered
	case anyOf(in.Struck, ebiten.KeyEscape):
		return Escaped
	case anyOf(in.Struck, ebiten.KeyTab):
		return Tabbed
	}
	return Untouched
}

func (f *Field) press(key ebiten.Key) {
	if f.suggested && (key == ebiten.KeyBackspace || key == ebiten.KeyDelete) {
		f.SetText("")
	}
	before, after := max(f.caret-1, 0), min(f.caret+1, len(f.runes))
	switch key {
	case ebiten.KeyBackspace:
		f.runes, f.caret = slices.Delete(f.runes, before, f.caret), before
	case ebiten.KeyDelete:
		f.runes = slices.Delete(f.runes, f.caret, after)
	case ebiten.KeyArrowLeft:
		f.caret = before
	case ebiten.KeyArrowRight:
		f.caret = after
	case ebiten.KeyHome:
		f.caret = 0
	case ebiten.KeyEnd:
		f.caret = len(f.runes)
	default:
		return
	}
	f.first, f.suggested = min(f.first, f.caret), false
}
