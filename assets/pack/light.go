package pack

import (
	"fmt"
	"time"

	"github.com/farfield-engine/farfield/world/grid"
)

const minDayMinutes, maxDayMinutes = 0.5, 7 * 24 * 60

// chooseLight takes the length of the day, and the dark interiors, from the manifest.
func (p *pack) chooseLight() {
	m := &p.manifest
	if m.DayMinutes == 0 || m.DayMinutes >= minDayMinutes && m.DayMinutes <= maxDayMinutes {
		p.content.Day = time.Duration(m.DayMinutes * float64(time.Minute)).Round(time.Millisecond)
	} else {
		remedy := fmt.Sprintf("make it from %v to %v, or remove it for a world without night", minDayMinutes, maxDayMinutes)
		p.add(m.source.fault("day_minutes", remedy, "a day cannot last %v minutes", m.DayMinutes))
	}
	for _, name := range m.Dark {
		if space := grid.Named(name); p.atlas != nil && p.atlas.interiors[space] != nil {
			p.content.Dark = append(p.content.Dark, space)
		} else if !p.failed {
			p.add(m.source.fault(name, "give its map's name, as a door's destination does", "there is no interior %.80q", name))
		}
	}
}
