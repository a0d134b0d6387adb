package ui

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	faultWidth = 760
	faultLines = 8
)

// showProgress takes bytes. total is zero while nothing is being downloaded.
func showProgress(s *kit.Screen, done, total int64) {
	p, area := s.Card("progress", kit.Centred(s.Bounds, lobbyWidth, 100+kit.Line))
	area = area.Inset(kit.Gap)
	p.TextCentre(kit.CutTop(&area, 34), "Fetching the world", kit.Heading, kit.Gold)
	detail := "Getting the pictures ready."
	bar := kit.CutBottom(&area, 8)
	p.Round(bar, 4, kit.Hover)
	if total > 0 {
		detail = humanize.IBytes(uint64(done)) + " of " + humanize.IBytes(uint64(total))
		p.Round(kit.CutLeft(&bar, max(int(int64(bar.Dx())*done/total), 8)), 4, kit.Gold)
	}
	p.TextCentre(kit.CutTop(&area, kit.Line), detail, kit.Body, kit.Ink)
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
