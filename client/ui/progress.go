package ui

import (
	"image"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	faultWidth = 620
	faultLines = 8
)

// waitCard shows why the player waits, with a button unless that has no meaning. It
// also returns a strip to show progress in, and reports a click.
func waitCard(s *kit.Screen, heading, detail string, button kit.Hint) (p *kit.Panel, strip image.Rectangle, clicked bool) {
	lines := s.Paragraph(detail, lobbyWidth)
	height := kit.PageTrim + len(lines)*kit.Line + 26
	if button.Does != "" {
		height += kit.FooterHeight
	}
	p, _ = s.Card("wait", kit.Centred(s.Bounds, lobbyWidth, height))
	area := p.Area().Inset(kit.PageMargin)
	p.Heading(&area, heading)
	p.Lines(&area, lines, kit.Ink)
	if button.Does != "" {
		row := kit.CutBottom(new(kit.CutBottom(&area, kit.FooterHeight)), kit.Control+4)
		clicked = p.KeyButton(kit.Centred(row, s.HintWidth(button, kit.Strong)+16, row.Dy()), button)
	}
	return p, kit.CutBottom(&area, 8), clicked
}

// showWait reports a click on its button.
func showWait(s *kit.Screen, heading, detail string, button kit.Hint) bool {
	p, strip, clicked := waitCard(s, heading, detail, button)
	for i := range 3 {
		colour := kit.Hover
		if int(s.Input.Now/(300*time.Millisecond))%3 == i {
			colour = kit.Gold
		}
		p.Round(kit.Centred(strip, 8, 8).Add(image.Pt(16*(i-1), 0)), 2, colour)
	}
	return clicked
}

// showProgress is like showWait, for a download. total is zero while there is none.
func showProgress(s *kit.Screen, doneBytes, totalBytes int64, button kit.Hint) bool {
	if totalBytes <= 0 {
		return showWait(s, "Fetching the world", "Getting the pictures ready.", button)
	}
	detail := humanize.IBytes(uint64(doneBytes)) + " of " + humanize.IBytes(uint64(totalBytes))
	p, bar, clicked := waitCard(s, "Fetching the world", detail, button)
	p.Round(bar, 2, kit.Night)
	p.Round(kit.CutLeft(&bar, max(int(int64(bar.Dx())*doneBytes/totalBytes), 8)), 2, kit.Gold)
	return clicked
}

// showFault puts an error at the top of the screen. Each of its lines begins anew.
func showFault(s *kit.Screen, title string, fault error) {
	width := min(faultWidth, s.Bounds.Dx()-2*kit.Gap)
	var lines []string
	for line := range strings.Lines(fault.Error()) {
		// The limit on bytes keeps wrapping cheap, since it is done for each frame.
		if lines = append(lines, s.Wrap(line[:min(len(line), 600)], kit.Body, width-2*kit.Pad)...); len(lines) > faultLines {
			lines = append(lines[:faultLines-1], "…")
			break
		}
	}
	top := kit.CutTop(new(s.Bounds.Inset(kit.Gap)), (len(lines)+1)*kit.Line+2*kit.Pad)
	p := s.Label("fault", kit.Centred(top, width, top.Dy()))
	p.Round(p.Area(), 8, kit.Surface)
	p.Outline(p.Area(), 8, kit.Red)
	area := p.Area().Inset(kit.Pad)
	p.Text(kit.CutTop(&area, kit.Line), title, kit.Strong, kit.Red)
	for _, line := range lines {
		p.Text(kit.CutTop(&area, kit.Line), line, kit.Body, kit.Ink)
	}
}
