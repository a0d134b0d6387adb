package wardrobe

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

const rowHeight = 36

// piece is an item that the wardrobe lists.
type piece struct {
	*protocol.Item
	record *assets.Record
	// layer is its place in the list of wearables, from 1, or zero.
	layer    int
	textured bool
}

func (c piece) ref() ref.Num  { return ref.Num(c.Ref) }
func (c piece) name() string  { return cmp.Or(c.Name, c.record.Name) }
func (c piece) worn() bool    { return c.Point != "" }
func (c piece) garment() bool { return c.record.Wearable != nil && !c.record.Wearable.Type.Body() }

// kind is a wearable's type, or where an attachment goes.
func (c piece) kind() string {
	if c.record.Wearable != nil {
		return c.record.Wearable.Type.String()
	}
	return kit.PointName(cmp.Or(c.Point, c.record.Point))
}

// rank puts garments first, by type, then attachments, and body parts last.
func (c piece) rank() int {
	switch {
	case c.garment():
		return int(c.record.Wearable.Type)
	case c.record.Wearable == nil:
		return 1 << 8
	}
	return 1<<9 + int(c.record.Wearable.Type)
}

// fixed says why a piece can be neither dyed nor given a texture, if that is so.
func (c piece) fixed() string {
	switch {
	case c.record.Wearable == nil:
		return "An attachment cannot be dyed. Choose its point in the inventory."
	case !c.garment():
		return "A body part cannot be dyed or taken off, only replaced. Its sliders are under Body."
	case c.NoModify:
		return "Its maker does not let this be altered: it cannot be dyed or given a texture."
	}
	return ""
}

// sortOut parts an inventory into what is worn, outer layers first, and what could be.
func sortOut(items []*protocol.Item, layers []*protocol.Worn, record func(string) *assets.Record) (worn, spare []piece) {
	for _, item := range items {
		c := piece{Item: item, record: record(item.Record)}
		c.layer = 1 + slices.IndexFunc(layers, func(w *protocol.Worn) bool { return w.Item == item.Ref })
		c.textured = c.layer > 0 && len(layers[c.layer-1].Texture) > 0
		if c.worn() {
			worn = append(worn, c)
		} else if c.record.Wearable != nil || c.record.Point != "" {
			spare = append(spare, c)
		}
	}
	order := func(a, b piece) int {
		return cmp.Or(a.rank()-b.rank(), b.layer-a.layer, cmp.Compare(a.name(), b.name()), cmp.Compare(a.Ref, b.Ref))
	}
	slices.SortFunc(worn, order)
	slices.SortFunc(spare, order)
	return worn, spare
}

// rail is a list of pieces.
type rail struct {
	pieces []piece
	first  int
}

func (w *Window) showRail(p *kit.Panel, area image.Rectangle, title string, r *rail) {
	p.Text(kit.CutTop(&area, kit.Line), title, kit.SmallStrong, kit.Muted)
	area.Max.Y -= area.Dy() % rowHeight
	p.Round(area, 6, kit.Well)
	if len(r.pieces) == 0 {
		p.TextCentre(area, "Nothing", kit.Body, kit.Muted)
	}
	var last int
	r.first, last = p.Scroll(&area, r.first, len(r.pieces), rowHeight)
	for _, c := range r.pieces[r.first:last] {
		row := kit.CutTop(&area, rowHeight)
		pointed := p.Focusable(row)
		if pointed && (p.Screen.Input.Click || p.Screen.Input.RightClick) {
			w.clothes.selected, w.clothes.leap = c.ref(), p.Screen.Steering() && p.Screen.Input.Click
			p.Screen.Cue(kit.Clicked)
		}
		if pointed && p.Screen.Input.RightClick {
			w.toggleWorn(c)
		}
		if c.ref() == w.clothes.selected {
			p.Round(row, 6, kit.Raised)
			p.Outline(row, 6, kit.Gold)
		} else if pointed {
			p.Round(row, 6, kit.Raised)
		}
		icon := kit.Centred(kit.CutLeft(&row, rowHeight+kit.Gap), 32, 32)
		p.Round(icon, 3, kit.Socket)
		p.Icon(icon, w.icon(c.record))
		kit.CutRight(&row, 6)
		kind, colour := c.kind(), kit.Muted
		if c.garment() && c.NoModify {
			kind, colour = "locked", kit.Gold
		}
		if c.garment() {
			centre := kit.Centred(kit.CutRight(&row, 14), 0, 0).Min
			p.Dot(centre, 6, kit.Muted)
			p.Dot(centre, 5, kit.Opaque(c.Tint))
			kit.CutRight(&row, 4)
		}
		room := max(row.Dx()-p.Screen.Width(c.name(), kit.Body)-6, 0)
		if width := p.Screen.Width(kind, kit.Small); width <= room && !strings.EqualFold(kind, c.name()) {
			p.TextRight(kit.CutRight(&row, width), kind, kit.Small, colour)
		}
		p.Text(row, c.name(), kit.Body, kit.Ink)
	}
}
