// Package arith has the integer arithmetic that the standard library lacks.
package arith

// FloorDiv divides by a positive b, rounding down and not toward zero.
func FloorDiv[T int | int64](a, b T) T {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// Abs returns n without its sign.
func Abs[T int | int64](n T) T { return max(n, -n) }

// Percentile returns the least of some sorted values that p in a hundred do not exceed.
// There must be at least one.
func Percentile[T any](sorted []T, p int) T { return sorted[(len(sorted)*p+99)/100-1] }
