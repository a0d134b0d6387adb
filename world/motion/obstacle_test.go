package motion_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

func TestObstruction(t *testing.T) {
	nook := walls([2]int{6, 4}, [2]int{7, 5}, [2]int{6, 6})
	for name, c := range map[string]struct {
		ground motion.Ground
		near   motion.Bystander
		want   error
	}{
		"a body that is clear of it":        {walls(), motion.Bystander{Pos: gmath.Vec{X: 5.3, Y: 4.5}}, nil},
		"a body on the edge of the next":    {walls(), motion.Bystander{Pos: gmath.Vec{X: 5.3, Y: 4.7}}, motion.ErrInTheWay},
		"an item that lies on it":           {walls(), motion.Bystander{Pos: gmath.Vec{X: 5.5, Y: 5.5}, Portable: true}, nil},
		"a door on the next tile":           {walls(), motion.Bystander{Pos: gmath.Vec{X: 6.5, Y: 6.5}, Door: true}, motion.ErrByDoor},
		"a door two tiles off":              {walls(), motion.Bystander{Pos: gmath.Vec{X: 7.5, Y: 5.5}, Door: true}, nil},
		"a wall on it":                      {walls([2]int{5, 5}), motion.Bystander{}, motion.ErrInTheWay},
		"a nook that it is the only way to": {nook, motion.Bystander{}, motion.ErrShutsOff},
	} {
		got := motion.Obstruction(c.ground, grid.Spot{Pos: grid.TileCentre(5, 5)}, slices.Values([]motion.Bystander{c.near}))
		if !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
