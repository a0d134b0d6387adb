package kit

import (
	"image"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/client/ui/input"
)

// Measures of a [Screen.Page], in points.
const (
	// PageMargin lies between its edge and its content.
	PageMargin = 22
	// PageTrim is its height beyond that of its content.
	PageTrim = 2*PageMargin + pageHeading
	// AskHeight is the room that [Panel.Ask] takes.
	AskHeight = Line + Control + 4 + Gap
	// FooterHeight is the room that [Panel.Footer] takes.
	FooterHeight = Pad + BigControl - 6

	pageHeading = 36
)

// Page is a menu with a heading, in the middle of the screen. height is that of its
// content, and the screen may allow less.
func (s *Screen) Page(id, heading string, width, height int) (*Panel, image.Rectangle) {
	p, _ := s.Menu(id, Centred(s.Bounds, min(width, s.Bounds.Dx()-Gap), min(height+PageTrim, s.Bounds.Dy()-Gap)))
	area := p.Area().Inset(PageMargin)
	p.Heading(&area, heading)
	return p, area
}

// Heading centres a line between two rules, and cuts its room from the top of area.
func (p *Panel) Heading(area *image.Rectangle, text string) {
	r := CutTop(new(CutTop(area, pageHeading)), pageHeading-Pad)
	p.TextCentre(r, text, Large, Gold)
	room := (r.Dx()-p.Screen.Width(text, Large))/2 - Pad
	if room < 2*Pad {
		return
	}
	left, right := CutLeft(&r, room), CutRight(&r, room)
	for _, rule := range [...]image.Rectangle{left, right} {
		p.Fill(Centred(rule, room, 2), Raised)
	}
	p.Fill(Centred(CutRight(&left, 6), 6, 6), Rim)
	p.Fill(Centred(CutLeft(&right, 6), 6, 6), Rim)
}

// Message is a page with a paragraph, and a [Panel.Footer] whose answer it returns.
func (s *Screen) Message(id, heading, text, back string, rest ...string) (clicked string) {
	const width = 480
	lines := s.Paragraph(text, width)
	p, area := s.Page(id, heading, width, len(lines)*Line+Gap+FooterHeight)
	p.Lines(&area, lines, Ink)
	p.asking = true
	// The second half of a double click must not answer a question that the first has raised.
	if clicked = p.Footer(&area, back, rest...); s.Input.Down && s.Input.Now-p.opened < doubleClick {
		return ""
	}
	return clicked
}

const doubleClick = 500 * time.Millisecond

// Paragraph wraps a message to the content of a page, and bounds its height.
func (s *Screen) Paragraph(text string, pageWidth int) []string {
	const most = 8
	lines := s.Wrap(text[:min(len(text), 200*most)], Body, pageWidth-2*PageMargin)
	return lines[:min(len(lines), most)]
}

// Lines centres lines of text, and cuts their room from the top of r.
func (p *Panel) Lines(r *image.Rectangle, lines []string, c Colour) {
	for _, line := range lines {
		p.TextCentre(CutTop(r, Line), line, Body, c)
	}
}

// Ask shows a text box under a label, and cuts their room from the top of r. It
// reports whether a keyboard's Enter has ended the typing.
func (p *Panel) Ask(r *image.Rectangle, label string, f *Field) bool {
	p.Text(CutTop(r, Line), label, SmallStrong, Muted)
	edit := p.Field(CutTop(r, Control+4), f)
	CutTop(r, Gap)
	return edit == Entered && p.Screen.Controls.Device == input.Keyboard
}

// Footer cuts a row of buttons from the bottom of r, and returns the label of the one
// that was clicked, if any. The first is the way back, or empty for none: it stands
// apart, and [Panel.Dismissed] counts as a click on it. The last of the rest is lit.
func (p *Panel) Footer(r *image.Rectangle, back string, rest ...string) (clicked string) {
	row := CutBottom(new(CutBottom(r, FooterHeight)), FooterHeight-Pad)
	width := min((row.Dx()+Gap)/(len(rest)+1)-Gap, footerButton)
	if back != "" && (p.Button(CutLeft(new(row), width), back) || p.Dismissed()) {
		clicked = back
	}
	row = CutRight(&row, len(rest)*(width+Gap))
	for i, label := range rest {
		if p.Toggle(CutRight(new(CutLeft(&row, width+Gap)), width), label, i == len(rest)-1 && !p.asking) {
			clicked = label
		}
	}
	return clicked
}

// FooterEnd returns the place of the last button of a [Panel.Footer] in r.
func FooterEnd(r image.Rectangle) image.Rectangle {
	return CutRight(new(CutBottom(&r, FooterHeight-Pad)), footerButton)
}

const footerButton = 150

// Column shows big buttons from the top of r, and returns the label of the one that
// was clicked, if any.
func (p *Panel) Column(r image.Rectangle, labels ...string) (clicked string) {
	for _, label := range labels {
		place := CutTop(&r, BigControl)
		if p.Toggle(place, label, p.Pointed(place)) {
			clicked = label
		}
		CutTop(&r, columnGap)
	}
	return clicked
}

const columnGap = 6

// ColumnHeight returns the room that [Panel.Column] takes.
func ColumnHeight(buttons int) int { return buttons*(BigControl+columnGap) - columnGap }

// Choice shows one of several labels between arrows, and returns the index of the
// chosen one.
func (p *Panel) Choice(r image.Rectangle, chosen int, labels ...string) int {
	s, by := p.Screen, 0
	focused := p.addStop(stop{area: r, slides: true})
	less, more := CutLeft(&r, Control), CutRight(&r, Control)
	switch {
	case focused && s.Input.Click && p.Pointed(less):
		by = -1
	case focused && s.Input.Click:
		by = 1
	case focused:
		by = s.nav.slide
	}
	if by != 0 {
		s.Cue(Clicked)
	}
	chosen = (chosen + by + len(labels)) % len(labels)
	p.Round(r.Inset(1), 2, Well)
	p.TextCentre(r, labels[chosen], Strong, Ink)
	p.face(less, "‹", Heading, false)
	p.face(more, "›", Heading, false)
	return chosen
}

// Switch is a [Panel.Choice] of off and on.
func (p *Panel) Switch(r image.Rectangle, on bool) bool {
	chosen := 0
	if on {
		chosen = 1
	}
	return p.Choice(r, chosen, "Off", "On") == 1
}

// Swatches shows colours, as 0xRRGGBB, and returns the chosen one.
func (p *Panel) Swatches(r image.Rectangle, rgb uint32, swatches []uint32) uint32 {
	s, before := p.Screen, rgb
	width := min(r.Dx()/max(len(swatches), 1), 32)
	r.Max.X = r.Min.X + width*len(swatches)
	if p.addStop(stop{area: r, slides: true}) && s.nav.slide != 0 {
		rgb = swatches[(max(slices.Index(swatches, rgb)+s.nav.slide, -1)+len(swatches))%len(swatches)]
	}
	for _, swatch := range swatches {
		place := CutLeft(&r, width)
		pointed := !s.Steering() && p.Pointed(place)
		if pointed && s.Input.Click {
			rgb = swatch
		}
		if swatch == rgb {
			p.Round(place, 4, Gold)
		} else if pointed {
			p.Round(place, 4, Hover)
		}
		p.Round(place.Inset(2), 3, Night)
		p.Round(place.Inset(3), 2, Opaque(swatch))
	}
	if rgb != before {
		s.Cue(Clicked)
	}
	return rgb
}
