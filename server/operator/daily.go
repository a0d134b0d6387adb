package operator

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/world/store"
)

// DefaultDailyBackups is how many daily backups headless keeps.
const DefaultDailyBackups = 7

const (
	// dailyName is a layout of time, which sorts by date.
	dailyName = "daily-2006-01-02"
	// dailyMark is a file that tells the server's own backups from any other folder.
	// Deleting it keeps a backup for good.
	dailyMark = "expires"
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
	err := os.MkdirAll(path, 0o700)
	if err == nil {
		err = os.WriteFile(filepath.Join(path, dailyMark), []byte("The server deletes this backup when it is old. Delete this file to keep it.\n"), 0o600)
	}
	if err == nil {
		err = d.copySave(ctx, path)
	}
	if err != nil {
		_ = removeDaily(path) // The next prune tries again.
		return err
	}
	d.config.Log.Info("made the daily backup", "folder", path)
	if err := d.prune(today); err != nil {
		d.config.Log.Warn("cannot delete an old daily backup", "error", err)
	}
	return nil
}

// prune deletes the oldest daily backups, and what a crash left of one. Today's
// stays even if the clock has gone back.
func (d *Desk) prune(today string) error {
	entries, err := os.ReadDir(d.backupPath(""))
	kept := 1
	for _, entry := range slices.Backward(entries) {
		path := d.backupPath(entry.Name())
		_, otherName := time.Parse(dailyName, entry.Name())
		if otherName != nil || entry.Name() == today || !entry.IsDir() || !exists(filepath.Join(path, dailyMark)) {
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
