package inventory

import (
	"fmt"
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	rowHeight = 34
	indent    = 18
	// dragSlack is how far the mouse may slip in a click.
	dragSlack = 5
)

// drag is an item that the mouse has gone down on.
type drag struct {
	item   entry
	from   image.Point
	lifted bool
	// aim is what letting go in this frame would do, if anything.
	aim *move
}

func (w *Window) showRows(p *kit.Panel, area image.Rectangle, side *pane) {
	if len(side.entries) == 0 {
		p.TextCentre(area, "Empty", kit.Body, kit.Muted)
	}
	target, targetArea := side.Holder, p.Area()
	var last int
	side.first, last = p.Scroll(&area, side.first, len(side.entries), rowHeight)
	for _, e := range side.entries[side.first:last] {
		row := kit.CutTop(&area, rowHeight)
		for range e.depth {
			p.Fill(kit.Centred(kit.CutLeft(&row, indent), 2, rowHeight), kit.Raised)
		}
		w.showRow(p, row, side, e)
		if !p.Focusable(row) {
			continue
		}
		w.point(p.Screen, side, e)
		if e.isBag() {
			target, targetArea = Holder{Ref: e.ref, Name: e.name}, row
		} else if bag, ok := side.find(e.holder); ok {
			target, targetArea = Holder{Ref: bag.ref, Name: bag.name}, row
		}
	}
	if w.drag.lifted && (side == &w.own || !w.drag.item.bound) && p.Pointed(p.Area()) && side.accepts(target.Ref, w.drag.item) {
		w.drag.aim = &move{label: "Into " + target.Name, to: target.Ref}
		p.Outline(targetArea, 8, kit.Gold)
	}
}

func (w *Window) showRow(p *kit.Panel, row image.Rectangle, side *pane, e entry) {
	if e.ref == w.selected {
		p.Round(row, 6, kit.Hover)
	} else if p.Pointed(row) {
		p.Round(row, 6, kit.Raised)
	}
	p.Icon(kit.Centred(kit.CutLeft(&row, rowHeight+6), 32, 32), w.host.Icon(e.record.Sprite))
	kit.CutRight(&row, kit.Gap)
	if e.point != "" {
		worn := kit.PointName(e.point)
		badge := kit.CutRight(&row, p.Screen.Width(worn, kit.SmallStrong)+12)
		p.Round(kit.Centred(badge, badge.Dx(), 18), 9, kit.Gold.Fade(0.18))
		p.TextCentre(badge, worn, kit.SmallStrong, kit.Gold)
		kit.CutRight(&row, 6)
	}
	if e.isBag() {
		p.TextRight(kit.CutRight(&row, 52), fmt.Sprintf("%d of %d", side.stacks(e.ref), e.record.Capacity), kit.Small, kit.Muted)
	} else if e.count > 1 {
		p.TextRight(kit.CutRight(&row, 60), fmt.Sprintf("×%d", e.count), kit.Strong, kit.Ink)
	}
	kit.CutLeft(&row, 4)
	p.Text(row, e.name, kit.Body, kit.Ink)
}

// point acts on a click on an item.
func (w *Window) point(s *kit.Screen, side *pane, e entry) {
	switch {
	case s.Input.Click:
		if w.selected != e.ref {
			w.selected, w.count = e.ref, 0
		}
		w.drag = drag{item: e, from: s.Pointer()}
	case s.Input.RightClick && side == &w.chest:
		w.perform(e, 0, move{to: w.own.Ref})
	case s.Input.RightClick && w.chest.Ref != 0:
		w.perform(e, 0, move{to: w.chest.Ref})
	case s.Input.RightClick && usesFor(e) != nil:
		w.perform(e, 0, quickUse(e))
	}
}

// quickUse wears what is made to be worn, and otherwise does the likeliest thing.
func quickUse(e entry) move {
	if e.point == "" && e.record.Point != "" {
		return move{verb: wear}
	}
	return usesFor(e)[0]
}

// showDrag carries the item with the mouse, and moves it when that lets go.
func (w *Window) showDrag(s *kit.Screen) {
	d := &w.drag
	if d.item.ref == 0 {
		return
	}
	if _, owned := w.own.find(d.item.ref); owned && !d.item.bound && d.lifted && s.PointsAtWorld() {
		d.aim = &move{label: "Drop"}
	}
	if !s.Input.Down {
		if d.aim != nil {
			w.perform(d.item, w.count, *d.aim)
		}
		*d = drag{}
		return
	}
	slip := s.Pointer().Sub(d.from)
	if d.lifted = d.lifted || slip.X*slip.X+slip.Y*slip.Y > dragSlack*dragSlack; !d.lifted {
		return
	}
	label := d.item.name
	if d.aim != nil {
		label = d.aim.label
	}
	at := s.Pointer()
	p := s.Label("dragged", kit.Rect(at.X+6, at.Y+6, rowHeight+s.Width(label, kit.Strong)+kit.Pad+4, rowHeight))
	area := p.Area()
	p.Round(area, 6, kit.Raised)
	p.Icon(kit.Centred(kit.CutLeft(&area, rowHeight+4), 32, 32), w.host.Icon(d.item.record.Sprite))
	p.Text(area, label, kit.Strong, kit.Ink)
}
