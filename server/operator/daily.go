package operator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/internal/diskspace"
	"github.com/farfield-engine/farfield/internal/durable"
	"github.com/farfield-engine/farfield/world/store"
)

// DefaultDailyBackups is how many daily backups headless keeps.
const DefaultDailyBackups = 7

const (
	// dailyName is a layout of time, which sorts by date.
	dailyName = "daily-2006-01-02"
	// dailyMark is a file that tells the server's own backups from any other folder,
	// and one world's from another's. Deleting it keeps a backup for good.
	dailyMark = "expires"
	// spareBytes is what a backup leaves free on its disk, for the world's own writes.
	spareBytes = 32 << 20
	// The first check leaves a server time to settle, or to fail.
	firstDailyCheck = 5 * time.Minute
	dailyCheck      = time.Hour
)

// startDaily makes a backup on each date in UTC. The folders are its only memory,
// so a restart neither skips a day nor repeats one.
func (d *Desk) startDaily() (end func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for wait := firstDailyCheck; ; wait = dailyCheck {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			if err := d.backUpToday(ctx); err != nil && ctx.Err() == nil {
				d.config.Log.Error("cannot make the daily backup; trying again in an hour", "error", err)
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

func (d *Desk) backUpToday(ctx context.Context) error {
	d.mu.RLock()
	defer d.mu.RUnlock()
	today := time.Now().UTC().Format(dailyName)
	path := d.backupPath(today)
	if _, err := store.Stat(path); err == nil {
		return nil
	}
	save, err := store.OpenReader(d.location())
	if err != nil {
		return err
	}
	defer save.Close()
	mark := fmt.Sprintf("The server of the world with seed %d deletes this backup when it is old. Delete this file to keep it.\n", save.Meta().Seed)
	if err := d.makeDaily(ctx, save, path, mark); err != nil {
		_ = removeDaily(path) // The next prune tries again.
		return err
	}
	d.config.Log.Info("made the daily backup", "folder", path)
	if err := d.prune(today, mark); err != nil {
		d.config.Log.Warn("cannot delete an old daily backup", "error", err)
	}
	return nil
}

func (d *Desk) makeDaily(ctx context.Context, save *store.Reader, path, mark string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	// Filling the disk, even for a moment, would stop play.
	needed := d.backupBytes() + spareBytes
	if free, err := diskspace.Free(path); err == nil && free < needed {
		return fmt.Errorf("it needs %s and the disk has %s: free some space, or delete old backups in %s", size(needed), size(free), d.backupPath(""))
	}
	if err := durable.WriteFile(filepath.Join(path, dailyMark), []byte(mark)); err != nil {
		return err
	}
	return save.Backup(ctx, path)
}

// backupBytes estimates the next backup: by the save, or for PostgreSQL by the last.
func (d *Desk) backupBytes() uint64 {
	if save, err := store.Stat(d.Data()); err == nil {
		return uint64(save.Size())
	}
	if kept, _ := d.keptBackups(); len(kept) > 0 {
		return uint64(kept[len(kept)-1].Size())
	}
	return 0
}

// prune deletes the oldest daily backups that have a mark, and what a crash left of
// one. So a world that starts where a save was lost never deletes that one's backups.
// Today's stays even if the clock has gone back.
func (d *Desk) prune(today, mark string) error {
	entries, err := os.ReadDir(d.backupPath(""))
	kept := 1
	for _, entry := range slices.Backward(entries) {
		path := d.backupPath(entry.Name())
		_, otherName := time.Parse(dailyName, entry.Name())
		if otherName != nil || entry.Name() == today || !entry.IsDir() {
			continue
		}
		if its, _ := os.ReadFile(filepath.Join(path, dailyMark)); string(its) != mark {
			continue
		}
		if _, partial := store.Stat(path); partial == nil && kept < d.config.DailyBackups {
			kept++
		} else {
			err = errors.Join(err, removeDaily(path))
		}
	}
	return err
}

func removeDaily(path string) error {
	if err := store.Remove(path); err != nil {
		return err
	}
	err := os.Remove(filepath.Join(path, dailyMark))
	_ = os.Remove(path) // It stays if somebody has put other files in it.
	return err
}
