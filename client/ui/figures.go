package ui

import (
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/ref"
)

// figure returns a thing as the scene draws it, in its guise if it has one.
func figure(seen *sight, t client.Thing) scene.Figure {
	f := scene.Figure{
		Ref: t.Ref, Sprite: seen.Record(t.Record).Sprite, Look: t.Look,
		Pos: t.Pos, Velocity: t.Velocity, Facing: t.Facing, Flying: t.Flying,
	}
	if t.Guise == nil {
		return f
	}
	f.Sitting, f.Light = t.Guise.Seat != 0, light(t.Guise.Light)
	if body := t.Guise.Body; body != nil {
		f.Body = &scene.Body{Key: body.Key, Bakes: body.Bakes, Params: body.Params}
	}
	for _, a := range t.Guise.Attached {
		f.Attached = append(f.Attached, scene.Attachment{
			Sprite: seen.Record(a.Record).Sprite, Point: a.Point, Look: int(a.Look), Light: light(a.Light),
		})
	}
	return f
}

func light(l *protocol.Light) scene.Light {
	return scene.Light{Radius: float64(l.GetRadius()), Colour: appearance.Colour(l.GetColour())}
}

// seatOf returns what a thing sits on or rides, or zero.
func seatOf(t client.Thing) ref.Num {
	if t.Guise == nil {
		return 0
	}
	return ref.Num(t.Guise.GetSeat())
}

// seatRiders puts each seat exactly under its rider. Otherwise a cart would trail
// the predicted avatar by a round trip.
func (s *sight) seatRiders() {
	s.taken = s.taken[:0]
	seat := func(rider *client.Thing) {
		at := s.index(seatOf(*rider))
		if at < 0 {
			return
		}
		under := &s.things[at]
		switch {
		case s.Record(under.Record).Ride:
			under.Pose = rider.Pose
		case rider.Velocity.IsZero():
			under.Pos, under.Velocity = rider.Pos, gmath.Vec{}
		default:
			// Walking stands up, though the server has yet to say so.
			rider.Guise = standing(rider.Guise)
			return
		}
		s.taken = append(s.taken, under.Ref)
	}
	for i := range s.things {
		seat(&s.things[i])
	}
	seat(&s.avatar)
}

func (s *sight) isTaken(seat ref.Num) bool { return slices.Contains(s.taken, seat) }

// headroom returns how many tiles above its feet a thing's labels begin.
func headroom(t client.Thing) float64 {
	if t.Guise != nil && t.Guise.Body != nil {
		return 1.85
	}
	return 1.2
}

func standing(g *client.Guise) *client.Guise {
	return &client.Guise{Guise: &protocol.Guise{Attached: g.Attached, Light: g.Light}, Body: g.Body}
}
