package pack

import "slices"

// slipOf returns the first known name that is one slip of the finger from a wrong one:
// a letter missing, added or changed, or two swapped. Very short names are all that
// near each other, so they match nothing.
func slipOf(wrong string, known []string) string {
	if len(wrong) < 3 || slices.Contains(known, wrong) {
		return ""
	}
	for _, name := range known {
		a, b := wrong, name
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
		if len(name) >= 3 && (swapped || max(len(a), len(b)) == 1) {
			return name
		}
	}
	return ""
}
