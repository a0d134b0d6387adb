package ref_test

import (
	"math/rand/v2"
	"testing"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

func TestGeneratedRefNumsNameTheirHome(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	axis := func() int32 {
		return []int32{-grid.EdgeCells, grid.EdgeCells - 1, 0, -1, dice.Int32N(2*grid.EdgeCells) - grid.EdgeCells}[dice.IntN(5)]
	}
	for range 10_000 {
		home := grid.Cell{X: axis(), Y: axis()}
		if dice.IntN(2) == 0 {
			home = grid.Cell{Space: grid.Interior(home, 1+dice.IntN(grid.MaxDoors)), X: dice.Int32N(4), Y: dice.Int32N(4)}
		}
		num := ref.First(home) + ref.Num(dice.IntN(ref.PerCell))
		parsed, err := ref.Parse(num.String())
		if num.Kind() != ref.Generated || num.Home() != home || parsed != num || err != nil {
			t.Fatalf("%v from %v has kind %v and home %v, and parses as %v, %v", num, home, num.Kind(), num.Home(), parsed, err)
		}
	}
}

// Saves hold these numbers.
func TestTheLayoutIsFixed(t *testing.T) {
	if got := ref.First(grid.Cell{X: 1, Y: -2}); got != 1<<62|(1<<19+1)<<42|(1<<19-2)<<22 {
		t.Errorf("outdoors: %b", got)
	}
	if got := ref.First(grid.Cell{Space: grid.Interior(grid.Cell{}, 5), X: 1, Y: 2}); got != 1<<62|1<<61|1<<41|5<<16|9<<12 {
		t.Errorf("indoors: %b", got)
	}
}
