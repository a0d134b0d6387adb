package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/protocol"
)

// gains notices what comes into the inventory, whether taken or given.
type gains struct {
	// login is the one that items and totals are from.
	login  int
	items  []*protocol.Item
	totals map[string]int
}

// notice describes what the inventory has gained since the last call, if anything.
// It counts by record, since a gift can join a stack and a split gains nothing.
func (g *gains) notice(login int, items []*protocol.Item, record func(string) *assets.Record) string {
	if login == g.login && slices.Equal(items, g.items) {
		return ""
	}
	before, first := g.totals, login != g.login
	g.login, g.items, g.totals = login, items, map[string]int{}
	for _, item := range items {
		g.totals[item.Record] += max(int(item.Count), 1)
	}
	var gained []string
	for _, id := range slices.Sorted(maps.Keys(g.totals)) {
		if more := g.totals[id] - before[id]; more > 0 {
			gained = append(gained, counted(record(id).Name, more))
		}
	}
	const named = 3
	switch {
	case first || len(gained) == 0:
		return ""
	case len(gained) > named:
		return fmt.Sprintf("Got %s and %d more", strings.Join(gained[:named], ", "), len(gained)-named)
	}
	return "Got " + strings.Join(gained, ", ")
}
