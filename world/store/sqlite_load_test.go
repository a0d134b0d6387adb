package store

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestRowsReadBackWholeWithOrWithoutABrief(t *testing.T) {
	s := openStore(t, t.TempDir(), Options{})
	pieces := rapid.SampledFrom([]string{" ", "7 ", "-", "\x00", "\xff", "é", "'", strings.Repeat("long", 24)})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) string { return strings.Join(parts, "") })
	units := rapid.Int64Range(0, grid.CellTiles*motion.UnitsPerTile-1)
	var next ref.Num
	rapid.Check(t, func(t *rapid.T) {
		cell := grid.Cell{X: int32(next) - 50, Y: rapid.SampledFrom([]int32{-grid.EdgeCells, 0, grid.EdgeCells - 1}).Draw(t, "y")}
		want := make([]Row, rapid.IntRange(1, 4).Draw(t, "rows"))
		for i := range want {
			next++
			pos := motion.Snap(cell.Origin().Add(motion.At(units.Draw(t, "x"), units.Draw(t, "y"))))
			pos.X += rapid.SampledFrom([]float64{0, 0, 0, 1e-4}).Draw(t, "off the grid")
			want[i] = Row{
				Ref: authored + next, Record: "r" + text.Draw(t, "record"), Name: text.Draw(t, "name"), Spot: grid.Spot{Pos: pos},
				Count: rapid.Int().Draw(t, "count"), PlacedAt: tick.Tick(rapid.Int64().Draw(t, "placed")),
			}
			if state := text.Draw(t, "state"); state != "" {
				want[i].State = []byte(state)
			}
		}
		must(t, s.Wait(t.Context(), s.Submit(Batch{Rows: slices.Clone(want)})))
		if rapid.Bool().Draw(t, "bundled") {
			bundleAll(t, s)
		}
		got, err := s.Cell(t.Context(), cell)
		must(t, err)
		slices.SortFunc(got.Rows, func(a, b Row) int { return cmp.Compare(a.Ref, b.Ref) })
		equal(t, "rows", got.Rows, want)
	})
}

func FuzzReadBrief(f *testing.F) {
	f.Add("1 2 3 -4 5 3 1 2 gemN{}6 ")
	f.Fuzz(func(t *testing.T, briefs string) {
		if rest, err := new(Row).readBrief(briefs); err == nil && (len(rest) >= len(briefs) || !strings.HasSuffix(briefs, rest)) {
			t.Errorf("%q left %q", briefs, rest)
		}
	})
}
