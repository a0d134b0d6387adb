package ui

import (
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
)

func TestNamesOnOneSpotStackUpToALimit(t *testing.T) {
	var placed []gmath.Rect
	for range 2 * maxStacked {
		if tag, ok := stack(gmath.Rect{Max: gmath.Vec{X: 60, Y: nameHeight}}, placed); ok {
			if slices.ContainsFunc(placed, tag.Intersects) {
				t.Fatalf("%v overlaps one of %v", tag, placed)
			}
			placed = append(placed, tag)
		}
	}
	if len(placed) != maxStacked {
		t.Errorf("%d tags were placed", len(placed))
	}
}
