package store

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// awkward has text that PostgreSQL's own type would refuse or unescape.
const awkward = "\\x41 \x00 \xff é"

func TestAWorldSurvivesACopyThereAndBack(t *testing.T) {
	places := []string{t.TempDir(), postgresPlace(t)(t), t.TempDir()}
	bake := []byte{0, 1, 2}
	chest := Row{Ref: authored + 1, Record: "chest", Count: 1, Name: awkward, State: []byte("\"\xff\""), Blobs: []blob.Hash{blob.Of(bake)}}
	chest.Spot.Pos.X = math.Copysign(0, -1)
	hat := Row{Ref: 2, Record: "hat", Count: 1, Holder: chest.Ref, Point: awkward, Layer: 3}
	character := Character{Key: "ß", Name: "ẞ", Ref: 1, Operator: true, TokenHashes: [][]byte{{0}, {1}}}
	s := openStore(t, places[0], Options{Flat: true})
	must(t, s.Wait(t.Context(), s.Submit(Batch{
		Tick: 9, Reserve: testReserve, Rows: []Row{lying(1, playerRecord, 1, 1), chest, hat, {Ref: ref.First(grid.Cell{})}},
		Characters: []Character{character}, Maps: map[string]uint32{awkward: 1}, Blobs: map[blob.Hash][]byte{blob.Of(bake): bake},
	})))
	meta := Meta{Seed: s.Meta().Seed, Generator: 1, Flat: true, Tick: 9, Reserve: testReserve}

	for i, to := range places[1:] {
		_, err := Copy(t.Context(), places[i], to, nil)
		refused(t, err, "another server")
		must(t, s.Close())
		var last [2]int64
		rows, err := Copy(t.Context(), places[i], to, func(done, total int64) { last = [2]int64{done, total} })
		must(t, err)
		equal(t, "rows", rows, 10)
		equal(t, "progress", last, [2]int64{20, 20})
		_, err = Copy(t.Context(), places[i], to, nil)
		refused(t, err, "has a save already")

		s = openStore(t, to, Options{Flat: true})
		equal(t, "meta", s.Meta(), meta)
		cell, err := s.Cell(t.Context(), grid.Cell{})
		must(t, err)
		equal(t, "cell", cell, CellRows{Rows: []Row{chest, hat}, Claimed: []ref.Num{ref.First(grid.Cell{})}})
		got, _, err := s.Character(t.Context(), "ß")
		must(t, err)
		equal(t, "character", got, character)
		maps, err := s.Maps(t.Context())
		must(t, err)
		equal(t, "maps", maps, map[string]uint32{awkward: 1})
		equal(t, "summary", sound(t, s.Reader), Summary{Instances: 3, Tombstones: 1, Characters: 1})
	}
}

func TestAnInterruptedCopyLeavesNoSave(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		from, to := t.TempDir(), fresh(t)
		s := openStore(t, from, Options{})
		var rows []Row
		for num := range ref.Num(2000) {
			rows = append(rows, lying(num+1, "apple", 0, 0))
		}
		save(t, s, rows...)
		must(t, s.Close())
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Copy(ctx, from, to, func(int64, int64) { cancel() })
		equal(t, "cancelled", errors.Is(err, context.Canceled), true)
		_, err = OpenReader(to)
		refused(t, err, "there is no save")
		_, err = Copy(t.Context(), from, to, nil)
		must(t, err)
	})
}

func TestACopyThatReadsBackDifferentlyIsRefused(t *testing.T) {
	from, to := t.TempDir(), postgresPlace(t)(t)
	s := openStore(t, from, Options{})
	save(t, s, lying(1, "apple", 0.1, 0))
	must(t, s.Close())
	must(t, openStore(t, to, Options{}).Close())
	tamper(t, to, `DELETE FROM meta; ALTER TABLE instances ALTER x TYPE REAL`)
	_, err := Copy(t.Context(), from, to, nil)
	refused(t, err, "instances read back differently")
	_, err = OpenReader(to)
	refused(t, err, "there is no save")
}

func TestACopyTakesEveryTable(t *testing.T) {
	s := openStore(t, t.TempDir(), Options{})
	must(t, s.scan(t.Context(), s.db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`, func(row scanner) error {
		var name string
		if err := row.Scan(&name); err != nil || name == formatTable || name == "bundles" || slices.Contains(tables, name) {
			return err
		}
		return errors.New("tables lacks " + name)
	}))
}

func TestACopyHasEveryIndex(t *testing.T) {
	indexes := func(location string) (names []string) {
		s := openStore(t, location, Options{})
		for _, table := range tables {
			must(t, s.read(t.Context(), func(c connection) error {
				return c.each(c.indexesSQL(), func(row scanner) error {
					names = append(names, "")
					return row.Scan(&names[len(names)-1], new(string))
				}, table)
			}))
		}
		must(t, s.Close())
		slices.Sort(names)
		return names
	}
	onBoth(t, func(t *testing.T, fresh place) {
		from, to := fresh(t), fresh(t)
		want := indexes(from)
		_, err := Copy(t.Context(), from, to, nil)
		must(t, err)
		equal(t, "indexes", indexes(to), want)
		equal(t, "that of holders", slices.ContainsFunc(want, func(name string) bool { return strings.Contains(name, "instances_by_holder") }), true)
	})
}
