package overlay

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	matchHeight = 20
	maxMatches  = 8
)

// search is the search box and its answer.
type search struct {
	field   kit.Field
	summary string
	matches []*protocol.Match
	first   int
	// asked counts searches, so that a slow answer cannot replace a newer one.
	asked int
}

func newSearch() search {
	return search{field: kit.Field{Prompt: "Find: apple, owner:Ann, near:40", Limit: 120}}
}

func (o *Overlay) showSearch(s *kit.Screen, place image.Rectangle, avatar grid.Spot, sandbox bool) {
	f, height := &o.search, searchHeight
	if f.summary != "" {
		height += kit.Line + 2 + min(len(f.matches), maxMatches)*matchHeight
	}
	p, area := s.Card("search", kit.CutTop(&place, height))
	area = area.Add(image.Pt(0, 1))
	if p.Field(kit.CutTop(&area, kit.Control), &f.field) == kit.Entered {
		o.find(strings.TrimSpace(f.field.Text()), avatar)
	}
	kit.CutTop(&area, 2)
	summary := kit.CutTop(&area, kit.Line)

	var last int
	text := f.summary
	f.first, last = p.Scroll(&area, f.first, len(f.matches), matchHeight)
	for _, match := range f.matches[f.first:last] {
		row := kit.CutTop(&area, matchHeight)
		pointed := p.Pointed(row)
		if pointed {
			p.Round(row, 4, kit.Well)
			text = fmt.Sprintf("ref:%d", match.Ref)
		}
		if pointed && sandbox && p.Button(kit.CutRight(&row, 32), "Go") {
			o.host.Teleport(spotOf(match))
		}
		if pos, ok := onMap(spotOf(match), avatar.Space); ok && p.Clicked(row) {
			o.chart.lookAt(pos)
		}
		p.Dot(kit.Centred(kit.CutLeft(&row, 14), 0, 0).Min, 3, matchColour)
		what := match.Record
		if match.Count > 1 {
			what += fmt.Sprintf(" ×%d", match.Count)
		}
		p.Text(kit.CutLeft(&row, s.Width(what, kit.Small)+kit.Gap), what, kit.Small, kit.Ink)
		kit.CutRight(&row, 4)
		p.TextRight(row, whereabouts(match), kit.Small, kit.Muted)
	}
	p.Text(summary, text, kit.Small, kit.Muted)
}

func (o *Overlay) find(text string, from grid.Spot) {
	f := &o.search
	f.asked++
	f.summary, f.matches, f.first = "", nil, 0
	if text == "" {
		return
	}
	asked := f.asked
	f.summary = "Searching…"
	o.host.Await(o.client.Search(text), func(outcome client.Outcome) {
		if asked == f.asked {
			f.summary, f.matches = summarise(outcome), outcome.Result.GetMatches()
			slices.SortStableFunc(f.matches, func(a, b *protocol.Match) int { return cmp.Compare(distance(a, from), distance(b, from)) })
		}
	})
}

func summarise(outcome client.Outcome) string {
	found := len(outcome.Result.GetMatches())
	switch {
	case outcome.Err != nil:
		return "Try apple, owner:Ann, ref:17, near:40"
	case found == 0:
		return "None. Add near:300 to look farther."
	case outcome.Result.More:
		return fmt.Sprintf("The first %d. Click one to see it.", found)
	}
	return fmt.Sprintf("%d found. Click one to see it.", found)
}

func spotOf(m *protocol.Match) grid.Spot {
	return grid.Spot{Space: grid.Space(m.Space), Pos: gmath.Vec{X: m.X, Y: m.Y}}
}

func distance(m *protocol.Match, from grid.Spot) float64 {
	if pos, ok := onMap(spotOf(m), from.Space); ok {
		return pos.DistanceTo(from.Pos)
	}
	return math.Inf(1)
}

func whereabouts(m *protocol.Match) string {
	spot := spotOf(m)
	switch {
	case m.Owner != "":
		return "held by " + m.Owner
	case spot.Space != grid.Exterior:
		return spot.Space.String()
	}
	x, y := grid.TileAt(spot.Pos)
	return fmt.Sprintf("x %d  y %d", x, y)
}
