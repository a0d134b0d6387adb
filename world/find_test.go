package world_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

func TestFindCoversTheSavedAndTheUntouched(t *testing.T) {
	s := outside(spawn("chest", 1, east, spawn("gem", 3, east)), spawn("gem", 4, east), spawn("gem", 5, west), spawn("gem", 6, far))
	play(t, s, func(t *testing.T, r *rig) {
		p := r.enter(r.character("ann"))
		bag := r.addTo(r.avatar(p), "bag", 1)
		taken := ref.First(east.Cell()) + 2
		r.ok(r.move(r.region(east).Instance(taken), 0, world.In(bag)))
		r.ok(r.region(west).Remove(r.one("gem", west)))
		r.ok(r.teleport(p, at(900, 900)))
		r.step(20)

		within := func(x0, y0, x1, y1 float64) *store.Bounds {
			return &store.Bounds{Rect: gmath.Rect{Min: at(x0, y0).Pos, Max: at(x1, y1).Pos}}
		}
		for want, q := range map[string]store.Query{
			"4 gem ann":           {Record: "gem"},
			"1 bag ann,4 gem ann": {Owner: "ann"},
			"3 gem ,4 gem ann":    {Record: "gem", Within: within(-50, -50, 1000, 1000)},
			"1 chest ,3 gem ":     {Within: within(-50, -50, 50, 50)},
			"6 gem ":              {Ref: ref.First(far.Cell())},
			"":                    {Ref: ref.First(west.Cell())},
		} {
			var lines []string
			for _, m := range r.find(q) {
				lines = append(lines, fmt.Sprint(m.Count, " ", m.Record, " ", m.Owner))
			}
			slices.Sort(lines)
			equal(r, fmt.Sprintf("%+v", q), strings.Join(lines, ","), want)
		}
		for _, err := range r.Find(context.Background(), store.Query{Within: within(-1e9, -1e9, 1e9, 1e9)}) {
			if err == nil || !strings.Contains(err.Error(), "make it smaller") {
				t.Errorf("a huge area gave %v", err)
			}
		}
	})
}
