package inventory

import (
	"fmt"
	"image"
	"slices"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// shelf is a group of slots: what is worn, or what one holder has.
type shelf struct {
	Holder
	heading string
	worn    bool
	entries []entry
}

// row is one line of a shelf's slots. Those past its entries are empty.
type row struct {
	shelf   *shelf
	headed  bool
	slots   int
	entries []entry
}

const headingHeight = 20

func (r row) height() int {
	if r.headed {
		return kit.SlotSize + headingHeight
	}
	return kit.SlotSize
}

// rowsOf lays out what is worn, if the holder wears things, then the holder's own
// slots, and then each bag's.
func rowsOf(l listing, wears bool, columns int) (rows []row) {
	worn, shelves := &shelf{Ref: l.Ref, heading: "Worn", worn: true}, []*shelf{{Holder: l.Holder, heading: "Contents"}}
	for i, e := range l.entries {
		on := worn
		if e.point == "" || e.depth > 0 {
			on = shelves[slices.IndexFunc(shelves, func(s *shelf) bool { return s.Ref == e.holder })]
		}
		on.entries = append(on.entries, e)
		// A chest that is being carried to its place is no bag, until something is in it.
		if e.isBag() && !e.record.Furniture || i+1 < len(l.entries) && l.entries[i+1].holder == e.ref {
			shelves = append(shelves, &shelf{Ref: e.ref, Name: e.name, Capacity: e.record.Capacity, heading: e.name})
		}
	}
	if wears {
		shelves[0].heading = l.Name
		shelves = slices.Insert(shelves, 0, worn)
	}
	for _, s := range shelves {
		slots := max(s.Capacity, len(s.entries))
		if s.Capacity == 0 {
			slots = (slots/columns + 1) * columns
		}
		for at := 0; at < slots; at += columns {
			held := s.entries[min(at, len(s.entries)):min(at+columns, len(s.entries))]
			rows = append(rows, row{shelf: s, headed: at == 0, slots: min(columns, slots-at), entries: held})
		}
	}
	return rows
}

// lastFirst returns how far rows can scroll, in a given height.
func lastFirst(rows []row, height int) int {
	for i, r := range slices.Backward(rows) {
		if height -= r.height(); height < 0 {
			return i + 1
		}
	}
	return 0
}

// pane is one side of the window.
type pane struct {
	listing
	// items and columns are what listing and rows were made from.
	items   []*protocol.Item
	columns int
	rows    []row
	first   int
}

// fill lays the pane out again if anything has changed.
func (side *pane) fill(root Holder, items []*protocol.Item, wears bool, columns int, host Host) {
	if root != side.Holder || columns != side.columns || !slices.Equal(items, side.items) {
		side.listing, side.items, side.columns = newListing(root, items, host.Record), items, columns
		side.rows = rowsOf(side.listing, wears, columns)
	}
}

func (side *pane) height() (total int) {
	for _, r := range side.rows {
		total += r.height()
	}
	return total
}

// showSlots takes the corner of the pane on the screen.
func (w *Window) showSlots(p *kit.Panel, corner image.Point, area image.Rectangle, side *pane) {
	// Rows differ in height, so the bar is told only how many steps it has.
	side.first, _ = p.Scroll(&area, side.first, area.Dy()/kit.SlotSize+lastFirst(side.rows, area.Dy()), kit.SlotSize)
	for _, r := range side.rows[side.first:] {
		if r.height() > area.Dy() {
			break
		}
		line := kit.CutLeft(new(kit.CutTop(&area, r.height())), side.columns*kit.SlotSize)
		if p.Pointed(line) {
			w.aimAt(side, r.shelf)
		}
		if r.headed {
			showHeading(p, kit.CutTop(&line, headingHeight).Inset(2), r.shelf)
		}
		for i := range r.slots {
			if slot := kit.CutLeft(&line, kit.SlotSize); i < len(r.entries) {
				w.showItem(p, slot, corner, side, r.entries[i])
			} else {
				p.Focusable(slot)
				p.Slot(slot, nil, w.rimOf(r.shelf))
			}
		}
	}
}

func (w *Window) rimOf(s *shelf) kit.Colour {
	if s == w.drag.lit {
		return kit.Gold.Mix(kit.Well, 0.3)
	}
	return kit.Raised.Mix(kit.Well, 0.4)
}

func showHeading(p *kit.Panel, r image.Rectangle, s *shelf) {
	if s.Capacity > 0 {
		colour := kit.Muted
		if len(s.entries) >= s.Capacity {
			colour = kit.Red
		}
		p.TextRight(kit.CutRight(&r, 70), fmt.Sprintf("%d of %d", len(s.entries), s.Capacity), kit.Small, colour)
	}
	p.Text(r, s.heading, kit.SmallStrong, kit.Muted)
}

func (w *Window) showItem(p *kit.Panel, slot image.Rectangle, corner image.Point, side *pane, e entry) {
	if e.point == "" {
		p.Prefer(slot)
	}
	pointed, rim := p.Focusable(slot), kit.Rim
	if pointed || e.ref == w.menu.item || e.ref == w.drag.item.ref {
		rim = kit.Gold
	}
	p.Slot(slot, w.host.Icon(e.record.Sprite), rim)
	if e.count > 1 {
		p.Tally(slot, kit.Brief(e.count))
	} else if e.record.Wearable != nil && !e.record.Wearable.Type.Body() {
		p.Dot(slot.Max.Sub(image.Pt(9, 9)), 5, kit.Night)
		p.Dot(slot.Max.Sub(image.Pt(9, 9)), 4, kit.Opaque(e.tint))
	}
	if !pointed {
		return
	}
	w.pointed = spot{e, side, slot.Add(corner)}
	switch in := p.Screen.Input; {
	case w.drag.lifted && e.isBag():
		w.aimAt(side, &shelf{Ref: e.ref, Name: e.name})
	case w.drag.lifted && w.drag.item.fitsOn(e):
		w.drag.aim = &move{label: "Merge", to: e.holder}
	case in.Click:
		w.drag = drag{spot: w.pointed, from: p.Screen.Pointer()}
	case in.RightClick:
		if m, ok := w.quickMove(w.pointed); ok {
			p.Screen.Cue(kit.Clicked)
			w.perform(e, 0, m)
		}
	}
}

// spot is an item, and where it shows on the screen.
type spot struct {
	item entry
	side *pane
	slot image.Rectangle
}

// quickMove returns what a right click does.
func (w *Window) quickMove(at spot) (move, bool) {
	switch e, uses := at.item, usesFor(at.item); {
	case at.side == &w.chest:
		return move{label: "Take", to: w.own.Ref}, true
	case w.chest.Ref != 0 && !e.bound:
		return move{label: "Store", to: w.chest.Ref}, true
	case e.record.Furniture && !e.bound:
		return move{label: "Set out", verb: setOut}, true
	case e.point == "" && e.record.Point != "":
		return move{label: "Wear", verb: wear}, true
	case e.point != "" || e.record.Script != "" || e.record.Wearable != nil:
		return uses[0], true
	}
	return move{}, false
}
