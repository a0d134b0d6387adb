package ui

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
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

	// rows are the lines up to newest and newestSpeech, wrapped to width.
	rows         []chatRow
	newest       *protocol.Chat
	newestSpeech *protocol.Speech
	width        int
}

// chatRow is one row on screen. Only the first row of a line has a speaker.
type chatRow struct {
	speaker, text string
	colour        kit.Colour
	heard         time.Time
}

func newChat(c *client.Client, e *errands) *chat {
	return &chat{client: c, errands: e, field: kit.Field{Limit: protocol.MaxChat}}
}

func (c *chat) begin(s *kit.Screen) {
	c.open = true
	s.Focus(&c.field)
}

func (c *chat) show(s *kit.Screen, area image.Rectangle) {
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
	if rows = rows[max(len(rows)-max(area.Dy()-kit.Gap, 0)/kit.Line, 0):]; len(rows) == 0 {
		return
	}
	p := s.Label("chat", kit.CutBottom(&area, len(rows)*kit.Line+kit.Gap))
	p.Round(p.Area(), 7, kit.Shade)
	for i, row := range rows {
		line := kit.Rect(kit.Gap, kit.Gap/2+i*kit.Line, c.width, kit.Line)
		p.Text(kit.CutLeft(&line, s.Width(row.speaker, kit.Strong)), row.speaker, kit.Strong, row.colour)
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
	c.field.Prompt = "Enter sends, Tab changes who hears"
	if s.Controls.Device == input.Gamepad {
		c.field.Prompt = "Start sends, View changes who hears"
	}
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

// interleave returns the latest that players and scripts have said, oldest first.
func interleave(lines []client.Line, speeches []client.Speech) (all []chatRow) {
	for _, line := range lines {
		row := chatRow{line.From + ": ", line.Text, kit.Gold, line.Heard}
		if line.Global {
			row.speaker, row.colour = line.From+" (to all): ", kit.Sky
		}
		all = append(all, row)
	}
	// Their own colour keeps a script from passing for a player.
	for _, said := range speeches {
		all = append(all, chatRow{said.Name + ": ", said.Text, kit.Green, said.Heard})
	}
	slices.SortStableFunc(all, func(a, b chatRow) int { return a.heard.Compare(b.heard) })
	return all[max(len(all)-chatRows, 0):]
}

func lastOf[T any](list []T) (last T) {
	if len(list) > 0 {
		last = list[len(list)-1]
	}
	return last
}

// wrap breaks the latest lines into rows, when they or the width have changed.
func (c *chat) wrap(s *kit.Screen, width int) {
	lines, speeches := c.client.Chat(), c.client.Speeches()
	if lastOf(lines).Chat == c.newest && lastOf(speeches).Speech == c.newestSpeech && width == c.width {
		return
	}
	if lastOf(lines).Chat != c.newest {
		s.Cue(kit.Heard)
	}
	c.rows, c.newest, c.newestSpeech, c.width = c.rows[:0], lastOf(lines).Chat, lastOf(speeches).Speech, width
	for _, line := range interleave(lines, speeches) {
		speaker := line.speaker
		room := width - s.Width(speaker, kit.Strong)
		if room < width/3 {
			c.rows = append(c.rows, chatRow{speaker, "", line.colour, line.heard})
			speaker, room = "", width
		}
		texts := s.Wrap(line.text, kit.Body, room)
		if len(texts) > 1 {
			rest := strings.TrimPrefix(line.text, texts[0])
			texts = slices.Concat(texts[:1], s.Wrap(rest, kit.Body, width))
		}
		for _, text := range texts {
			c.rows = append(c.rows, chatRow{speaker, text, line.colour, line.heard})
			speaker = ""
		}
	}
}
