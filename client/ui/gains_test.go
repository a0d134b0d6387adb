package ui

import (
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
)

func TestOnlyRealGainsAreAnnounced(t *testing.T) {
	var g gains
	for _, step := range []struct {
		what  string
		login int
		items []*protocol.Item
		want  string
	}{
		{"logging in", 1, []*protocol.Item{{Record: "apple", Count: 4}}, ""},
		{"a gift that joins a stack", 1, []*protocol.Item{{Record: "apple", Count: 7}}, "Got apple ×3"},
		{"a split", 1, []*protocol.Item{{Record: "apple", Count: 3}, {Record: "apple", Count: 4}}, ""},
		{"many things", 1, []*protocol.Item{{Record: "a"}, {Record: "b"}, {Record: "c"}, {Record: "d"}}, "Got a, b, c and 1 more"},
		{"logging in again", 2, []*protocol.Item{{Record: "e"}}, ""},
	} {
		if got := g.notice(step.login, step.items, assets.Placeholder); got != step.want {
			t.Errorf("%s: got %q, want %q", step.what, got, step.want)
		}
	}
}
