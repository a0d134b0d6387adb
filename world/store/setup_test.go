package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"os"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/quasilyte/gmath"
	"go.uber.org/goleak"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		if sharedPostgres != nil {
			sharedPostgres.Close()
		}
		os.Exit(code)
	}))
}

var sharedPostgres *testpostgres.Server

// place returns a location that has no save yet.
type place func(testing.TB) string

func postgresPlace(t testing.TB) place {
	if sharedPostgres == nil {
		var err error
		sharedPostgres, err = testpostgres.New()
		testpostgres.Require(t, err)
	}
	return sharedPostgres.Fresh
}

// onBoth runs a test on each kind of database.
func onBoth(t *testing.T, test func(t *testing.T, fresh place)) {
	t.Run("SQLite", func(t *testing.T) { test(t, testing.TB.TempDir) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, postgresPlace(t)) })
}

// tester is what testing.T, testing.B and rapid.T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

const (
	testReserve = ref.Num(1 << 40)
	authored    = ref.Num(ref.Authored) << 62
)

var errInjected = errors.New("injected fault")

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func openStore(t testing.TB, dir string, o Options) *Store {
	t.Helper()
	s, err := Open(dir, o)
	must(t, err)
	t.Cleanup(s.Abandon)
	return s
}

// failWhile returns a BeforeCommit that fails while broken is set.
func failWhile(broken *atomic.Bool) func() error {
	return func() error {
		if broken.Load() {
			return errInjected
		}
		return nil
	}
}

func save(t tester, s *Store, rows ...Row) {
	t.Helper()
	must(t, s.Wait(t.Context(), s.Submit(Batch{Reserve: testReserve, Rows: rows})))
}

func saveCharacter(t tester, s *Store, key, name string, num ref.Num, x, y float64) {
	t.Helper()
	must(t, s.Wait(t.Context(), s.Submit(Batch{
		Reserve: testReserve, Rows: []Row{lying(num, assets.PlayerRecord, x, y)},
		Characters: []Character{{Key: key, Name: name, Ref: num}},
	})))
}

func lying(num ref.Num, record string, x, y float64) Row {
	return Row{Ref: num, Record: record, Count: 1, Spot: grid.Spot{Pos: gmath.Vec{X: x, Y: y}}}
}

func held(num ref.Num, record string, holder ref.Num) Row {
	return Row{Ref: num, Record: record, Count: 1, Holder: holder}
}

func area(minX, minY, maxX, maxY float64) *Bounds {
	return &Bounds{Rect: gmath.Rect{Min: gmath.Vec{X: minX, Y: minY}, Max: gmath.Vec{X: maxX, Y: maxY}}}
}

// search returns the matches in order of RefNum.
func search(t tester, r *Reader, q Query) (matches []Match) {
	t.Helper()
	for m, err := range r.Find(t.Context(), q) {
		must(t, err)
		matches = append(matches, m)
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Ref, b.Ref) })
	return matches
}

func found(t tester, r *Reader, q Query) (nums []ref.Num) {
	t.Helper()
	for _, m := range search(t, r, q) {
		nums = append(nums, m.Ref)
	}
	return nums
}

// sound fails the test unless Check passes.
func sound(t tester, r *Reader) Summary {
	t.Helper()
	summary, faults, err := r.Check(t.Context())
	must(t, err)
	equal(t, "faults", faults, nil)
	return summary
}

// tamper runs SQL on a save behind the store's back.
func tamper(t tester, dir, statements string) {
	t.Helper()
	var db *sql.DB
	var err error
	if IsURL(dir) {
		db, err = sql.Open("pgx", dir)
	} else {
		db, err = openDatabase(folder(dir).path(saveFile), writing)
	}
	must(t, err)
	_, err = db.Exec(statements)
	must(t, errors.Join(err, db.Close()))
}
