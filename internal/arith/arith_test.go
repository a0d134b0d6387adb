package arith

import "testing"

func TestAPercentileIsTheNearestRank(t *testing.T) {
	for _, c := range []struct{ values, p, want int }{{1, 99, 1}, {2, 50, 1}, {3, 50, 2}, {99, 99, 99}, {100, 99, 99}, {101, 99, 100}} {
		sorted := make([]int, c.values)
		for i := range sorted {
			sorted[i] = i + 1
		}
		if got := Percentile(sorted, c.p); got != c.want {
			t.Errorf("percentile %d of 1 to %d is %d, want %d", c.p, c.values, got, c.want)
		}
	}
}
