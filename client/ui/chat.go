package ui

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	chatLife  = 15 * time.Second
	chatWidth = 420
	// chatRows show while the player types, and half as many otherwise.
	chatRows = 12
)

// chat is the latest lines, and the box to type one in.
type chat struct {
	client       *client.Client
	errands      *errands
	field        kit.Field
	open, global bool

	// rows are the lines up to newest, wrapped to width.
	rows   []chatRow
	newest *protocol.Chat
	width  int
}

// chatRow is one row on screen. Only the first row of a line has a speaker.
type chatRow struct {
	speaker, text string
	global        bool
	heard         time.Time
}

func newChat(c *client.Client, e *errands) *chat {
	return &chat{client: c, errands: e, field: kit.Field{Prompt: "Enter sends, Tab changes who hears", Limit: protocol.MaxChat}}
}

func (c *chat) begin(s *kit.Screen) {
	c.open = true
	s.Focus(&c.field)
}

func (c *chat) show(s *kit.Screen, free image.Rectangle) {
	area := kit.CutLeft(&free, chatWidth)
	if c.open {
		box := kit.CutBottom(&area, kit.Control+kit.Pad)
		c.showBox(s, kit.Centred(box, max(box.Dx(), chatWidth*4/5), box.Dy()))
		kit.CutBottom(&area, 4)
	}
	c.wrap(s, area.Dx()-2*kit.Gap)
	rows := c.rows[max(len(c.rows)-chatRows, 0):]
	for !c.open && len(rows) > 0 && (len(rows) > chatRows/2 || time.Since(rows[0].heard) > chatLife) {
		rows = rows[1:]
	}
	if len(rows) == 0 {
		return
	}
	p := s.Label("chat", kit.CutBottom(&area, len(rows)*kit.Line+kit.Gap))
	p.Round(p.Area(), 7, kit.Shade)
	for i, row := range rows {
		line, colour := kit.Rect(kit.Gap, kit.Gap/2+i*kit.Line, c.width, kit.Line), kit.Gold
		if row.global {
			colour = kit.Sky
		}
		p.Text(kit.CutLeft(&line, s.Width(row.speaker, kit.Strong)), row.speaker, kit.Strong, colour)
		p.Text(line, row.text, kit.Body, kit.Ink)
	}
}

func (c *chat) showBox(s *kit.Screen, place image.Rectangle) {
	p, _ := s.Card("chat box", place)
	area, audience := p.Area().Inset(kit.Pad/2), "Nearby"
	if c.global {
		audience = "Everyone"
	}
	switched := p.Toggle(kit.CutLeft(&area, 80), audience, c.global)
	kit.CutLeft(&area, 6)
	s.Focus(&c.field)
	edit := p.Field(area, &c.field)
	if switched || edit == kit.Tabbed {
		c.global = !c.global
	}
	if text := strings.TrimSpace(c.field.Text()); edit == kit.Entered && text != "" {
		c.errands.Await(c.client.Say(text, c.global), nil)
	}
	if edit == kit.Entered || edit == kit.Escaped {
		c.open, c.global = false, false
		c.field.SetText("")
		s.Focus(nil)
	}
}

// wrap breaks the latest lines into rows, when they or the width have changed.
func (c *chat) wrap(s *kit.Screen, width int) {
	lines := c.client.Chat()
	if len(lines) == 0 || lines[len(lines)-1].Chat == c.newest && width == c.width {
		return
	}
	c.rows, c.newest, c.width = c.rows[:0], lines[len(lines)-1].Chat, width
	for _, line := range lines[max(len(lines)-chatRows, 0):] {
		speaker := line.From + ": "
		if line.Global {
			speaker = line.From + " (to all): "
		}
		room := width - s.Width(speaker, kit.Strong)
		if room < width/3 {
			c.rows = append(c.rows, chatRow{speaker, "", line.Global, line.Heard})
			speaker, room = "", width
		}
		texts := s.Wrap(line.Text, kit.Body, room)
		if len(texts) > 1 {
			rest := strings.TrimPrefix(line.Text, texts[0])
			texts = slices.Concat(texts[:1], s.Wrap(rest, kit.Body, width))
		}
		for _, text := range texts {
			c.rows = append(c.rows, chatRow{speaker, text, line.Global, line.Heard})
			speaker = ""
		}
	}
}
