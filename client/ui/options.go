package ui

import (
	"cmp"
	"fmt"
	"image"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// optionKeys is how many options have a digit.
const optionKeys = 9

// optionList is how the answers to a question are laid out.
type optionList struct {
	// shop says that they are goods with prices, and pictured that some have pictures.
	shop, pictured           bool
	columns, rows, rowHeight int
}

func layoutOf(asked *protocol.Choices) optionList {
	l := optionList{columns: 1, rowHeight: kit.Control + 6}
	for _, o := range asked.Options {
		l.shop = l.shop || asked.Currency != "" && o.Record != ""
		l.pictured = l.pictured || o.Sprite != "" || o.Record != ""
		if l.pictured || o.Detail != "" {
			l.rowHeight = kit.SlotSize
		}
	}
	if l.shop || len(asked.Options) > optionRows {
		l.columns = 2
	}
	l.rows = (len(asked.Options) + l.columns - 1) / l.columns
	return l
}

// footer is the room for describing the goods under the pointer.
func (l optionList) footer() int {
	if l.shop {
		return 2*kit.Line + 4
	}
	return 0
}

// remark returns an option's second line: its own, or how far the player is from affording it.
// A detail that only repeats the description of the goods gives way to that.
func remark(o *protocol.Choices_Option, description string, held int) (text string, short bool) {
	if o.Disabled && int(o.Price) > held && (o.Detail == "" || o.Detail == description) {
		return fmt.Sprintf("You need %d more.", int(o.Price)-held), true
	}
	return o.Detail, false
}

func (d *dialogue) showOptions(p *kit.Panel, area image.Rectangle, list optionList) {
	s, options, chosen, last := p.Screen, d.asked.Options, -1, 0
	for i := range min(len(options), optionKeys) {
		if s.Struck(ebiten.KeyDigit1 + ebiten.Key(i)) {
			chosen = i
		}
	}
	footer, about := kit.CutBottom(&area, list.footer()), ""
	d.first, last = p.Scroll(&area, d.first, list.rows, list.rowHeight)
	width := area.Dx() / list.columns
	for i := d.first * list.columns; i < min(last*list.columns, len(options)); i++ {
		place := kit.Rect(area.Min.X+i%list.columns*width, area.Min.Y+(i/list.columns-d.first)*list.rowHeight, width, list.rowHeight).Inset(2)
		if p.Clicked(place) {
			chosen = i
		}
		if d.fresh {
			d.fresh = false
			p.FocusLast()
		}
		if d.showOption(p, place, i, list); p.Pointed(place) && options[i].Record != "" {
			about = d.sight.Record(options[i].Record).Description
		}
	}
	if lines := s.Wrap(about, kit.Body, footer.Dx()); list.shop {
		lines = lines[:min(len(lines), 2)]
		p.Lines(new(kit.Centred(footer, footer.Dx(), len(lines)*kit.Line)), lines, kit.Ink)
	}
	switch {
	case chosen < 0 || d.answered || s.Input.Now < d.deafUntil:
	case options[chosen].Disabled:
		s.Cue(kit.Refused)
	default:
		d.answer(d.client.Choose(chosen))
	}
}

func (d *dialogue) showOption(p *kit.Panel, r image.Rectangle, index int, list optionList) {
	o := d.asked.Options[index]
	text, sprite, description := o.Text, o.Sprite, ""
	if o.Record != "" {
		record := d.sight.Record(o.Record)
		text, sprite, description = cmp.Or(text, record.Name), cmp.Or(sprite, record.Sprite), record.Description
	}
	detail, short := remark(o, description, d.client.Holds(d.asked.Currency))
	ground, ink, lesser, price := kit.Raised, kit.Ink, kit.Muted.Mix(kit.Ink, 0.4), kit.Gold
	switch {
	case o.Disabled:
		ground, ink, lesser, price = kit.Well, kit.Muted, kit.Muted, kit.Muted
	case p.Pointed(r):
		ground = kit.Hover
	}
	if short {
		lesser, price = kit.Red, kit.Red
	}
	p.Round(r, 4, ground)
	key := kit.CutLeft(&r, 22)
	if index < optionKeys && !o.Disabled {
		p.TextCentre(key, strconv.Itoa(index+1), kit.SmallStrong, kit.Muted)
	}
	if sprite != "" {
		icon := kit.Centred(kit.CutLeft(&r, 34), 34, 34)
		p.Round(icon, 3, kit.Socket)
		if p.Icon(icon.Inset(1), d.scene.Icon(sprite)); o.Disabled {
			p.Round(icon, 3, kit.Well.Fade(0.4))
		}
		kit.CutLeft(&r, kit.Gap)
	} else if list.pictured {
		kit.CutLeft(&r, 34+kit.Gap)
	}
	kit.CutRight(&r, kit.Gap)
	if o.Price < 0 {
		p.Price(&r, fmt.Sprintf("+%d", -int(o.Price)), d.currency(), kit.Green)
	} else if o.Price > 0 {
		p.Price(&r, strconv.Itoa(int(o.Price)), d.currency(), price)
	}
	if detail != "" {
		r = kit.Centred(r, r.Dx(), 32)
		p.Text(kit.CutBottom(&r, 14), detail, kit.Small, lesser)
	}
	p.Text(r, text, kit.Strong, ink)
}
