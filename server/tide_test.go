package server

import (
	"slices"
	"testing"
)

func TestMemoryIsReturnedOnceAfterEachGreatChange(t *testing.T) {
	var use tide
	var turns []int
	for second, mebibytes := range []int64{0, 0, 10, 40, 40, 40, 50, 50, 90, 90, 60, 60, 30, 10, 10, 10} {
		if use.turned(mebibytes << 20) {
			turns = append(turns, second)
		}
	}
	if want := []int{4, 9, 14}; !slices.Equal(turns, want) {
		t.Errorf("memory was returned at %v, want %v", turns, want)
	}
}
