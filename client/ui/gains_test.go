package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
)

func TestOnlyRealGainsAreAnnounced(t *testing.T) {
	var g gains
	var now time.Duration
	for _, step := range []struct {
		what  string
		login int
		after time.Duration
		items []*protocol.Item
		want  string
	}{
		{"logging in", 1, 0, []*protocol.Item{{Record: "apple", Count: 4}}, ""},
		{"a gift that joins a stack", 1, 0, []*protocol.Item{{Record: "apple", Count: 7}}, "3 apple"},
		{"one more, soon after", 1, time.Second, []*protocol.Item{{Record: "apple", Count: 8}}, "4 apple"},
		{"a split", 1, gainLife, []*protocol.Item{{Record: "apple", Count: 3}, {Record: "apple", Count: 5}}, ""},
		{"many things", 1, 0, []*protocol.Item{{Record: "a"}, {Record: "b"}, {Record: "c"}, {Record: "d"}, {Record: "e"}, {Record: "f"}}, "1 b,1 c,1 d,1 e,1 f"},
		{"logging in again", 2, gainLife, []*protocol.Item{{Record: "g"}}, ""},
	} {
		now += step.after
		g.notice(step.login, step.items, assets.Placeholder, now)
		var shown []string
		for _, got := range g.recent {
			shown = append(shown, fmt.Sprint(got.count, " ", got.record.Name))
		}
		if got := strings.Join(shown, ","); got != step.want {
			t.Errorf("%s: got %q, want %q", step.what, got, step.want)
		}
	}
}

func TestPurseCountsUpAndStaysWhenEmpty(t *testing.T) {
	var g gains
	record := func(id string) *assets.Record { return &assets.Record{ID: id, Currency: id == "coin"} }
	if g.notice(1, []*protocol.Item{{Record: "coin", Count: 10}}, record, time.Second); g.purse.shown(time.Second) != 10 {
		t.Errorf("at login it shows %d", g.purse.shown(time.Second))
	}
	g.notice(1, []*protocol.Item{{Record: "coin", Count: 10}, {Record: "coin", Count: 90}}, record, time.Minute)
	if half, end := g.purse.shown(time.Minute+countTime/2), g.purse.shown(time.Minute+countTime); half <= 10 || half >= 100 || end != 100 {
		t.Errorf("it shows %d and then %d", half, end)
	}
	if g.notice(1, nil, record, time.Hour); g.purse.currency == nil || g.purse.shown(2*time.Hour) != 0 {
		t.Errorf("once spent: %+v", g.purse)
	}
}
