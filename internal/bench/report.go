package bench

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Report is a run's figures, by the keys that scripts rely on.
type Report map[string]any

// OK reports whether the checks found that the work was done.
func (r Report) OK() bool { return r["ok"] == true }

// with adds the figures of other reports, and rounds them all.
func (r Report) with(others ...Report) Report {
	for _, other := range others {
		maps.Copy(r, other)
	}
	for key, value := range r {
		if number, ok := value.(float64); ok {
			r[key] = math.Round(number*1000) / 1000
		}
	}
	return r
}

// String returns a line for each figure.
func (r Report) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(r)) {
		value := r[key]
		if number, ok := value.(float64); ok {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		fmt.Fprintf(&text, "%-32s %v\n", key, value)
	}
	return text.String()
}

// per divides an amount by a count, and gives zero for none, since JSON has no infinity.
func per[A, N ~int | ~int64 | ~uint64 | ~float64](amount A, count N) float64 {
	if count == 0 {
		return 0
	}
	return float64(amount) / float64(count)
}

func milliseconds(d time.Duration) float64 { return per(d, time.Millisecond) }
