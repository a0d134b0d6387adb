package overlay

import (
	"fmt"
	"image"
	"slices"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	maxEvents   = 12
	eventHeight = 16
	eventsTrim  = 40
)

// burst is an event, and how many more happened with it for the same reason.
type burst struct {
	*protocol.EventReport
	more int
}

// bursts are the latest events, newest first. They are grouped because one sweep
// would otherwise fill the list.
type bursts []burst

// add takes the events of a report, which repeats those of the last.
func (list *bursts) add(events []*protocol.EventReport) {
	// A tick is reported whole, so anything no later than the newest is known.
	known := int64(-1)
	if len(*list) > 0 {
		known = (*list)[0].Tick
	}
	for _, e := range events {
		if e.Tick <= known {
			continue
		}
		same := func(b burst) bool {
			return b.Tick == e.Tick && b.State == e.State && b.Reason == e.Reason && b.Space == e.Space
		}
		if i := slices.IndexFunc(*list, same); i >= 0 {
			(*list)[i].more++
		} else {
			*list = slices.Insert((*list)[:min(len(*list), maxEvents-1)], 0, burst{EventReport: e})
		}
	}
}

// showEvents lists the latest loads and unloads.
func (o *Overlay) showEvents(s *kit.Screen, place image.Rectangle) {
	list := o.events[:min(len(o.events), max(place.Dy()-eventsTrim, 0)/eventHeight)]
	p, area := s.Card("events", kit.CutTop(&place, eventsTrim+len(list)*eventHeight))
	heading(p, kit.CutTop(&area, 22), "Latest loads and unloads")
	for _, b := range list {
		verb, colour := "load", kit.Green
		if b.State != protocol.CellState_CELL_STATE_ACTIVE {
			verb, colour = "unload", kit.Red
		}
		where := "(" + cellName(b.X, b.Y) + ")"
		if grid.Space(b.Space) != grid.Exterior {
			where = "interior"
		}
		if b.more > 0 {
			where += fmt.Sprintf(" and %d more", b.more)
		}
		line := kit.CutTop(&area, eventHeight)
		p.Text(kit.CutLeft(&line, 46), verb, kit.SmallStrong, colour)
		p.Text(kit.CutLeft(&line, s.Width(where, kit.Small)+kit.Gap), where, kit.Small, kit.Ink)
		p.TextRight(line, b.Reason, kit.Small, kit.Muted)
	}
}
