package store

import (
	"testing"

	"github.com/farfield-engine/farfield/world/ref"
)

func TestAReplacementThatFailsLeavesACrashedSaveWhole(t *testing.T) {
	dir, keep := t.TempDir(), t.TempDir()
	s := openStore(t, dir, Options{})
	save(t, s, lying(1, "apple", 0, 0))
	s.Abandon()
	// With nothing to move in, it fails at its last step.
	_, err := Replace(dir, t.TempDir(), keep)
	refused(t, err, "cannot write")
	for _, place := range []string{dir, keep} {
		equal(t, "saved in "+place, found(t, openStore(t, place, Options{}).Reader, Query{}), []ref.Num{1})
	}
}
