package client_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/client"
)

func TestPhrasesAreSplitAtWordsInBraces(t *testing.T) {
	want := []client.Phrase{{Text: "Press "}, {Text: "use", Action: true}, {Text: "run", Action: true}, {Text: ", not {Ada} or {} or {"}}
	if got := client.Phrases("Press {use}{run}, not {Ada} or {} or {"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzPhrasesLoseNothing(f *testing.F) {
	f.Add("a {walk} {{use}} {é} }{")
	f.Fuzz(func(t *testing.T, text string) {
		var joined strings.Builder
		for _, p := range client.Phrases(text) {
			if p.Action {
				p.Text = "{" + p.Text + "}"
			}
			joined.WriteString(p.Text)
		}
		if joined.String() != text {
			t.Errorf("%q became %q", text, joined.String())
		}
	})
}
