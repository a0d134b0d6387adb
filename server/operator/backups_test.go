package operator_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/diskspace"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
)

const day = 24 * time.Hour

func (r *rig) backups() (names []string) {
	entries, _ := os.ReadDir(filepath.Join(r.data, "backups"))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestDailyBackupsPruneOnlyTheirOwn(t *testing.T) {
	withRig(t, func(r *rig) {
		// The bubble starts on 2000-01-01. No server runs, since days of ticks are slow.
		daily := operator.Config{DailyBackups: 3}
		in := func(parts ...string) string { return filepath.Join(r.data, "backups", filepath.Join(parts...)) }
		r.open(daily)
		r.say("backup\nbackup " + in("daily-1999-01-01"))
		time.Sleep(time.Hour)
		r.ok(os.Remove(in("daily-2000-01-01", "expires")))
		time.Sleep(day)
		r.ok(os.WriteFile(in("daily-2000-01-02", "notes.txt"), nil, 0o600))
		for range 10 {
			r.open(daily)
			time.Sleep(day / 2)
		}
		want := []string{
			"daily-1999-01-01", "daily-2000-01-01", "daily-2000-01-02",
			"daily-2000-01-05", "daily-2000-01-06", "daily-2000-01-07", "manual-2000-01-01-000000",
		}
		if got := r.backups(); !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}
		r.say("backups", "6 backups") // Of the 2nd, only the notes are left.
		if made := strings.Count(r.logged(), "made the daily backup"); made != 7 {
			t.Errorf("%d were made in 7 days", made)
		}
	})
}

func TestAFailedDailyBackupIsLoggedAndCostsNoOlderOne(t *testing.T) {
	withRig(t, func(r *rig) {
		r.open(operator.Config{DailyBackups: 1})
		obstacle := filepath.Join(r.data, "backups", "daily-2000-01-02")
		time.Sleep(time.Hour)
		r.ok(os.WriteFile(obstacle, nil, 0o600))
		time.Sleep(day)
		r.check("", r.logged(), []string{"cannot make the daily backup"})
		r.say("backups", "daily-2000-01-01")

		r.ok(os.Remove(obstacle))
		time.Sleep(time.Hour)
		if got := r.backups(); !slices.Equal(got, []string{"daily-2000-01-02"}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestANewWorldKeepsTheBackupsOfTheOneThatWasLost(t *testing.T) {
	withRig(t, func(r *rig) {
		r.open(operator.Config{DailyBackups: 1})
		time.Sleep(time.Hour)
		r.ok(store.Remove(r.data))
		r.serve()
		r.open(operator.Config{DailyBackups: 1})
		time.Sleep(3 * day)
		if got := r.backups(); !slices.Equal(got, []string{"daily-2000-01-01", "daily-2000-01-04"}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestADailyBackupThatWouldFillTheDiskIsNotBegun(t *testing.T) {
	withRig(t, func(r *rig) {
		r.open(operator.Config{DailyBackups: 1})
		free, err := diskspace.Free(r.data)
		r.ok(err)
		// The file is sparse, and SQLite ignores what follows its last page.
		r.ok(os.Truncate(filepath.Join(r.data, "world.db"), int64(free+1<<30)))
		time.Sleep(time.Hour)
		if r.check("", r.logged(), []string{"free some space"}); len(r.backups()) > 0 {
			t.Errorf("it left %v", r.backups())
		}
	})
}

func TestNoRefNumIsIssuedAgainAfterARestore(t *testing.T) {
	withRig(t, func(r *rig) {
		r.say("backup")
		r.serve()
		before := r.join("Ann").Status().Welcome.Avatar
		r.serve()
		r.say("restore " + r.backups()[0])
		if after := r.join("Bob").Status().Welcome.Avatar; after <= before {
			t.Errorf("Ann was %d, and Bob is %d", before, after)
		}
	})
}

func TestAPlayersGameFollowsWorldTimeBack(t *testing.T) {
	withRig(t, func(r *rig) {
		ann := r.join("Ann")
		r.say("backup")
		time.Sleep(time.Minute)
		r.say("restore " + r.backups()[0])
		time.Sleep(10 * time.Second)
		ann.Steer(motion.Intent{Velocity: motion.Toward(gmath.Vec{X: 1}, motion.WalkSpeed)})
		time.Sleep(2 * time.Second)
		if p, err := r.desk.Server().Player("Ann"); err != nil || p.Spot.Pos.X < 16+motion.WalkSpeed {
			t.Errorf("Ann has walked to %v: %v", p.Spot, err)
		}
	})
}

func TestWhatAnInterruptedRestoreLeftIsDeleted(t *testing.T) {
	withRig(t, func(r *rig) {
		stage := filepath.Join(r.data, "restoring")
		r.say("backup")
		for _, next := range []func(){r.serve, func() { r.say("restore " + r.backups()[0]) }} {
			r.say("backup " + filepath.Join(stage, "copy"))
			next()
			if _, err := os.Stat(stage); err == nil {
				t.Error("the copy is still there")
			}
		}
		lock, err := store.Hold(stage)
		r.ok(err)
		defer lock.Close()
		r.refused("restore "+r.backups()[0], "another restore")
	})
}

var keptName = regexp.MustCompile(`before-restore[\d-]+`)

func TestARestoreUndoesTheWorldButNotTheRights(t *testing.T) {
	withRig(t, func(r *rig) {
		ann := r.join("Ann")
		r.join("Vandal")
		r.say("teleport Ann 100,100\npromote Vandal\nban Cat\nbackup")
		r.say("teleport Ann 900,900\ndemote Vandal\nban Vandal\nunban Cat")

		kept := keptName.FindString(r.say("restore " + r.backups()[0]))
		time.Sleep(10 * time.Second)
		r.say("list\nbans\noperators", "Ann   player  100,100", "1 player online", "Vandal", "1 ban ", "0 operators")
		if ann.Status().Phase != client.Playing {
			t.Errorf("Ann is %+v", ann.Status())
		}

		r.say("restore " + kept)
		time.Sleep(10 * time.Second)
		r.say("list", "900,900")
	})
}

func TestABadBackupDisturbsNobody(t *testing.T) {
	withRig(t, func(r *rig) {
		other := r.data
		r.data = t.TempDir()
		r.serve()
		ann := r.join("Ann")
		broken := t.TempDir()
		r.ok(os.WriteFile(filepath.Join(broken, "world.db"), []byte("not a database at all"), 0o600))
		r.refused("restore "+broken, "nothing was restored")
		r.refused("restore "+other, "another world")
		time.Sleep(5 * time.Second)
		if left, _ := filepath.Glob(filepath.Join(r.data, "restoring*")); ann.Status().Logins != 1 || left != nil || r.backups() != nil {
			t.Errorf("%d logins, and left %v %v", ann.Status().Logins, left, r.backups())
		}
	})
}

func TestARestoreMendsADamagedSaveAndKeepsIt(t *testing.T) {
	withRig(t, func(r *rig) {
		r.join("Ann")
		r.say("teleport Ann 100,100\nbackup")
		r.open(operator.Config{})
		for _, name := range []string{"world.db", "world.db-wal"} {
			r.ok(os.WriteFile(filepath.Join(r.data, name), []byte("ruins"), 0o600))
		}
		kept := keptName.FindString(r.say("restore "+r.backups()[0], "devices are the backup's too"))
		if ruins, err := os.ReadFile(filepath.Join(r.data, "backups", kept, "world.db")); string(ruins) != "ruins" {
			t.Errorf("kept %q, %v", ruins, err)
		}
		r.serve()
		r.join("Ann")
		r.say("list", "100,100")
	})
}
