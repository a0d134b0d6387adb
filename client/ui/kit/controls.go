package kit

import "image"

// Button shows a button, and reports whether it was clicked.
func (p *Panel) Button(r image.Rectangle, label string) bool { return p.Toggle(r, label, false) }

// Toggle is a button that is lit while on.
func (p *Panel) Toggle(r image.Rectangle, label string, on bool) bool {
	ground, ink := Raised, Ink
	if on {
		ground, ink = Gold, Night
	} else if p.Pointed(r) {
		ground = Hover
	}
	p.Round(r, 5, ground)
	p.TextCentre(r.Inset(2), label, Strong, ink)
	return p.Clicked(r)
}

// Slider shows a share from 0 to 1. It returns the share that the player is
// dragging it to, and whether they are.
func (p *Panel) Slider(r image.Rectangle, share float64) (float64, bool) {
	const knob = 7
	track := Centred(r, r.Dx()-2*knob, 4)
	dragged := p.Dragged(r)
	if dragged {
		share = float64(p.Pointer().X-track.Min.X) / float64(max(track.Dx(), 1))
	}
	share = min(max(share, 0), 1)
	at := image.Pt(track.Min.X+int(share*float64(track.Dx())), track.Min.Y+2)
	p.Round(track, 2, Hover)
	p.Round(CutLeft(&track, at.X-track.Min.X), 2, Gold)
	if dragged || p.Pointed(r) {
		p.Dot(at, knob, Ink)
	} else {
		p.Dot(at, knob-1, Gold)
	}
	return share, dragged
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
		first -= p.Screen.Notches()
	}
	bar := CutRight(r, 10)
	if p.Dragged(bar) {
		first = (p.Pointer().Y-bar.Min.Y)*count/max(bar.Dy(), 1) - fit/2
	}
	first = min(max(first, 0), count-fit)
	thumb := max(bar.Dy()*fit/count, 12)
	p.Round(Rect(bar.Max.X-4, bar.Min.Y, 4, bar.Dy()), 2, Well)
	p.Round(Rect(bar.Max.X-4, bar.Min.Y+(bar.Dy()-thumb)*first/(count-fit), 4, thumb), 2, Muted)
	return first, first + fit
}

// Hint names a key and what it does.
type Hint struct{ Key, Does string }

// HintWidth returns the room that [Panel.Hint] takes.
func (s *Screen) HintWidth(h Hint, f Font) int { return s.keyWidth(h.Key) + 5 + s.Width(h.Does, f) }

func (s *Screen) keyWidth(key string) int { return max(s.Width(key, SmallStrong)+8, 16) }

// Hint shows a key cap and its meaning, and cuts their room from the left of r.
func (p *Panel) Hint(r *image.Rectangle, h Hint, f Font) {
	key := CutLeft(r, p.Screen.keyWidth(h.Key))
	key = Centred(key, key.Dx(), 16)
	p.Round(key, 4, Ink.Fade(0.9))
	p.TextCentre(key, h.Key, SmallStrong, Night)
	CutLeft(r, 5)
	p.Text(CutLeft(r, p.Screen.Width(h.Does, f)), h.Does, f, Ink)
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
