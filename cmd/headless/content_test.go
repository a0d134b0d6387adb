package main

import (
	"path/filepath"
	"testing"

	"github.com/farfield-engine/farfield/internal/bots"
)

func TestBotsPlayOnContent(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	folder := filepath.Join(t.TempDir(), "world")
	headless(t, "content", "new", folder)
	s := start(t, t.TempDir(), "--content", folder, "--sandbox")
	for _, pattern := range []string{"walk", "tour"} {
		out := headless(t, "bots", "--content", folder, "--connect", s.join, "--pattern", pattern, "--count=3", "--duration=1s", "--json")
		if got := jsonLines[bots.Summary](t, out)[0]; got.Connected != 3 || got.Errors > 0 || (got.Interiors > 0) != (pattern == "tour") {
			t.Errorf("%s: %s", pattern, out)
		}
	}
}
