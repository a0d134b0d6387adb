package title

import (
	"fmt"
	"image"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/farfield-engine/farfield/client/places"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	shelfWidth = 500
	shelfRow   = 52
	shelfRows  = 5
)

// words are how the list of worlds differs from that of servers.
type words struct{ id, heading, empty, add, remove, refusal, warning string }

var (
	worldWords = words{
		"worlds", "Worlds", "You have no worlds yet.", "New world", "Delete", "Not deleted",
		"“%s” will be gone for good, with everyone and everything in it.",
	}
	serverWords = words{
		"servers", "Servers", "Add a server to play with others. Whoever runs it has its address.", "Add a server", "Forget", "Not forgotten",
		"%s will leave this list, and your map of it will go. Your character is kept, should you add it again.",
	}
)

// shelf returns the page that lists worlds, or servers.
func (t *Screen) shelf(list *[]places.Place, w words, add func() page) page {
	t.list()
	first := 0
	return func(s *kit.Screen) bool {
		rows := min(max(len(*list), 2), shelfRows)
		p, area := s.Page(w.id, w.heading, shelfWidth, rows*shelfRow+kit.FooterHeight)
		footer := kit.CutBottom(&area, kit.FooterHeight)
		if len(*list) == 0 {
			p.TextCentre(area, w.empty, kit.Body, kit.Muted)
			p.Prefer(kit.FooterEnd(footer))
		}
		var last int
		first, last = p.Scroll(&area, first, len(*list), shelfRow)
		for _, place := range (*list)[first:last] {
			row := kit.CutTop(new(kit.CutTop(&area, shelfRow)), shelfRow-6)
			remove := kit.CutRight(&row, 76)
			kit.CutRight(&row, 6)
			if showPlace(p, row, place) {
				t.play(place)
			}
			if p.Button(remove, w.remove) {
				t.open(t.confirmRemoval(place, w))
			}
		}
		clicked := p.Footer(&footer, "Back", w.add)
		if clicked == w.add {
			t.open(add())
		}
		return clicked == "Back"
	}
}

// showPlace reports a click.
func showPlace(p *kit.Panel, r image.Rectangle, place places.Place) bool {
	clicked := p.Button(r, "")
	r = image.Rect(r.Min.X+kit.Pad, r.Min.Y+4, r.Max.X-kit.Pad, r.Max.Y-6)
	p.Text(kit.CutTop(&r, 20), place.Name, kit.Heading, kit.Ink)
	if !place.Played.IsZero() {
		played := "Played just now"
		if time.Since(place.Played) >= time.Minute {
			played = "Played " + humanize.Time(place.Played)
		}
		p.TextRight(kit.CutRight(&r, p.Screen.Width(played, kit.Small)+kit.Gap), played, kit.Small, kit.Muted)
	}
	p.Text(r, place.Character, kit.SmallStrong, kit.Gold)
	return clicked
}

// confirmRemoval starts with the focus on keeping the place.
func (t *Screen) confirmRemoval(place places.Place, w words) page {
	return func(s *kit.Screen) bool {
		clicked := s.Message("remove", w.remove+" it?", fmt.Sprintf(w.warning, place.Name), "Keep it", w.remove)
		if clicked == w.remove {
			if err := t.Shelf.Remove(place); err != nil {
				t.Explain(w.refusal, err)
			}
			t.list()
		}
		return clicked != ""
	}
}
