package wardrobe

import (
	"image"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// detailsHeight has room for a row of buttons, the dyes and the texture.
const detailsHeight = 13 + kit.Control + 6 + kit.PickerHeight + 4 + kit.Control

// clothes is the tab in which things are put on, ordered and dyed.
type clothes struct {
	worn, spare rail
	selected    ref.Num
	// leap takes the focus from a piece that buttons have just selected to its details.
	leap   bool
	draft  draft[dye]
	picker kit.Picker
	// tried is a dye that only the preview has, since it would use up a pot.
	tried     dye
	firstPots int
}

type dye struct {
	item ref.Num
	tint appearance.Colour
}

// tintOf returns the dye that is being tried on an item, or else its own tint.
func (c *clothes) tintOf(item ref.Num, own appearance.Colour) appearance.Colour {
	if d, ok := c.draft.shown(); ok && d.item == item {
		return d.tint
	}
	if c.tried.item == item && item == c.selected {
		return c.tried.tint
	}
	return own
}

func (c *clothes) shownTint(of piece) appearance.Colour {
	return c.tintOf(of.ref(), appearance.Colour(of.Tint))
}

func (c *clothes) selection() (piece, bool) {
	for _, listed := range slices.Concat(c.worn.pieces, c.spare.pieces) {
		if listed.ref() == c.selected {
			return listed, true
		}
	}
	return piece{}, false
}

func (w *Window) showClothes(p *kit.Panel, area image.Rectangle, layers []*protocol.Worn) {
	c := &w.clothes
	c.worn.pieces, c.spare.pieces = sortOut(w.client.Inventory(), layers, w.host.Record)
	details := kit.CutBottom(&area, detailsHeight)
	w.showRail(p, kit.CutLeft(&area, (area.Dx()-kit.Gap)/2), "Wearing", &c.worn)
	kit.CutLeft(&area, kit.Gap)
	w.showRail(p, area, "Carrying", &c.spare)
	rule(p, &details)
	chosen, ok := c.selection()
	if !ok {
		p.Hints(details, p.Screen.ClickHints("wear, dye or layer it", "put it straight on, or take it off")...)
		return
	}
	w.showButtons(p, kit.CutTop(&details, kit.Control), chosen, layers)
	// Otherwise the way there would be down the whole list.
	if c.leap && (chosen.garment() || chosen.record.Wearable == nil || !chosen.worn()) {
		p.FocusLast()
	}
	c.leap = false
	kit.CutTop(&details, 6)
	if why := chosen.fixed(); why != "" {
		colour := kit.Muted
		if chosen.garment() {
			colour = kit.Gold
		}
		explain(p, details, why, colour)
		return
	}
	if colours := kit.CutTop(&details, kit.PickerHeight); w.client.Wearables().GetNeedsDye() {
		w.showPots(p, colours, chosen)
	} else if rgb, changed := p.Picker(colours, &c.picker, uint32(c.shownTint(chosen)), dyesFor(chosen.record)); changed {
		c.draft.set(dye{chosen.ref(), appearance.Colour(rgb)})
	}
	w.showTexture(p, kit.CutBottom(&details, kit.Control), chosen)
}

// dyesFor lists a garment's own colour first.
func dyesFor(garment *assets.Record) []uint32 {
	own := uint32(garment.Wearable.Layer().Tint)
	dyes := []uint32{0xf4f0e8, 0x90949c, 0x282830, 0x7c5030, 0xb82838, 0xe87830, 0xf0c840, 0x58a048, 0x289890, 0x4888d8, 0x28347c, 0x8048a8, 0xe880b0}
	return append([]uint32{own}, slices.DeleteFunc(dyes, func(dye uint32) bool { return dye == own })...)
}

func (w *Window) showButtons(p *kit.Panel, row image.Rectangle, c piece, layers []*protocol.Worn) {
	button := func(label string) bool {
		defer kit.CutRight(&row, 4)
		return p.Button(kit.CutRight(&row, p.Screen.Width(label, kit.Strong)+20), label)
	}
	switch {
	case !c.worn():
		if button("Wear") {
			w.toggleWorn(c)
		}
		alike := func(other piece) bool { return other.kind() == c.kind() }
		if (c.garment() || c.record.Wearable == nil) && slices.ContainsFunc(w.clothes.worn.pieces, alike) && button("Add on top") {
			w.host.PutOn(c.ref(), c.record, true)
		}
	case c.garment() || c.record.Wearable == nil:
		if button("Take off") {
			w.toggleWorn(c)
		}
		if items := shifted(layers, c.ref(), -1); items != nil && button("↓ Under") {
			w.host.Await(w.client.Wear(items...), nil)
		}
		if items := shifted(layers, c.ref(), 1); items != nil && button("↑ Over") {
			w.host.Await(w.client.Wear(items...), nil)
		}
	}
	p.Text(row, c.name(), kit.Strong, kit.Ink)
}

func (w *Window) toggleWorn(c piece) {
	switch {
	case !c.worn():
		w.host.PutOn(c.ref(), c.record, false)
	case c.garment():
		w.host.Await(w.client.Wear(without(w.client.Wearables().GetWorn(), c.ref())...), nil)
	case c.record.Wearable == nil:
		w.host.Await(w.client.Detach(c.ref(), false), nil)
	}
}

// explain fills an area with a centred paragraph.
func explain(p *kit.Panel, area image.Rectangle, text string, colour kit.Colour) {
	lines := p.Screen.Wrap(text, kit.Body, min(area.Dx(), 360))
	area = kit.Centred(area, area.Dx(), len(lines)*kit.Line)
	for _, line := range lines {
		p.TextCentre(kit.CutTop(&area, kit.Line), line, kit.Body, colour)
	}
}
