package ui

import (
	"cmp"
	"image"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// powers shows attachments' requests for the controls and the camera, and the way
// to take those back.
type powers struct {
	client  *client.Client
	errands *errands
	sight   *sight
}

func powerName(power protocol.Power) string {
	if power == protocol.Power_POWER_CAMERA {
		return "camera"
	}
	return "controls"
}

// show cuts the room that it takes from the top of free.
func (w powers) show(s *kit.Screen, free *image.Rectangle) {
	grants := w.client.Grants()
	if lent := grants.GetControls(); lent != nil {
		w.showLent(s, free, lent.Item, protocol.Power_POWER_CONTROLS)
	}
	if lent := grants.GetCamera(); lent != nil {
		w.showLent(s, free, lent.Item, protocol.Power_POWER_CAMERA)
	}
	if asks := w.client.Asks(); len(asks) > 0 {
		w.showAsk(s, free, asks[0])
	}
}

func (w powers) showLent(s *kit.Screen, free *image.Rectangle, item uint64, power protocol.Power) {
	const height = kit.Control + kit.Gap
	name := "an attachment"
	for _, held := range w.client.Inventory() {
		if held.Ref == item {
			name = cmp.Or(held.Name, w.sight.Record(held.Record).Name)
		}
	}
	text, back := "Your "+powerName(power)+": lent to "+name, s.HintFor(input.Refuse, "Take back")
	button := s.HintWidth(back, kit.Strong) + 16
	p, _ := s.Card("lent "+powerName(power), kit.Centred(kit.CutTop(free, height+4), s.Width(text, kit.Body)+button+2*kit.Pad+4, height))
	area := p.Area().Inset(4)
	if p.KeyButton(kit.CutRight(&area, button), back) || s.Pressed(input.Refuse) && len(w.client.Asks()) == 0 {
		w.errands.Await(w.client.Grant(ref.Num(item), power, false), nil)
	}
	p.TextCentre(area, text, kit.Body, kit.Sky)
}

func (w powers) showAsk(s *kit.Screen, free *image.Rectangle, ask *protocol.Ask) {
	const width, height = 320, 92
	p, area := s.Card("ask", kit.Centred(kit.CutTop(free, height+4), width, height))
	p.Outline(p.Area(), 8, kit.Gold)
	p.TextCentre(kit.CutTop(&area, 22), "Lend your "+powerName(ask.Power)+" to "+ask.Name+"?", kit.Strong, kit.Gold)
	p.TextCentre(kit.CutTop(&area, kit.Line), "You can take back what you have lent at any time.", kit.Small, kit.Muted)
	row := kit.CutBottom(&area, kit.Control)
	allow := p.KeyButton(kit.CutLeft(&row, row.Dx()/2-3), s.HintFor(input.Allow, "Allow")) || s.Pressed(input.Allow)
	refuse := p.KeyButton(kit.CutRight(&row, row.Dx()-6), s.HintFor(input.Refuse, "Refuse")) || s.Pressed(input.Refuse)
	if allow || refuse {
		w.errands.Await(w.client.Grant(ref.Num(ask.Item), ask.Power, !refuse), nil)
	}
}
