package kit

import (
	"image"
	"slices"
	"unicode/utf8"
)

// FirstLine returns the first text of a panel that has been shown in this frame.
func (s *Screen) FirstLine(id string) string {
	if at := slices.IndexFunc(s.shown, func(p *Panel) bool { return p.id == id }); at >= 0 {
		return s.shown[at].textIn(s.shown[at].Area())
	}
	return ""
}

// Focused returns the first text of the control that has the focus, unless that is a
// text box.
func (s *Screen) Focused() string {
	if p := s.nav.window; p != nil && s.focus == nil && slices.Contains(s.shown, p) {
		return p.textIn(p.focus)
	}
	return ""
}

// textIn passes over lone signs, such as a closer's cross and an option's digit.
func (p *Panel) textIn(r image.Rectangle) string {
	for i := range p.marks {
		if m := &p.marks[i]; utf8.RuneCountInString(m.text) > 1 && middle(m.area).In(r) {
			return m.text
		}
	}
	return ""
}
