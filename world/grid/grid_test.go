package grid_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
)

func TestNegativePositionsRoundDown(t *testing.T) {
	cell := grid.Spot{Pos: gmath.Vec{X: -0.01, Y: -512.5}}.Cell()
	if cell != (grid.Cell{X: -1, Y: -17}) || cell.Region() != (grid.Region{X: -1, Y: -2}) {
		t.Errorf("got %v in %v", cell, cell.Region())
	}
}

func TestAreas(t *testing.T) {
	a, b := grid.Cell{}.Around(1), grid.Cell{X: 1}.Around(1)
	got := fmt.Sprint(a.Intersect(b).Len(), a.Union(b).Len(), a.Union(grid.Area{}).Len(), a.Intersect(grid.Cell{Space: 1}.Around(1)).Len(),
		slices.Collect(b.Without(a)))
	if want := "6 12 9 0 [exterior (2, -1) exterior (2, 0) exterior (2, 1)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParseSpace(f *testing.F) {
	for text, valid := range map[string]bool{
		"Exterior": true, "interior:-3:524287:63": true, "interior:0:524288:1": false, "interior:0:0:0": false, "interior:0:0:64": false, "interior:1:1:1x": false,
	} {
		if _, err := grid.ParseSpace(text); (err == nil) != valid {
			f.Errorf("%q gave %v", text, err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if space, err := grid.ParseSpace(text); err == nil && space.String() != strings.ToLower(strings.TrimSpace(text)) {
			t.Errorf("%q read as %v", text, space)
		}
	})
}
