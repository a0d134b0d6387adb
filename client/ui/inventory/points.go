package inventory

import (
	"image"
	"slices"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// placing is an item that the player is choosing a point for.
type placing struct {
	item  ref.Num
	name  string
	add   bool
	first int
}

// ChoosePoint asks the player where to attach an item, which may be on the ground.
func (w *Window) ChoosePoint(item ref.Num, name string) { w.placing = placing{item: item, name: name} }

// showPoints takes the place of the inventory's pane.
func (w *Window) showPoints(s *kit.Screen, place image.Rectangle) {
	const columns, height = 2, kit.Control + 2
	p, area := s.Window("points", place)
	c, top := &w.placing, kit.CutTop(&area, kit.Control)
	done := p.Closer(&top)
	p.Text(top, "Attach "+c.name, kit.Heading, kit.Gold)
	kit.CutTop(&area, 6)
	mode := kit.CutTop(&area, kit.Control)
	if p.Toggle(kit.CutLeft(&mode, mode.Dx()/2-2), "Replace", !c.add) {
		c.add = false
	}
	if p.Toggle(kit.CutRight(&mode, mode.Dx()-4), "Add", c.add) {
		c.add = true
	}
	p.TextCentre(kit.CutBottom(&area, kit.Line), "A dot marks a point in use. Only you see a HUD.", kit.Small, kit.Muted)
	p.Fill(kit.Centred(kit.CutTop(&area, 11), area.Dx(), 1), kit.Edge)

	rows := slices.Collect(slices.Chunk(slices.Concat(w.host.BodyPoints(), appearance.HUDPoints()), columns))
	items := w.client.Inventory()
	var last int
	c.first, last = p.Scroll(&area, c.first, len(rows), height)
	for _, points := range rows[c.first:last] {
		row := kit.CutTop(&area, height)
		for _, point := range points {
			button := kit.CutLeft(&row, area.Dx()/columns).Inset(1)
			if p.Button(button, kit.PointName(point)) {
				w.host.Await(w.client.Attach(c.item, point, c.add), nil)
				done = true
			}
			if slices.ContainsFunc(items, func(i *protocol.Item) bool { return i.Point == point }) {
				p.Dot(button.Min.Add(image.Pt(6, 6)), 3, kit.Gold)
			}
		}
	}
	if done {
		w.placing = placing{}
	}
}
