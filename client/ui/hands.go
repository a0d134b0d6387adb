package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/wardrobe"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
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
	return &hands{client: c, errands: e, sight: s, pilot: p, field: kit.Field{Prompt: "Its name", Limit: protocol.MaxName}}
}

func nameless(t client.Thing, r *assets.Record) bool { return r.Speed > 0 && t.Name == "" }

// act carries out the offer whose action has been pressed. Run with Wear asks
// choosePoint instead.
func (h *hands) act(s *kit.Screen, choosePoint func(item ref.Num, name string)) {
	t, offers := h.sight.target()
	at := slices.IndexFunc(offers, func(o offer) bool { return s.Pressed(o.action) })
	if at < 0 || h.pilot.travelling() {
		return
	}
	switch r := h.sight.Record(t.Record); offers[at].verb {
	case enterIt:
		h.pilot.travel(h.client.Use(t.Ref))
	case takeIt:
		h.errands.Await(h.client.Take(t.Ref), nil)
	case sitOnIt:
		h.errands.Await(h.client.Sit(t.Ref), nil)
	case standUp:
		h.errands.Await(h.client.Sit(0), nil)
	case dressIt:
		h.errands.Await(h.client.Use(t.Ref), h.errands.confirm(nameOf(t, r)+" has copied your look"))
	case useIt:
		h.errands.Await(h.client.Use(t.Ref), nil)
	case wearIt:
		if r.Wearable == nil && s.Holding(input.Run) {
			choosePoint(t.Ref, nameOf(t, r))
		} else {
			h.wearFromGround(t.Ref, r, s.Holding(input.Run))
		}
	}
}

func (h *hands) wearFromGround(item ref.Num, r *assets.Record, add bool) {
	if r.Wearable == nil {
		h.PutOn(item, r, add)
		return
	}
	h.errands.Await(h.client.Take(item), func(outcome client.Outcome) {
		if outcome.Err == nil {
			h.PutOn(item, r, add)
		}
	})
}

// PutOn wears a garment or an attachment, in place of its like unless add is set.
func (h *hands) PutOn(item ref.Num, r *assets.Record, add bool) {
	if r.Wearable == nil {
		h.errands.Await(h.client.Attach(item, "", add), nil)
		return
	}
	h.errands.Await(h.client.Wear(wardrobe.With(h.client.Wearables().GetWorn(), item, r.Wearable.Type, add)...), nil)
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
	var placed []gmath.Rect
	if t, offers := h.sight.target(); offers != nil {
		var hints []kit.Hint
		for _, o := range offers {
			hints = append(hints, s.HintFor(o.action, o.label))
		}
		placed = append(placed, h.prompt(s, cam, t, nil, hints...))
	}
	if t, ok := h.sight.nearest(nameless); ok {
		h.prompt(s, cam, t, placed, s.HintFor(input.Name, "Name "+h.sight.Record(t.Record).Name))
	}
}

// prompt goes on the far side of a thing, so that it does not cover the avatar.
func (h *hands) prompt(s *kit.Screen, cam scene.Camera, t client.Thing, placed []gmath.Rect, hints ...kit.Hint) gmath.Rect {
	const height = 26
	at := cam.ToScreen(t.Pos.Sub(gmath.Vec{Y: headroom(t)}))
	if t.Pos.Y > h.sight.avatar.Pos.Y-0.7 {
		at = cam.ToScreen(t.Pos.Add(gmath.Vec{Y: 0.7})).Add(gmath.Vec{Y: height * s.Scale})
	}
	width := 4
	for _, hint := range hints {
		width += s.HintWidth(hint, kit.Body) + 10
	}
	place, _ := stack(tagAt(s, at, width, height), placed)
	p := s.Tag("prompt "+strconv.Itoa(len(placed)), gmath.Vec{X: at.X, Y: place.Max.Y}, width, height)
	area := p.Area()
	p.Round(area, 7, kit.Surface)
	for _, hint := range hints {
		kit.CutLeft(&area, 5)
		p.Hint(&area, hint, kit.Body)
		kit.CutLeft(&area, 5)
	}
	return place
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
