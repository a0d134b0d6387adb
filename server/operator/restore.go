package operator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/farfield-engine/farfield/world/store"
)

// restore replaces the save. All that can fail slowly is done to a copy of the
// backup, before a running server is disturbed.
func restore(ctx context.Context, d *Desk, args []string) (Answer, error) {
	switch {
	case d.config.Store != "":
		return Answer{}, errors.New("a world in PostgreSQL is not restored in place: use headless copy to put the backup in an empty database, and serve that")
	case d.Server() != nil && d.config.Start == nil:
		return Answer{}, errAttended
	}
	from, err := d.findBackup(args[0])
	if err != nil {
		return Answer{}, err
	}
	stage, end, err := d.takeStage()
	if err != nil {
		return Answer{}, err
	}
	defer end()
	if err := d.copyBackup(ctx, from, stage); err != nil {
		return Answer{}, fmt.Errorf("nothing was restored: %w", err)
	}

	var passed, kept bool
	keep := d.newBackupPath("before-restore")
	err = d.whileStopped(func() (err error) {
		if passed, err = d.passOn(context.WithoutCancel(ctx), stage); err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
		kept, err = store.Replace(d.Data(), stage, keep)
		return err
	})
	answer := did("Restored %s.", from)
	if kept && err != nil {
		return Answer{}, fmt.Errorf("%w; the world as it was is the backup %s", err, filepath.Base(keep))
	} else if kept {
		answer.Text += fmt.Sprintf(" The world as it was is the backup %s.", filepath.Base(keep))
	}
	if !passed {
		answer.Text += " Bans, the allow-list, operators and devices are the backup's too, since no present ones could be read."
	}
	return answer, err
}

// stageFolder, in the save's folder, is where a restore prepares its copy.
const stageFolder = "restoring"

// takeStage returns an empty folder that no other restore is using. End deletes it.
func (d *Desk) takeStage() (dir string, end func(), err error) {
	stage := filepath.Join(d.Data(), stageFolder)
	lock, err := store.Hold(stage)
	if errors.Is(err, store.ErrInUse) {
		return "", nil, errors.New("another restore of this save is under way: wait for it")
	} else if err != nil {
		return "", nil, err
	}
	dir = filepath.Join(stage, "copy")
	if err := os.RemoveAll(dir); err != nil {
		return "", nil, errors.Join(err, lock.Close())
	}
	// Whatever this leaves, the next start deletes.
	return dir, func() { _ = errors.Join(os.RemoveAll(dir), lock.Close(), store.Remove(stage), os.Remove(stage)) }, nil
}

// sweepStage deletes the copy that an interrupted restore has left.
func (d *Desk) sweepStage() {
	if exists(filepath.Join(d.Data(), stageFolder)) {
		if _, end, err := d.takeStage(); err == nil {
			end()
		}
	}
}

// findBackup takes the name of one of the save's backups, or else a path.
func (d *Desk) findBackup(text string) (string, error) {
	dir := text
	if filepath.Base(text) == text && store.Exists(d.backupPath(text)) {
		dir = d.backupPath(text)
	}
	backup, err := store.Stat(dir)
	if err != nil {
		return "", fmt.Errorf("there is no backup %q: give a name that the command backups lists, or the path of a folder with a save", text)
	}
	if present, err := store.Stat(d.Data()); err == nil && os.SameFile(backup, present) {
		return "", fmt.Errorf("%q is the save itself: give a name that the command backups lists", text)
	}
	return filepath.Abs(dir)
}

// copyBackup leaves a sound copy of a backup in a folder.
func (d *Desk) copyBackup(ctx context.Context, from, to string) (err error) {
	staged, err := store.OpenCopy(ctx, from, to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, staged.Close()) }()
	if srv := d.Server(); srv != nil && !sameWorld(staged.Meta(), srv.Register().Meta()) {
		return errors.New("the backup is of another world: if you mean that, stop the server and restore it then")
	}
	_, faults, err := staged.Check(ctx)
	if err == nil && len(faults) > 0 {
		err = fmt.Errorf("the backup has faults, such as %v: choose another", faults[0])
	}
	return err
}

// whileStopped closes a running server around f. Players' games log in again by
// themselves.
func (d *Desk) whileStopped(f func() error) error {
	srv := d.Server()
	if srv == nil {
		return f()
	}
	if err := srv.Close(); err != nil {
		d.config.Log.Warn("the world did not close cleanly before a restore", "error", err)
	}
	err := f()
	if failure := d.start(); failure != nil {
		err = errors.Join(err, fmt.Errorf("the server cannot start again: %w", failure))
		if d.config.Stop != nil {
			d.config.Stop(err)
		}
	}
	return err
}
