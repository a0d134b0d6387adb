package kit

import (
	"image"
	"math"
)

// Button shows a button, and reports whether it was clicked.
func (p *Panel) Button(r image.Rectangle, label string) bool { return p.Toggle(r, label, false) }

// Toggle is a button that is lit while on.
func (p *Panel) Toggle(r image.Rectangle, label string, on bool) bool {
	font := Strong
	if r.Dy() == BigControl {
		font = Heading
	}
	p.face(r, label, font, on)
	return p.Clicked(r)
}

// face paints a button, lit from above.
func (p *Panel) face(r image.Rectangle, label string, f Font, on bool) {
	ground, ink := Raised, Ink
	if on {
		ground, ink = Gold, Night
	} else if p.Pointed(r) {
		ground = Hover
	}
	p.Round(r, 4, ground.Mix(Night, 0.55))
	CutBottom(&r, 2)
	p.Round(r, 4, ground)
	p.Fill(Rect(r.Min.X+4, r.Min.Y, r.Dx()-8, 1), ground.Mix(Ink, 0.3))
	p.TextCentre(r.Inset(2), label, f, ink)
}

const (
	knob = 7
	// slideSteps is how many presses take a slider from end to end.
	slideSteps = 20
)

// slide lets the mouse or buttons move a slider.
func (p *Panel) slide(r image.Rectangle, share float64, steps int) (float64, bool) {
	focused, by := p.addStop(stop{area: r, slides: true}), p.Screen.nav.slide
	moved := p.Dragged(r)
	if moved {
		share = float64(p.Pointer().X-r.Min.X-knob) / float64(max(r.Dx()-2*knob, 1))
	} else if moved = focused && by != 0; moved {
		share = (math.Round(share*float64(steps)) + float64(by)) / float64(steps)
		p.Screen.Cue(Moved)
	}
	return min(max(share, 0), 1), moved
}

// Slider shows a share from 0 to 1. It returns the share that the player is
// moving it to, and whether they are.
func (p *Panel) Slider(r image.Rectangle, share float64) (float64, bool) {
	return p.slider(r, share, slideSteps)
}

// Amount is a slider for a whole number from least to most.
func (p *Panel) Amount(r image.Rectangle, value, least, most int) int {
	steps := max(most-least, 1)
	share, _ := p.slider(r, float64(value-least)/float64(steps), steps)
	return min(least+int(math.Round(share*float64(steps))), most)
}

func (p *Panel) slider(r image.Rectangle, share float64, steps int) (float64, bool) {
	share, moved := p.slide(r, share, steps)
	track := Centred(r, r.Dx()-2*knob, 6)
	at := image.Pt(track.Min.X+int(share*float64(track.Dx())), track.Min.Y+3)
	p.Round(track, 2, Night)
	p.Round(CutLeft(&track, at.X-track.Min.X), 2, Rim)
	colour := Gold
	if moved || p.Pointed(r) {
		colour = Ink
	}
	p.knob(at, colour)
	return share, moved
}

func (p *Panel) knob(at image.Point, c Colour) {
	r := Rect(at.X-knob+1, at.Y-knob-1, 2*knob-2, 2*knob+2)
	p.Round(r, 3, Night)
	p.Round(r.Inset(1), 2, c.Mix(Ink, 0.6))
	p.Fill(r.Inset(3), c)
}

// Scroll shows a scroll bar at the right of r, if not all of count rows fit in
// it. It takes the index of the first row on show and returns the next, with the
// index after the last.
func (p *Panel) Scroll(r *image.Rectangle, first, count, rowHeight int) (from, to int) {
	fit := r.Dy() / rowHeight
	if count <= fit {
		return 0, count
	}
	if p.Pointed(*r) {
		first -= p.Screen.Notches() - p.Screen.nav.scroll
	}
	bar := CutRight(r, 10)
	if p.Dragged(bar) {
		first = (p.Pointer().Y-bar.Min.Y)*count/max(bar.Dy(), 1) - fit/2
	}
	first = min(max(first, 0), count-fit)
	p.lists = append(p.lists, list{*r, first > 0, first < count-fit})
	thumb := max(bar.Dy()*fit/count, 12)
	p.Round(Rect(bar.Max.X-4, bar.Min.Y, 4, bar.Dy()), 2, Well)
	p.Round(Rect(bar.Max.X-4, bar.Min.Y+(bar.Dy()-thumb)*first/(count-fit), 4, thumb), 2, Muted)
	return first, first + fit
}

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// HintWidth returns the room that [Panel.Hint] takes.
func (s *Screen) HintWidth(h Hint, f Font) int { return s.keyWidth(h.Key) + 5 + s.Width(h.Does, f) }

func (s *Screen) keyWidth(key string) int {
	if key == "" {
		return 0
	}
	return max(s.Width(key, SmallStrong)+8, 16)
}

// Hint shows a key cap and its meaning, and cuts their room from the left of r.
func (p *Panel) Hint(r *image.Rectangle, h Hint, f Font) {
	key := CutLeft(r, p.Screen.keyWidth(h.Key))
	key = Centred(key, key.Dx(), 17)
	p.Round(key, 3, Rim)
	CutBottom(&key, 2)
	p.Round(key, 3, Ink)
	p.TextCentre(key, h.Key, SmallStrong, Night)
	CutLeft(r, 5)
	p.Text(CutLeft(r, p.Screen.Width(h.Does, f)), h.Does, f, Ink)
}

// Hints centres a row of hints in r, leaving out those that have no key.
func (p *Panel) Hints(r image.Rectangle, hints ...Hint) {
	r = Centred(r, p.Screen.HintsWidth(hints...), r.Dy())
	for _, h := range hints {
		if h.Key != "" {
			p.Hint(&r, h, Small)
			CutLeft(&r, hintSpacing)
		}
	}
}

const hintSpacing = 10

// HintsWidth returns the room that [Panel.Hints] takes.
func (s *Screen) HintsWidth(hints ...Hint) (width int) {
	for _, h := range hints {
		if h.Key != "" {
			width += s.HintWidth(h, Small) + hintSpacing
		}
	}
	return max(width-hintSpacing, 0)
}

// KeyButton is a button that also shows its key, if it has one. It reports only a click.
func (p *Panel) KeyButton(r image.Rectangle, h Hint) bool {
	clicked := p.Button(r, "")
	CutLeft(&r, 6)
	if h.Key == "" {
		p.Text(r, h.Does, Strong, Ink)
	} else {
		p.Hint(&r, h, Strong)
	}
	return clicked
}
