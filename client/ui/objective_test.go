package ui

import (
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/client"
)

func TestObjectiveWrapsAroundItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		"Hold {run} to go faster":          "Hold |run| to /go faster",
		"Now press {use}.":                 "Now press |use|.",
		strings.Repeat("abcdefghijkl ", 9): strings.Repeat("/abcdefghijkl ", objectiveLines)[1:],
	} {
		lines, _ := flow(client.Phrases(text), 13, func(p client.Phrase) int { return len(p.Text) })
		var got []string
		for _, line := range lines {
			var parts []string
			for _, part := range line {
				parts = append(parts, part.Text)
			}
			got = append(got, strings.Join(parts, "|"))
		}
		if strings.Join(got, "/") != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
