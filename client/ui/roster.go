package ui

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	rosterRefresh = 5 * time.Second
	rosterWidth   = 320
	rosterRows    = 10
	rosterRow     = 22
)

// roster lists who is online, and gives out codes for other devices.
type roster struct {
	client  *client.Client
	errands *errands
	solo    bool

	open  bool
	askAt time.Duration
	names []string
	more  bool
	first int
	code  string
}

func (r *roster) toggle() {
	open := !r.open
	r.close()
	r.open = open
}

func (r *roster) close() { r.open, r.askAt, r.code = false, 0, "" }

func (r *roster) show(s *kit.Screen, self string) {
	if !r.open {
		return
	}
	if s.Input.Now >= r.askAt {
		r.askAt = math.MaxInt64
		r.errands.Await(r.client.Who(), func(outcome client.Outcome) {
			r.askAt = r.errands.now + rosterRefresh
			if outcome.Err == nil {
				r.names, r.more = alphabetical(outcome.Result.Names), outcome.Result.More
			}
		})
	}
	footer := kit.Control + kit.Gap
	if r.code != "" {
		footer = 34 + 3*14 + kit.Gap
	}
	height := 52 + min(max(len(r.names), 3), rosterRows)*rosterRow + footer
	p, area := s.Window("roster", kit.Rect((s.Bounds.Dx()-rosterWidth)/2, s.Bounds.Dy()/10, rosterWidth, height))
	top := kit.CutTop(&area, kit.Control)
	if p.Closer(&top) {
		r.close()
	}
	kit.CutRight(&top, kit.Gap)
	count := fmt.Sprint(len(r.names), " online")
	if r.more {
		count = "over " + count
	}
	p.Text(top, "Players", kit.Heading, kit.Gold)
	p.TextRight(top, count, kit.Small, kit.Muted)
	kit.CutTop(&area, 6)
	r.showCode(p, kit.CutBottom(&area, footer))

	var last int
	r.first, last = p.Scroll(&area, r.first, len(r.names), rosterRow)
	for _, name := range r.names[r.first:last] {
		row := kit.CutTop(&area, rosterRow)
		p.Focusable(row)
		p.Dot(kit.Centred(kit.CutLeft(&row, 16), 0, 0).Min, 3, kit.Green)
		if name == self {
			p.TextRight(kit.CutRight(&row, 30), "you", kit.Small, kit.Muted)
		}
		p.Text(row, name, kit.Body, kit.Ink)
	}
}

func alphabetical(names []string) []string {
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
}

func (r *roster) showCode(p *kit.Panel, area image.Rectangle) {
	kit.CutTop(&area, kit.Gap)
	switch {
	case r.solo:
		p.TextCentre(area, "To play with others, add a server on the title screen.", kit.Small, kit.Muted)
	case r.client.Status().Welcome.GetGuest():
		p.TextCentre(area, "You are a visitor: nothing of yours is saved.", kit.Small, kit.Muted)
	case r.code != "":
		box := kit.CutTop(&area, 30)
		p.Round(box, 5, kit.Well)
		p.TextCentre(box, r.code, kit.Heading, kit.Ink)
		kit.CutTop(&area, 4)
		const advice = "Join this server from the other device with your name, and give this code when asked. It works once, so keep it to yourself."
		for _, line := range p.Screen.Wrap(advice, kit.Small, area.Dx()) {
			p.TextCentre(kit.CutTop(&area, 14), line, kit.Small, kit.Muted)
		}
	case p.Button(area, "Get a code for another device"):
		r.errands.Await(r.client.NewCode(), func(outcome client.Outcome) {
			if r.open {
				r.code = outcome.Result.GetCode()
			}
		})
	}
}
