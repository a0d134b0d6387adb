package store

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/farfield-engine/farfield/world/ref"
)

func bulky(num ref.Num, size int, letter rune) Row {
	row := lying(num, "book", 0, 0)
	row.State = []byte(`"` + strings.Repeat(string(letter), size) + `"`)
	return row
}

func TestAFullDiskLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openStore(t, t.TempDir(), Options{})
		// The limit belongs to the writer's connection, so the writer must set it.
		var pages atomic.Int64
		_, err := s.queue.stop(flushing)
		must(t, err)
		s.queue = startQueue(func(batches []Batch, proceed func() bool) error {
			if err := s.writer.conn.exec(fmt.Sprintf(`PRAGMA max_page_count = %d`, pages.Load())); err != nil {
				return err
			}
			return s.writer.commit(batches, proceed)
		}, slog.New(slog.DiscardHandler))

		pages.Store(40)
		for num := ref.Num(1); err == nil && num < 100; num += 2 {
			err = s.Wait(t.Context(), s.Submit(Batch{Reserve: testReserve, Rows: []Row{bulky(num, 10, 'a'), bulky(num+1, 9000, 'a')}}))
		}
		equal(t, "SQLite's error", resultCode(err), sqlite3.SQLITE_FULL)
		time.Sleep(time.Second)
		equal(t, "while full", sound(t, s.Reader).Instances, 2*int(s.Committed()))
		equal(t, "queued", s.Submitted()-s.Committed(), 1)

		pages.Store(1000)
		time.Sleep(500 * time.Millisecond)
		must(t, s.Wait(t.Context(), s.Submitted()))
		equal(t, "afterwards", sound(t, s.Reader).Instances, 2*int(s.Submitted()))
	})
}

func TestAddingAndRemovingLeavesTheSaveFlat(t *testing.T) {
	const perRound = 100
	rounds := 1000
	if testing.Short() || underRace() {
		rounds = 20
	}
	f := folder(t.TempDir())
	s := openStore(t, string(f), Options{})
	empty := f.size(saveFile)
	save(t, s, lying(1, "chest", 0, 0))
	for round := range rounds {
		var added, removed []Row
		for i := range perRound {
			num := ref.Num(2 + round*perRound + i)
			added, removed = append(added, held(num, "apple", 1)), append(removed, Row{Ref: num})
		}
		save(t, s, added...)
		save(t, s, removed...)
		if size := f.size(walFile); size > 5<<20 {
			t.Fatalf("the log has %d bytes in round %d", size, round)
		}
	}
	equal(t, "summary", sound(t, s.Reader), Summary{Instances: 1})
	must(t, s.Close())
	if size := f.size(saveFile); size > empty+16<<10 {
		t.Fatalf("the save grew from %d to %d bytes", empty, size)
	}
}

func TestTheLogShrinksAfterALongSearch(t *testing.T) {
	f := folder(t.TempDir())
	s := openStore(t, string(f), Options{})
	save(t, s, lying(1, "apple", 0, 0), lying(2, "apple", 0, 0))
	for _, err := range s.Find(t.Context(), Query{Ref: 1}) {
		must(t, err)
		for letter := 'a'; letter < 'k'; letter++ {
			save(t, s, bulky(3, 2<<20, letter))
		}
	}
	if size := f.size(walFile); size < walSlack {
		t.Fatalf("the search did not hold up the log, which has %d bytes", size)
	}
	save(t, s, Row{Ref: 1})
	save(t, s, Row{Ref: 2})
	if size := f.size(walFile); size > 5<<20 {
		t.Fatalf("the log still has %d bytes", size)
	}
}

// underRace reports whether the race detector is on, which makes SQLite far slower.
func underRace() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
