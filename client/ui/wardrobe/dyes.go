package wardrobe

import (
	"cmp"
	"image"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// pot is a dye that the player has some of.
type pot struct {
	record *assets.Record
	count  int
}

func potsIn(items []*protocol.Item, record func(string) *assets.Record) (pots []pot) {
	for _, item := range items {
		r := record(item.Record)
		if r.Dye == nil {
			continue
		}
		at := slices.IndexFunc(pots, func(p pot) bool { return p.record.ID == r.ID })
		if at < 0 {
			at, pots = len(pots), append(pots, pot{record: r})
		}
		pots[at].count += max(int(item.Count), 1)
	}
	slices.SortFunc(pots, func(a, b pot) int { return cmp.Compare(a.record.Name, b.record.Name) })
	return pots
}

// showPots takes the place of the colour picker in a game where dyeing uses up a
// dye. A pot is only tried on until the player says to use it.
func (w *Window) showPots(p *kit.Panel, area image.Rectangle, garment piece) {
	c, pots := &w.clothes, potsIn(w.client.Inventory(), w.host.Record)
	if len(pots) == 0 {
		explain(p, area, "You have no dye. Colouring a garment uses up one pot.", kit.Muted)
		return
	}
	row, columns := kit.CutTop(&area, kit.SlotSize), max((area.Dx()-10)/kit.SlotSize, 1)
	c.firstPots, _ = p.Scroll(&row, c.firstPots, (len(pots)+columns-1)/columns, kit.SlotSize)
	for _, held := range pots[c.firstPots*columns : min((c.firstPots+1)*columns, len(pots))] {
		slot, rim, tried := kit.CutLeft(&row, kit.SlotSize), kit.Night, dye{garment.ref(), *held.record.Dye}
		if p.Clicked(slot) {
			c.tried = tried
		}
		if c.tried == tried {
			rim = kit.Gold
		} else if p.Pointed(slot) {
			rim = kit.Muted
		}
		p.Slot(slot, w.icon(held.record), rim)
		p.Tally(slot, kit.Brief(held.count))
	}

	line := kit.CutBottom(&area, kit.Control+2)
	at := slices.IndexFunc(pots, func(held pot) bool { return c.tried == dye{garment.ref(), *held.record.Dye} })
	switch {
	case at < 0:
		p.Text(line, "Choose a dye to try it on. Trying costs nothing.", kit.Body, kit.Muted)
	case c.tried.tint == appearance.Colour(garment.Tint):
		p.Text(line, "It is that colour already.", kit.Body, kit.Muted)
	default:
		if p.Toggle(kit.CutLeft(&line, 90), "Dye it", true) {
			c.draft.set(c.tried)
			c.tried = dye{}
		}
		kit.CutLeft(&line, kit.Gap)
		p.Text(line, "Uses up one "+pots[at].record.Name+".", kit.Body, kit.Gold)
	}
}
