package kit

import (
	"image"
	"slices"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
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
}

// Text returns what has been typed.
func (f *Field) Text() string { return string(f.runes) }

// SetText replaces what has been typed.
func (f *Field) SetText(text string) {
	f.runes = []rune(text)
	f.caret, f.first = len(f.runes), 0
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
	if s.typing == f {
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
		for f.caret < len(f.runes) && inner.Min.X+widthTo(f.caret+1)-3 < p.Pointer().X {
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

func (f *Field) apply(in Input) Edit {
	for _, r := range in.Chars {
		if len(f.runes) < f.Limit && !unicode.IsControl(r) {
			f.runes = slices.Insert(f.runes, f.caret, r)
			f.caret, f.edited = f.caret+1, in.Now
		}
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
	}
	f.first = min(f.first, f.caret)
}
