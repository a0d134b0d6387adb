package ui

import (
	"fmt"
	"image"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	dialogueWidth = 340
	optionHeight  = kit.Control + 4
	// optionKeys is how many options have a digit.
	optionKeys = 9
)

// dialogue shows a script's question, and sends the answer.
type dialogue struct {
	client  *client.Client
	errands *errands
	sight   *sight

	asked *protocol.Choices
	// near says that the asker has been in reach, so that walking away declines.
	near  bool
	first int
	field kit.Field
}

// show puts the question at the bottom of free.
func (d *dialogue) show(s *kit.Screen, free image.Rectangle) {
	choices := d.client.Choices()
	if choices != d.asked {
		d.asked, d.near, d.first = choices, false, 0
		d.field = kit.Field{Limit: protocol.MaxChat}
	}
	if choices == nil {
		return
	}
	from := ref.Num(choices.From)
	if d.near = d.near || d.sight.within(from, protocol.Reach); d.near && !d.sight.within(from, protocol.Reach+0.5) {
		d.client.Dismiss()
		return
	}
	lines := s.Wrap(choices.Question, kit.Body, dialogueWidth-2*kit.Pad)
	lines = lines[:min(len(lines), 6)]
	height := min(50+len(lines)*kit.Line+max(len(choices.Options), 1)*optionHeight, max(free.Dy(), 240))
	p, area := s.Window("choices", kit.Rect((free.Min.X+free.Max.X-dialogueWidth)/2, free.Max.Y-height, dialogueWidth, height))
	top := kit.CutTop(&area, kit.Control)
	if p.Closer(&top) {
		d.client.Dismiss()
	}
	if choices.Currency != "" {
		p.TextRight(top, counted(d.sight.Record(choices.Currency).Name, d.client.Holds(choices.Currency)), kit.Body, kit.Muted)
	}
	p.Text(top, choices.Name, kit.Heading, kit.Gold)
	for _, line := range lines {
		p.Text(kit.CutTop(&area, kit.Line), line, kit.Body, kit.Ink)
	}
	kit.CutTop(&area, 6)
	if len(choices.Options) == 0 {
		d.showField(s, p, area)
	} else {
		d.showOptions(s, p, area, choices)
	}
}

func (d *dialogue) showField(s *kit.Screen, p *kit.Panel, area image.Rectangle) {
	s.Focus(&d.field)
	switch p.Field(kit.CutTop(&area, optionHeight), &d.field) {
	case kit.Entered:
		d.errands.Await(d.client.Reply(d.field.Text()), nil)
	case kit.Escaped:
		d.client.Dismiss()
	default:
		return
	}
	s.Focus(nil)
}

func (d *dialogue) showOptions(s *kit.Screen, p *kit.Panel, area image.Rectangle, choices *protocol.Choices) {
	chosen, last := -1, 0
	d.first, last = p.Scroll(&area, d.first, len(choices.Options), optionHeight)
	for i, option := range choices.Options {
		hint := kit.Hint{Does: option.Text}
		if i < optionKeys {
			if hint.Key = strconv.Itoa(i + 1); s.Struck(ebiten.KeyDigit1 + ebiten.Key(i)) {
				chosen = i
			}
		}
		if i < d.first || i >= last {
			continue
		}
		row := kit.CutBottom(new(kit.CutTop(&area, optionHeight)), kit.Control)
		if option.Disabled {
			p.Text(row.Inset(6), option.Text, kit.Body, kit.Muted)
		} else if p.KeyButton(row, hint) {
			chosen = i
		}
		if option.Price != 0 {
			p.TextRight(row.Inset(6), fmt.Sprintf("%+d", -option.Price), kit.Strong, kit.Gold)
		}
	}
	if chosen >= 0 && !choices.Options[chosen].Disabled {
		d.errands.Await(d.client.Choose(chosen), nil)
	}
}
