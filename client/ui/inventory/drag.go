package inventory

import (
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// dragSlack is how far the mouse may slip in a click.
const dragSlack = 5

// drag is an item that the mouse has gone down on.
type drag struct {
	spot
	from   image.Point
	lifted bool
	// aim is what letting go in this frame would do, if anything. over is the shelf
	// that it would go to, and lit that of the last frame.
	aim       *move
	over, lit *shelf
}

// aimAt notes what letting go over a shelf would do.
func (w *Window) aimAt(side *pane, s *shelf) {
	d := &w.drag
	switch {
	case !d.lifted || d.item.bound && side == &w.chest:
	case s.worn:
		if w.aimAtBody(); d.aim != nil {
			d.over = s
		}
	case d.item.point != "" && s.Ref == d.item.holder:
		d.aim, d.over = &move{label: "Take off", verb: detach}, s
	case side.accepts(s.Ref, d.item):
		d.aim, d.over = &move{label: "Into " + s.Name, to: s.Ref}, s
	}
}

func (w *Window) aimAtBody() {
	if d := &w.drag; d.side == &w.own && d.item.point == "" && (d.item.record.Wearable != nil || d.item.record.Attachable()) {
		d.aim = &move{label: "Wear", verb: wear}
	}
}

// showDrag carries the item with the mouse, and moves it when that lets go. A click
// that carries it nowhere opens its menu. body is where the avatar shows.
func (w *Window) showDrag(s *kit.Screen, body image.Rectangle) {
	d := &w.drag
	if d.item.ref == 0 {
		return
	}
	switch {
	case !d.lifted || d.side != &w.own || !s.PointsAtWorld():
	case s.Pointer().In(body):
		w.aimAtBody()
	case !d.item.bound:
		d.aim = new(putDown(d.item))
	}
	if !s.Input.Down {
		ended := *d
		if *d = (drag{}); ended.aim != nil {
			w.perform(ended.item, 0, *ended.aim)
		} else if !ended.lifted {
			s.Cue(kit.Clicked)
			w.menu = menu{item: ended.item.ref, side: ended.side, slot: ended.slot}
		}
		return
	}
	slip := s.Pointer().Sub(d.from)
	if d.lifted = d.lifted || slip.X*slip.X+slip.Y*slip.Y > dragSlack*dragSlack; !d.lifted {
		return
	}
	at := s.Pointer()
	p := s.Label("dragged", kit.Centred(image.Rectangle{Min: at, Max: at}, kit.SlotSize, kit.SlotSize))
	p.Icon(kit.Centred(p.Area(), 32, 32), w.host.Icon(d.item.record.Sprite))
	if d.aim != nil {
		p = s.Label("drag's aim", s.Beside(kit.Rect(at.X+14, at.Y, 0, 12), s.Width(d.aim.label, kit.Strong)+2*kit.Gap, 22))
		p.Round(p.Area(), 4, kit.Gold)
		p.TextCentre(p.Area(), d.aim.label, kit.Strong, kit.Night)
	}
}
