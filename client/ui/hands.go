package ui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// hands act on what is in reach.
type hands struct {
	client  *client.Client
	errands *errands
	sight   *sight
	pilot   *pilot
	// naming is the creature that a name is being typed for, if its Ref is set.
	naming client.Thing
	field  kit.Field
}

func newHands(c *client.Client, e *errands, s *sight, p *pilot) *hands {
	return &hands{client: c, errands: e, sight: s, pilot: p, field: kit.Field{Prompt: "Type a name, then Enter", Limit: protocol.MaxName}}
}

// offer says what using a thing would do, or nothing if it has no use.
func offer(t client.Thing, r *assets.Record) string {
	switch {
	case r.Door:
		return cmp.Or(t.Name, r.Name)
	case r.Portable:
		return "Take " + counted(t, r)
	case r.Source != nil && t.Look == 0:
		return "Pick from " + cmp.Or(t.Name, r.Name)
	case r.Capacity > 0:
		return "Open " + cmp.Or(t.Name, r.Name)
	}
	return ""
}

func counted(t client.Thing, r *assets.Record) string {
	if t.Count > 1 {
		return fmt.Sprintf("%s ×%d", cmp.Or(t.Name, r.Name), t.Count)
	}
	return cmp.Or(t.Name, r.Name)
}

func usable(t client.Thing, r *assets.Record) bool { return offer(t, r) != "" }

func nameless(t client.Thing, r *assets.Record) bool { return r.Speed > 0 && t.Name == "" }

func (h *hands) use() {
	t, ok := h.sight.nearest(usable)
	if !ok || h.pilot.travelling() {
		return
	}
	switch r := h.sight.Record(t.Record); {
	case r.Door:
		h.pilot.travel(h.client.Use(t.Ref))
	case r.Portable:
		h.errands.Await(h.client.Take(t.Ref), h.errands.confirm("Took "+counted(t, r)))
	case r.Source != nil:
		h.errands.Await(h.client.Use(t.Ref), h.errands.confirm("Picked "+h.sight.Record(r.Source.Yield).Name))
	default:
		h.errands.Await(h.client.Use(t.Ref), nil)
	}
}

func (h *hands) name(s *kit.Screen) {
	if t, ok := h.sight.nearest(nameless); ok {
		h.naming = t
		h.field.SetText("")
		s.Focus(&h.field)
	}
}

func (h *hands) showPrompt(s *kit.Screen, cam scene.Camera) {
	if h.pilot.Flying() && !h.sight.avatar.Velocity.IsZero() || h.naming.Ref != 0 {
		return
	}
	if t, ok := h.sight.nearest(nameless); ok {
		h.prompt(s, cam, t, kit.Hint{Key: "N", Does: "Name " + h.sight.Record(t.Record).Name})
	}
	if t, ok := h.sight.nearest(usable); ok {
		h.prompt(s, cam, t, kit.Hint{Key: "E", Does: offer(t, h.sight.Record(t.Record))})
	}
}

// prompt goes on the far side of a thing, so that it does not cover the avatar.
func (h *hands) prompt(s *kit.Screen, cam scene.Camera, t client.Thing, hint kit.Hint) {
	const height = 26
	at := cam.ToScreen(t.Pos.Sub(gmath.Vec{Y: 1.2}))
	if t.Pos.Y > h.sight.avatar.Pos.Y-0.7 {
		at = cam.ToScreen(t.Pos.Add(gmath.Vec{Y: 0.7})).Add(gmath.Vec{Y: height * s.Scale})
	}
	p := s.Tag("prompt "+hint.Key, at, s.HintWidth(hint, kit.Body)+14, height)
	area := p.Area()
	p.Round(area, 7, kit.Surface)
	kit.CutLeft(&area, 5)
	p.Hint(&area, hint, kit.Body)
}

func (h *hands) showNaming(s *kit.Screen) {
	if h.naming.Ref == 0 {
		return
	}
	screen := s.Bounds
	p, area := s.Card("naming", kit.Centred(kit.CutTop(&screen, screen.Dy()*3/5), 300, 100))
	p.Text(kit.CutTop(&area, kit.Control), "Name this "+h.sight.Record(h.naming.Record).Name, kit.Heading, kit.Gold)
	p.Text(kit.CutTop(&area, kit.Line), "A creature with a name is kept for good.", kit.Small, kit.Muted)
	s.Focus(&h.field)
	edit, name := p.Field(kit.CutBottom(&area, kit.Control+4), &h.field), strings.TrimSpace(h.field.Text())
	if edit == kit.Entered && name != "" {
		h.errands.Await(h.client.Rename(h.naming.Ref, name), nil)
	}
	if edit == kit.Entered || edit == kit.Escaped {
		h.naming = client.Thing{}
		s.Focus(nil)
	}
}
