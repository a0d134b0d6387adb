package crew_test

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/farfield-engine/farfield/internal/crew"
)

func TestEachItemIsDoneOnce(t *testing.T) {
	check := func(t *testing.T) {
		var c, next crew.Crew[*int]
		for _, n := range []int{0, 1, 2, 3, 127, 128, 129, 1000, 5} {
			counts, items := make([]int, n), make([]*int, n)
			for i := range items {
				items[i] = &counts[i]
			}
			c.Run(items, func(count *int) { *count++ })
			next.RunAfter(&c, items, func(count *int) { *count += 10 })
			if !slices.Equal(counts, slices.Repeat([]int{11}, n)) {
				t.Errorf("%d items came to %v", n, counts)
			}
		}
	}
	check(t)
	// A clock that stands still has every run shared out.
	synctest.Test(t, check)
}
