package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

func TestCellHoldsItsRowsAndTheirContentsButNoCharacters(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		cell := grid.Cell{X: -1, Y: 2}
		first := ref.First(cell)
		chest := Row{
			Ref: first + 3, Record: "chest", Count: 1, Name: "Zoë's '; DROP TABLE instances; --",
			Spot: grid.Spot{Pos: gmath.Vec{X: -0.125, Y: 64}}, PlacedAt: 77, State: []byte(`{"open":true}`),
		}
		bag, gem := held(authored+1, "bag", chest.Ref), held(2, "gem", authored+1)
		saveCharacter(t, s, "a", "A", 9, -1, 65)
		save(t, s, gem, bag, chest, held(first, "apple", 9), lying(4, "apple", 0, 64),
			Row{Ref: first + ref.PerCell - 1}, Row{Ref: first + ref.PerCell}, Row{Ref: first - 1})

		got, err := s.Cell(t.Context(), cell)
		must(t, err)
		equal(t, "cell", got, CellRows{Rows: []Row{chest, bag, gem}, Claimed: []ref.Num{first, first + 3, first + ref.PerCell - 1}})
		tree, err := s.Tree(t.Context(), bag.Ref)
		must(t, err)
		equal(t, "tree", tree, []Row{bag, gem})
		equal(t, "owned", search(t, s.Reader, Query{Owner: "a"}), []Match{
			{Ref: first, Record: "apple", Count: 1, Holder: 9, Root: 9, Spot: grid.Spot{Pos: gmath.Vec{X: -1, Y: 65}}, Owner: "A"},
		})
		equal(t, "nearby", found(t, s.Reader, Query{Within: area(-1, 64, 0, 66)}), []ref.Num{2, 9, first, first + 3, authored + 1})
		equal(t, "summary", sound(t, s.Reader), Summary{Instances: 6, Tombstones: 3, Characters: 1})
	})
}

func TestReadsAndBackupsSeeWholeBatches(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		dir := fresh(t)
		s := openStore(t, dir, Options{})
		apple := ref.First(grid.Cell{})
		save(t, s, lying(1, "chest", 1, 1), lying(2, "chest", 2, 2), held(apple, "apple", 1))
		r, err := OpenReader(dir)
		must(t, err)
		defer r.Close()

		ctx, stop := context.WithCancel(t.Context())
		var mover sync.WaitGroup
		defer mover.Wait()
		defer stop()
		mover.Go(func() {
			// Each batch replaces the apple's chest with a new one.
			for old, next := ref.Num(1), ref.Num(3); ctx.Err() == nil; old, next = next, next+1 {
				_ = s.Wait(ctx, s.Submit(Batch{Rows: []Row{{Ref: old}, lying(next, "chest", 1, 1), held(apple, "apple", next)}}))
			}
		})
		for i := range 1000 {
			got, err := r.Cell(ctx, grid.Cell{})
			must(t, err)
			equal(t, "rows", len(got.Rows), 3)
			if i%250 == 0 {
				sound(t, r)
				dest := filepath.Join(t.TempDir(), "copy")
				must(t, r.Backup(ctx, dest))
				equal(t, "backup", sound(t, openStore(t, dest, Options{}).Reader), Summary{Instances: 3})
			}
		}
	})
}

func TestReadsStopWhenCancelledOrClosed(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		save(t, s, lying(1, "apple", 0, 0))
		expect := func(ctx context.Context, want error) {
			t.Helper()
			errs := map[string]error{"Backup": s.Backup(ctx, t.TempDir()), "Find": nil}
			_, errs["Cell"] = s.Cell(ctx, grid.Cell{})
			_, errs["Claimed"] = s.Claimed(ctx, grid.Cell{})
			_, errs["Tree"] = s.Tree(ctx, 1)
			_, _, errs["Character"] = s.Character(ctx, "a")
			_, _, errs["Check"] = s.Check(ctx)
			for _, err := range s.Find(ctx, Query{}) {
				errs["Find"] = err
			}
			for call, err := range errs {
				if !errors.Is(err, want) {
					t.Errorf("%s returned %v, want %v", call, err, want)
				}
			}
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		expect(cancelled, context.Canceled)
		must(t, s.Close())
		expect(t.Context(), ErrClosed)
	})
}

// Cell asks for one cell, with all that it has.
func (r *Reader) Cell(ctx context.Context, c grid.Cell) (CellRows, error) {
	cells, err := r.Cells(ctx, CellQuery{Cell: c, Spawns: true})
	if err != nil {
		return CellRows{}, err
	}
	return cells[0], nil
}

func TestSeveralCellsAreAnsweredInOrderUntilTheyAreLarge(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		// Cell 2 is large by what lies in it, cell 4 by what that holds, and cell 5 by its state.
		const burstRows = burstBytes / bareRowBytes
		rows := []Row{lying(1, "apple", 0, 0), lying(2, "pear", 96, 0), lying(3, "chest", 128, 0), lying(4, "book", 160, 0)}
		rows[3].State = fmt.Appendf(nil, `{"text":"%*s"}`, burstBytes, "")
		for i := range ref.Num(burstRows) {
			rows = append(rows, lying(10+i, "stone", 64, 0), held(10+burstRows+i, "gem", 3))
		}
		save(t, s, rows...)
		var queries []CellQuery
		for x := range int32(7) {
			queries = append(queries, CellQuery{Cell: grid.Cell{X: x}})
		}
		for _, want := range [][]int{{1, 0, burstRows}, {1, 1 + burstRows}, {1}, {0}} {
			cells, err := s.Cells(t.Context(), queries...)
			must(t, err)
			var sizes []int
			for _, cell := range cells {
				sizes = append(sizes, len(cell.Rows))
			}
			equal(t, "rows in each", sizes, want)
			queries = queries[len(cells):]
		}
	})
}
