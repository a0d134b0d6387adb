package motion_test

import (
	"math/rand/v2"
	"testing"

	"github.com/quasilyte/gmath"
	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// everywhere is ground on which every cell is the same.
type everywhere struct{ solids grid.Solids }

func (e *everywhere) Solids(grid.Cell) *grid.Solids { return &e.solids }

func walls(tiles ...[2]int) *everywhere {
	var e everywhere
	for _, t := range tiles {
		e.solids.Set(t[0], t[1])
	}
	return &e
}

func TestStep(t *testing.T) {
	column := walls([2]int{6, 3}, [2]int{6, 4}, [2]int{6, 5}, [2]int{6, 6}, [2]int{6, 7})
	for name, c := range map[string]struct {
		ground   motion.Ground
		intent   motion.Intent
		from, to gmath.Vec
	}{
		"walks four tiles a second": {walls(), motion.Intent{Velocity: motion.Toward(gmath.Vec{X: -1}, motion.WalkSpeed)}, gmath.Vec{X: 1, Y: 1}, gmath.Vec{X: -1, Y: 1}},
		"stops at a wall":           {column, motion.Intent{Velocity: motion.Velocity{X: 128}}, gmath.Vec{X: 5, Y: 5}, gmath.Vec{X: 5.7, Y: 5}},
		"stops at its other side":   {column, motion.Intent{Velocity: motion.Velocity{X: -128}}, gmath.Vec{X: 8, Y: 5}, gmath.Vec{X: 7.3, Y: 5}},
		"slides along it":           {column, motion.Intent{Velocity: motion.Velocity{X: 64, Y: 64}}, gmath.Vec{X: 5, Y: 4}, gmath.Vec{X: 5.7, Y: 6}},
		"rounds a clipped corner":   {column, motion.Intent{Velocity: motion.Velocity{X: 64}}, gmath.Vec{X: 5.7, Y: 8.1}, gmath.Vec{X: 7.5, Y: 8.3}},
		"flies over it":             {column, motion.Intent{Velocity: motion.Velocity{X: 64}, Fly: true}, gmath.Vec{X: 5, Y: 5}, gmath.Vec{X: 7, Y: 5}},
		"walks out of a solid":      {column, motion.Intent{Velocity: motion.Velocity{X: 64}}, gmath.Vec{X: 6.5, Y: 5.5}, gmath.Vec{X: 8.5, Y: 5.5}},
	} {
		spot := grid.Spot{Pos: c.from}
		for range 10 {
			spot.Pos, _ = motion.Step(c.ground, spot, c.intent)
		}
		if spot.Pos != motion.Snap(c.to) {
			t.Errorf("%s: ended at %v, want %v", name, spot.Pos, c.to)
		}
	}
}

func TestABodyNeverEntersASolidAndMovesAlikeEverywhere(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	ground := walls()
	for range 250 {
		ground.solids.Set(dice.IntN(32), dice.IntN(32))
	}
	start, _ := motion.NearestFree(ground, grid.Spot{}, 10)
	const offset = grid.EdgeTiles - 4096
	near, far := grid.Spot{Pos: start}, grid.Spot{Pos: start.Add(gmath.Vec{X: offset, Y: -offset})}
	var intent motion.Intent
	for i := range 50_000 {
		if i%7 == 0 {
			intent.Velocity = motion.Toward(gmath.Vec{X: float64(dice.IntN(5) - 2), Y: float64(dice.IntN(5) - 2)}, motion.RunSpeed)
		}
		var v, farV motion.Velocity
		near.Pos, v = motion.Step(ground, near, intent)
		far.Pos, farV = motion.Step(ground, far, intent)
		if !intent.Legal() || !motion.Fits(ground, near) || v != farV || !(motion.Intent{Velocity: v}).Legal() {
			t.Fatalf("step %d by %v: at %v moving %v, and at the edge moving %v", i, intent, near.Pos, v, farV)
		}
	}
}

type nowhere struct{}

func (nowhere) Solids(grid.Cell) *grid.Solids { return nil }

func TestCoastingIsAStepThatAsksNothingOfTheGround(t *testing.T) {
	const edge = grid.EdgeTiles * motion.UnitsPerTile
	units, speed := rapid.Int64Range(-edge, edge), rapid.Int32Range(-400, 400)
	rapid.Check(t, func(t *rapid.T) {
		x, y := units.Draw(t, "x"), units.Draw(t, "y")
		from, v := motion.At(x, y), motion.Velocity{X: speed.Draw(t, "vx"), Y: speed.Draw(t, "vy")}
		if motion.Units(from.X) != x || motion.Units(from.Y) != y {
			t.Fatalf("(%d, %d) does not survive being %v", x, y, from)
		}
		// With no ground at hand, every new tile blocks.
		want, moved := motion.Step(nowhere{}, grid.Spot{Pos: from}, motion.Intent{Velocity: v})
		if got, coasting := motion.Coast(from, v); coasting != (moved == v) || coasting && got != want {
			t.Fatalf("coasting gives %v, %v, and a step %v at %v", got, coasting, want, moved)
		}
	})
}
