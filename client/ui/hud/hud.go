// Package hud draws what attachments on the HUD points show their wearer.
package hud

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// Host is the game that HUDs are shown over.
type Host interface {
	// Record never returns nil.
	Record(id string) *assets.Record
	Icon(sprite string) *ebiten.Image
}

const (
	// iconWidth is that of a HUD with only pictures.
	iconWidth = 32
	minWidth  = 72
	maxWidth  = 180
	// maxLines bounds one text element.
	maxLines = 4
)

// Show draws HUDs within free, clear of what is taken. It returns all that is then
// taken, and the scripted item whose HUD has been clicked, or zero.
func Show(s *kit.Screen, free image.Rectangle, taken Places, huds []client.Hud, host Host) (_ Places, clicked ref.Num) {
	for _, h := range huds {
		record, elements := host.Record(h.Record), h.Elements
		if len(elements) == 0 {
			elements = []*protocol.Hud_Element{
				{Kind: &protocol.Hud_Element_Sprite{Sprite: record.Sprite}},
				{Kind: &protocol.Hud_Element_Text{Text: cmp.Or(h.Name, record.Name)}},
			}
		}
		width, height := iconWidth, 0
		for _, e := range elements {
			if e.GetSprite() == "" {
				width = max(width, minWidth)
			}
			width = max(width, min(s.Width(e.GetText(), kit.Strong), maxWidth, free.Dx()-2*kit.Pad))
		}
		for _, e := range elements {
			height += heightOf(s, e, width)
		}
		place, ok := taken.add(free, h.Point, image.Pt(width+2*kit.Pad, min(height+2*kit.Gap, free.Dy())))
		if !ok {
			continue
		}
		p, area := s.Card(fmt.Sprint("hud ", h.Ref), place)
		for _, e := range elements {
			showElement(p, kit.Rect(area.Min.X, area.Min.Y, width, heightOf(s, e, width)), e, host)
			area.Min.Y += heightOf(s, e, width)
		}
		if record.Script != "" && p.Pointed(p.Area()) {
			if p.Outline(p.Area(), 8, kit.Gold); s.Input.Click {
				clicked = ref.Num(h.Ref)
			}
		}
	}
	return taken, clicked
}

func linesOf(s *kit.Screen, text string, width int) []string {
	lines := s.Wrap(text, kit.Strong, width)
	return lines[:min(len(lines), maxLines)]
}

func heightOf(s *kit.Screen, e *protocol.Hud_Element, width int) int {
	switch e.Kind.(type) {
	case *protocol.Hud_Element_Sprite:
		return 36
	case *protocol.Hud_Element_Bar:
		return 14
	case *protocol.Hud_Element_Arrow:
		return 52
	}
	return len(linesOf(s, e.GetText(), width)) * kit.Line
}

func showElement(p *kit.Panel, r image.Rectangle, e *protocol.Hud_Element, host Host) {
	colour := func(usual kit.Colour) kit.Colour {
		if e.Colour == 0 {
			return usual
		}
		return kit.Opaque(e.Colour)
	}
	switch kind := e.Kind.(type) {
	case *protocol.Hud_Element_Text:
		for _, line := range linesOf(p.Screen, kind.Text, r.Dx()) {
			p.TextCentre(kit.CutTop(&r, kit.Line), line, kit.Strong, colour(kit.Ink))
		}
	case *protocol.Hud_Element_Sprite:
		p.Icon(kit.Centred(r, 32, 32), host.Icon(kind.Sprite))
	case *protocol.Hud_Element_Bar:
		track := kit.Centred(r, r.Dx(), 6)
		p.Round(track, 3, kit.Raised)
		if kind.Bar > 0 {
			p.Round(kit.CutLeft(&track, int(min(kind.Bar, 1)*float32(track.Dx()))), 3, colour(kit.Green))
		}
	case *protocol.Hud_Element_Arrow:
		dial := kit.Centred(r, 46, 46)
		p.Round(dial, 23, kit.Well)
		p.Outline(dial, 23, kit.Hover)
		if radians := math.Mod(float64(kind.Arrow), 2*math.Pi); !math.IsNaN(radians) {
			p.Arrow(dial.Inset(5), radians, colour(kit.Gold))
		}
	}
}
