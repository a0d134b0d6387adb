package client

import (
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

func TestAFollowerCutsNoCorner(t *testing.T) {
	const frame = time.Second / 60
	pet := newTrail(&view{}, grid.Spot{}, 0, 0)
	for i := range 240 {
		walked := min(float64(i)*8*frame.Seconds(), 10)
		leader := gmath.Vec{X: min(walked, 5), Y: max(walked-5, 0)}
		if pet.follow(leader, followerGap, time.Duration(i)*frame); min(pet.Pos.Y, 5-pet.Pos.X) > crumbTiles/2 {
			t.Fatalf("frame %d: it is inside the corner, at %v", i, pet.Pos)
		}
	}
	if behind := 5 - pet.Pos.Y; !pet.Velocity.IsZero() || behind < followerGap || behind > followerGap+crumbTiles {
		t.Errorf("it ends %v behind, at a velocity of %v", behind, pet.Velocity)
	}
}
