package store

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// saveNest saves character 1, with bags from 2 on, each inside the last.
func saveNest(t tester, s *Store, depth ref.Num) {
	saveCharacter(t, s, "a", "A", 1, 5, 5)
	var bags []Row
	for i := range depth {
		bags = append(bags, held(i+2, "bag", i+1))
	}
	save(t, s, bags...)
}

func TestFindReachesTheDeepestInstance(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		saveNest(t, s, MaxDepth)
		sound(t, s.Reader)
		everywhere := area(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1))
		for _, q := range []Query{{}, {Ref: MaxDepth + 1}, {Owner: "a"}, {Record: "bag"}, {Within: everywhere}} {
			matches := search(t, s.Reader, q)
			equal(t, "deepest", matches[len(matches)-1], Match{
				Ref: MaxDepth + 1, Record: "bag", Count: 1, Holder: MaxDepth, Root: 1, Spot: lying(1, "", 5, 5).Spot, Owner: "A",
			})
		}
		equal(t, "quoted", found(t, s.Reader, Query{Record: "' OR ''='"}), nil)
		equal(t, "wildcard", found(t, s.Reader, Query{Owner: "%"}), nil)
	})
}

func TestReadsEndOnACycle(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		saveNest(t, s, 2)
		save(t, s, held(1, "bag", 3), lying(4, "bag", 0, 0))
		for _, q := range []Query{{}, {Ref: 2}, {Record: "bag"}, {Owner: "a"}} {
			var faults int
			for _, err := range s.Find(t.Context(), q) {
				if err != nil {
					refused(t, err, "has no place")
					faults++
				}
			}
			equal(t, "reported", faults > 0, true)
		}
		rows, err := s.Tree(t.Context(), 2)
		must(t, err)
		equal(t, "tree", len(rows), 3)
	})
}

func TestOpenSearchesDoNotKeepCellsFromLoading(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		s := openStore(t, fresh(t), Options{})
		save(t, s, lying(1, "apple", 0, 0), lying(2, "apple", 0, 0))
		var nest func(depth int) int
		nest = func(depth int) int {
			if depth > 0 {
				for _, err := range s.Find(t.Context(), Query{}) {
					must(t, err)
					return nest(depth - 1)
				}
				return 0
			}
			cell, err := s.Cell(t.Context(), grid.Cell{})
			must(t, err)
			return len(cell.Rows)
		}
		equal(t, "rows", nest(2*poolSize), 2)
	})
}

// A save has no statistics, so an empty one gets the same plans as a large one.
func TestReadsUseIndexes(t *testing.T) {
	s := openStore(t, t.TempDir(), Options{})
	expect := func(index, query string, args ...any) {
		t.Helper()
		rows, err := s.db.Query(`EXPLAIN QUERY PLAN `+query, args...)
		must(t, err)
		var plan string
		must(t, drain(rows, func(rows scanner) error {
			var step string
			err := rows.Scan(new(int), new(int), new(int), &step)
			if !slices.Contains([]string{"SCAN tree", "SCAN c", "SCAN long VIRTUAL TABLE INDEX 1:", "SCAN 2-ROW VALUES CLAUSE"}, step) {
				plan += step + "\n"
			}
			return err
		}))
		if !strings.Contains(plan, index) || strings.Contains(plan, "SCAN") || strings.Contains(plan, "AUTOMATIC") ||
			index != "instances_by_record" && strings.Contains(plan, "instances_by_record") {
			t.Errorf("want %s and no scan for %s, got:\n%s", index, query, plan)
		}
	}
	expect("instances_by_cell (space=? AND cell_x=? AND cell_y=?)", cellSQL, 0, 0, 0)
	expect("i USING INTEGER PRIMARY KEY", longRowsSQL, "[1]")
	expect("instances_by_cell (space=? AND cell_x=? AND cell_y=?)", briefsSQL(2), 0, 0, 0, 0, 1, 0, 0, 0)
	expect("stale_bundles", rebundleSQL, 0, 1)
	expect("COVERING INDEX instances_by_holder", mayHoldSQL, 1, 2)
	expect("i USING INDEX instances_by_holder", cellContentsSQL, 0, 0, 0)
	expect("i USING INDEX instances_by_holder", contentsSQL, 1, 1)
	expect("PRIMARY KEY", claimedSQL, 1, 2)
	for index, q := range map[string]Query{
		"h0 USING INTEGER PRIMARY KEY": {Ref: 1, Owner: "a", Record: "b", Within: &Bounds{}},
		"instances_by_holder":          {Owner: "a", Record: "b", Within: &Bounds{}},
		"players_by_cell":              {Record: "b", Within: &Bounds{}},
		"instances_by_record":          {Record: "b"},
	} {
		query, args := q.plan()
		expect(index, query, args...)
	}
}
