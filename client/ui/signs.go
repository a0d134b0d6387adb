package ui

import (
	"image"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	placeNameLife = 3 * time.Second
	messageWidth  = 520
)

// signs are the notices at the top of the screen: what the server is holding
// back, and the name of the space on arrival.
type signs struct {
	arrivals  int
	arrivedAt time.Duration
}

// show cuts the room that it takes from the top of free.
func (n *signs) show(s *kit.Screen, free *image.Rectangle, status client.Status) {
	if status.Notice != "" {
		showMessage(s, "notice", free, kit.Sentence(status.Notice), kit.Gold)
	}
	if status.Phase != client.Playing {
		return
	}
	if status.Arrivals != n.arrivals {
		n.arrivals, n.arrivedAt = status.Arrivals, s.Input.Now
	}
	age := s.Input.Now - n.arrivedAt
	if age > placeNameLife || status.SpaceName == "" {
		return
	}
	width := min(s.Width(status.SpaceName, kit.Heading)+48, s.Bounds.Dx())
	p := s.Label("place", kit.Centred(kit.CutTop(free, 56), width, 38))
	p.Round(p.Area(), 19, kit.Shade)
	p.TextCentre(p.Area(), status.SpaceName, kit.Heading, kit.Gold)
	p.Opacity = min(fading(age), fading(placeNameLife-age))
}

// showMessage shows a paragraph, and cuts its room from the top of free.
func showMessage(s *kit.Screen, id string, free *image.Rectangle, text string, colour kit.Colour) *kit.Panel {
	const trim = 2*kit.Pad + 14
	lines := s.Wrap(text, kit.Body, min(max(free.Dx(), 320), messageWidth)-trim)
	lines = lines[:min(len(lines), 6)]
	width, height := 0, len(lines)*kit.Line+kit.Pad
	for _, line := range lines {
		width = max(width, s.Width(line, kit.Body))
	}
	p := s.Label(id, kit.Centred(kit.CutTop(free, height+4), width+trim, height))
	p.Round(p.Area(), 8, kit.Surface)
	p.Outline(p.Area(), 8, colour.Fade(0.6))
	p.Dot(image.Pt(kit.Pad+3, (kit.Line+kit.Pad)/2), 3, colour)
	for i, line := range lines {
		p.Text(kit.Rect(kit.Pad+14, kit.Pad/2+i*kit.Line, width, kit.Line), line, kit.Body, kit.Ink)
	}
	return p
}

// showHints lists the controls, as many as fit in two rows, and cuts their room from
// the bottom of free.
func showHints(s *kit.Screen, free *image.Rectangle, sandbox, flying bool) {
	const rowHeight = 22
	hints := []kit.Hint{{Key: s.WalkCap(), Does: "walk"}, s.HintFor(input.Run, "run")}
	if flying {
		hints = []kit.Hint{{Key: s.WalkCap(), Does: "fly"}, s.HintFor(input.Fly, "land")}
	} else if sandbox {
		hints = append(hints, s.HintFor(input.Fly, "fly"))
	}
	hints = append(hints, s.HintFor(input.Inventory, "inventory"), s.HintFor(input.Wardrobe, "wardrobe"), s.HintFor(input.Map, "map"),
		s.HintFor(input.Chat, "chat"), s.HintFor(input.Overlay, "streaming"), s.HintFor(input.Pause, "menu"))
	if s.Steering() {
		hints = []kit.Hint{s.HintFor(input.Accept, "choose"), s.HintFor(input.Back, "close")}
	}

	var rows [][]kit.Hint
	width := 0
	for len(hints) > 0 && len(rows) < 2 {
		fit := len(hints)
		if len(rows) == 0 && s.HintsWidth(hints...)+2*kit.Gap > free.Dx() {
			fit = (fit + 1) / 2
		}
		for fit > 1 && s.HintsWidth(hints[:fit]...)+2*kit.Gap > free.Dx() {
			fit--
		}
		width = max(width, s.HintsWidth(hints[:fit]...)+2*kit.Gap)
		rows, hints = append(rows, hints[:fit]), hints[fit:]
	}
	height := len(rows)*rowHeight + 4
	p := s.Label("hints", kit.Centred(kit.CutBottom(free, height), width, height))
	kit.CutBottom(free, kit.Gap)
	p.Opacity = 0.85
	p.Round(p.Area(), 6, kit.Shade)
	for i, row := range rows {
		p.Hints(kit.Rect(0, 2+i*rowHeight, width, rowHeight), row...)
	}
}
