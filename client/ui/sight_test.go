package ui

import (
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/world/ref"
)

func thing(num ref.Num, record string, x, y float64) client.Thing {
	return client.Thing{Ref: num, Record: record, Pos: gmath.Vec{X: x, Y: y}}
}

func TestTargetIsTheNearestThingWithAUse(t *testing.T) {
	bare, pet := thing(1, "berry-bush", 0.2, 0), thing(2, "cat", 0.3, 0)
	bare.Look, pet.Name = 1, "Tib"
	s := newSight(demo.Content().FS)
	s.see(client.Thing{}, []client.Thing{
		bare, pet, thing(3, "player", 0.4, 0), thing(4, "no-such-record", 0.5, 0), thing(5, "hen", 0.6, 0),
		thing(8, "chest", 0, 1), thing(7, "apple", 1, 0), thing(9, "player", 3, 0),
	})
	if got, offers := s.target(); got.Ref != 7 || offers[0].label != "Take Apple" {
		t.Errorf("E would act on %+v", got)
	}
	if got, _ := s.nearest(nameless); got.Ref != 5 {
		t.Errorf("N would name %+v", got)
	}
	if players := s.PlayersInReach(); len(players) != 1 || players[0].Ref != 3 {
		t.Errorf("in reach: %+v", players)
	}
	s.see(client.Thing{}, []client.Thing{thing(7, "apple", 2, 2)})
	if got, offers := s.target(); offers != nil {
		t.Errorf("E would act on %+v, which is out of reach", got)
	}
}

func TestDoorOpensOnceForEachWalkIntoIt(t *testing.T) {
	const door = 5
	north, east := gmath.Vec{Y: -1}, gmath.Vec{X: 1}
	s := newSight(demo.Content().FS)
	var latch doorLatch
	for _, step := range []struct {
		what      string
		y         float64
		direction gmath.Vec
		want      ref.Num
	}{
		{"arriving beside it, still heading for it", 1, north, 0},
		{"pushing on after arriving", 0.8, north, 0},
		{"walking past", 0.8, east, 0},
		{"approaching", 1.2, north, 0},
		{"touching", 0.8, north, door},
		{"pushing on after a refusal", 0.8, north, 0},
		{"letting go", 0.8, gmath.Vec{}, 0},
		{"pushing at a slant", 0.8, north.Add(east), door},
	} {
		s.see(thing(1, "player", 0, step.y), []client.Thing{thing(door, "door", 0, 0)})
		if got := latch.push(s, step.direction); got != step.want {
			t.Errorf("%s: used %v, want %v", step.what, got, step.want)
		}
	}
}
