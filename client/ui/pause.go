package ui

import (
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/settings"
)

// way is a way out of a visit.
type way struct {
	label string
	exit  exit
}

// pause is the menu of a visit. The world goes on behind it.
type pause struct {
	ways []way
	open bool
	// Either of these can be open over the menu.
	settings  *settings.Page
	returning bool
}

func (m *pause) show(s *kit.Screen, n *session) exit {
	switch {
	case m.settings != nil:
		if m.settings.Show(s, &n.window.desk.Settings) {
			m.settings = nil
		}
	case m.returning:
		m.showReturn(s, n)
	default:
		return m.showMenu(s, n)
	}
	return stay
}

func (m *pause) showMenu(s *kit.Screen, n *session) exit {
	const resume, options, home, reach = "Resume", "Settings", "Return to a signpost", "Work the overlay"
	labels := []string{resume, options}
	if n.inWorld() {
		labels = append(labels, home)
	}
	if n.inWorld() && n.play.overlay.IsOpen() {
		labels = append(labels, reach)
	}
	for _, w := range m.ways {
		labels = append(labels, w.label)
	}
	p, area := s.Page("pause", "Menu", 300, kit.ColumnHeight(len(labels))+kit.Line+kit.Gap)
	p.TextCentre(kit.CutBottom(&area, kit.Line-4), "The world goes on, and saves itself.", kit.Small, kit.Muted)
	clicked := p.Column(area, labels...)
	m.open = clicked != resume && clicked != reach && !p.Dismissed() && !s.Pressed(input.Pause)
	m.returning = clicked == home
	switch clicked {
	case options:
		m.settings = new(settings.Page)
	case reach:
		s.Reach()
	}
	for _, w := range m.ways {
		if clicked == w.label {
			return w.exit
		}
	}
	return stay
}

func (m *pause) showReturn(s *kit.Screen, n *session) {
	const (
		question = "You will go back to the last signpost that you reached, or else to where you started, with all that you carry."
		agree    = "Go there"
	)
	clicked := s.Message("return", "Return to a signpost?", question, "Stay here", agree)
	if m.returning = clicked == ""; clicked == agree && n.inWorld() {
		n.play.pilot.travel(n.play.client.GoHome())
		m.open = false
	}
}
