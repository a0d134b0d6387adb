package motion_test

import (
	"math/rand/v2"
	"testing"

	"github.com/quasilyte/gmath"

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

func TestLeewayIsEveryStepThatNothingCanBlock(t *testing.T) {
	const edge = grid.EdgeTiles * motion.UnitsPerTile
	dice := rand.New(rand.NewPCG(1, 2))
	var rock everywhere
	for i := range rock.solids {
		rock.solids[i] = 1<<grid.CellTiles - 1
	}
	for range 20_000 {
		most := int32(1) << dice.IntN(9)
		v := motion.Velocity{X: dice.Int32N(2*most) - most, Y: dice.Int32N(2*most) - most}
		from := motion.At(dice.Int64N(2*edge)-edge, dice.Int64N(2*edge)-edge)
		steps, pos := uint8(0), from
		for ; steps < 255; steps++ {
			next, moved := motion.Step(&rock, grid.Spot{Pos: pos}, motion.Intent{Velocity: v})
			if moved != v {
				break
			}
			if pos = motion.PointAt(pos).Advance(v).Pos(); pos != next {
				t.Fatalf("advancing at %v gives %v, and a step %v", v, pos, next)
			}
		}
		if got := motion.Leeway(motion.PointAt(from), v); got != steps {
			t.Fatalf("from %v at %v the leeway is %d, and %d steps were free", from, v, got, steps)
		}
	}
}

func TestAClearStepIsJustAnAdvance(t *testing.T) {
	const side = grid.CellTiles * motion.UnitsPerTile
	dice := rand.New(rand.NewPCG(1, 2))
	var ground everywhere
	for range 60 {
		ground.solids.Set(dice.IntN(grid.CellTiles), dice.IntN(grid.CellTiles))
	}
	var passed int
	const steps = 100_000
	for range steps {
		cell := grid.Cell{X: dice.Int32N(2*grid.EdgeCells) - grid.EdgeCells, Y: dice.Int32N(3) - 1}
		// Some start outside the cell, as a body does that is about to change region.
		x, y := int64(cell.X)*side+dice.Int64N(side+400)-200, int64(cell.Y)*side+dice.Int64N(side+400)-200
		most := int32(1) << dice.IntN(11)
		from, v := motion.At(x, y), motion.Velocity{X: dice.Int32N(2*most) - most, Y: dice.Int32N(2*most) - most}
		if motion.Units(from.X) != x || motion.Units(from.Y) != y {
			t.Fatalf("(%d, %d) does not survive being %v", x, y, from)
		}
		if !motion.Clear(cell, &ground.solids, motion.PointAt(from), v) {
			continue
		}
		got := motion.PointAt(from).Advance(v).Pos()
		passed++
		want, moved := motion.Step(&ground, grid.Spot{Pos: from}, motion.Intent{Velocity: v})
		if got != want || moved != v || (grid.Spot{Pos: got}).Cell() != cell {
			t.Fatalf("from %v at %v, advancing gives %v, and a step %v at %v", from, v, got, want, moved)
		}
	}
	if passed < steps/2 {
		t.Errorf("only %d of %d steps were clear", passed, steps)
	}
}
