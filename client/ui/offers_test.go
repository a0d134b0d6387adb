package ui

import (
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/protocol"
)

func offered(s *sight) string {
	var words []string
	_, offers := s.target()
	for _, o := range offers {
		words = append(words, new(input.Usual()).Of(o.action)[0].String()+" "+o.label)
	}
	return strings.Join(words, ", ")
}

func TestOffers(t *testing.T) {
	s := newSight(demo.Content().FS)
	for record, want := range map[string]string{
		"stool":     "E Sit on Stool, Q Take, R Wear",
		"cart":      "E Ride Cart",
		"lantern":   "E Take Lantern, Q Use, R Wear",
		"backpack":  "E Take Backpack, Q Open, R Wear",
		"boots":     "E Take Boots, R Wear",
		"mannequin": "E Dress Mannequin like you",
		"tailor":    "E Talk to Tailor",
	} {
		if s.see(client.Thing{}, []client.Thing{thing(2, record, 1, 0)}); offered(s) != want {
			t.Errorf("%s offers %q, want %q", record, offered(s), want)
		}
	}
}

func seated(t client.Thing, seat uint64, speed float64) client.Thing {
	t.Guise, t.Velocity = &client.Guise{Guise: &protocol.Guise{Seat: seat}}, gmath.Vec{X: speed}
	return t
}

func TestSeatsStayUnderTheirRiders(t *testing.T) {
	s, self := newSight(demo.Content().FS), thing(1, "player", 1, 0)
	s.see(seated(self, 2, 4), []client.Thing{thing(2, "cart", 0, 0)})
	if s.things[0].Pose != s.avatar.Pose || offered(s) != "E Stand up" {
		t.Errorf("the cart is at %+v, and the offer is %q", s.things[0].Pose, offered(s))
	}
	s.see(self, []client.Thing{thing(2, "stool", 0, 0), seated(thing(3, "player", 0.1, 0), 2, 0)})
	if s.things[0].Pos != s.things[1].Pos || offered(s) != "" {
		t.Errorf("another's stool is at %v, and offers %q", s.things[0].Pos, offered(s))
	}
	s.see(seated(self, 2, 4), []client.Thing{thing(2, "stool", 0, 0)})
	if !s.things[0].Pos.IsZero() || figure(s, s.avatar).Sitting {
		t.Errorf("walking off took the stool to %v, or left the avatar sitting", s.things[0].Pos)
	}
}
