package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// bundleAll fills in every bundle, as the next start would.
func bundleAll(t tester, s *Store) {
	t.Helper()
	must(t, new(bundler).finish(s.writer.conn))
}

func bundles(t tester, s *Store) (all, stale int) {
	t.Helper()
	must(t, s.db.QueryRow(`SELECT count(*), count(*) - count(briefs) FROM bundles`).Scan(&all, &stale))
	return all, stale
}

func TestACellLoadsAsItsRowsWheneverItWasBundled(t *testing.T) {
	s, rows := openStore(t, t.TempDir(), Options{}), map[ref.Num]Row{}
	rapid.Check(t, func(t *rapid.T) {
		for range 8 {
			num, x := rapid.SampledFrom([]ref.Num{1, 2, authored, authored + 1}).Draw(t, "ref"), float64(rapid.IntRange(0, 5).Draw(t, "x")*16)
			rows[num] = rapid.SampledFrom([]Row{
				lying(num, "gem", x, 0), lying(num, "coin", x, 0), lying(num, playerRecord, x, 0), held(num, "gem", 99), {Ref: num},
			}).Draw(t, "row")
			if save(t, s, rows[num]); rapid.Bool().Draw(t, "bundleAll") {
				bundleAll(t, s)
			}
		}
		var occupied int
		for x := range int32(3) {
			got, err := s.Cell(t.Context(), grid.Cell{X: x})
			must(t, err)
			want := slices.DeleteFunc(slices.Collect(maps.Values(rows)), func(r Row) bool {
				return r.Removed() || r.Holder != 0 || r.Record == playerRecord || r.Spot.Cell().X != x
			})
			byRef := func(a, b Row) int { return cmp.Compare(a.Ref, b.Ref) }
			equal(t, "rows", slices.SortedFunc(slices.Values(got.Rows), byRef), slices.SortedFunc(slices.Values(want), byRef))
			occupied += min(len(want), 1)
		}
		bundleAll(t, s)
		all, _ := bundles(t, s)
		equal(t, "bundles", all, occupied)
	})
}

func TestBundlesAreFilledInPassesAndAtTheStart(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := openStore(t, dir, Options{})
		var rows []Row
		for i := range ref.Num(bundlesPerCommit + 3) {
			rows = append(rows, lying(i+1, "gem", float64(i*grid.CellTiles), 0))
		}
		// The first cell changes in every commit, and must not keep the pass from the others.
		staleAfterCommit := func(want int) {
			t.Helper()
			save(t, s, rows[0])
			_, stale := bundles(t, s)
			equal(t, "stale", stale, want)
		}
		save(t, s, rows...)
		staleAfterCommit(len(rows))
		time.Sleep(passRest)
		staleAfterCommit(4)
		staleAfterCommit(1)
		s.Abandon()
		_, stale := bundles(t, openStore(t, dir, Options{}))
		equal(t, "stale after a start", stale, 0)
	})
}

func TestCheckFindsAWrongBundle(t *testing.T) {
	for _, edit := range []string{`UPDATE bundles SET briefs = briefs || briefs`, `DELETE FROM bundles`} {
		dir := t.TempDir()
		s := openStore(t, dir, Options{})
		save(t, s, lying(1, "gem", 40, 0))
		bundleAll(t, s)
		sound(t, s.Reader)
		tamper(t, dir, edit)
		_, faults, err := s.Check(t.Context())
		must(t, err)
		equal(t, edit, len(faults), 1)
		refused(t, errors.New(faults[0]), "the bundle of cell "+grid.Cell{X: 1}.String())
		must(t, s.Close())
		mended := t.TempDir()
		_, err = Copy(t.Context(), dir, mended, nil)
		must(t, err)
		sound(t, openStore(t, mended, Options{}).Reader)
	}
}

func TestABatchIsSavedThoughBundlingFails(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := openStore(t, dir, Options{})
		save(t, s, lying(1, "gem", 0, 0))
		tamper(t, dir, `CREATE TRIGGER broken BEFORE UPDATE ON bundles WHEN new.briefs IS NOT NULL BEGIN SELECT raise(ABORT, 'broken'); END`)
		time.Sleep(passRest)
		save(t, s, lying(2, "gem", 0, 0))
		got, err := s.Cell(t.Context(), grid.Cell{})
		must(t, err)
		equal(t, "rows", len(got.Rows), 2)
	})
}
