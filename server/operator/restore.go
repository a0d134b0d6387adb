package operator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	if err := os.MkdirAll(d.Data(), 0o700); err != nil {
		return Answer{}, err
	}
	stage, err := os.MkdirTemp(d.Data(), "restoring-")
	if err != nil {
		return Answer{}, err
	}
	defer os.RemoveAll(stage)
	if err := d.stage(ctx, from, stage); err != nil {
		return Answer{}, fmt.Errorf("nothing was restored: %w", err)
	}

	var kept bool
	keep := d.newBackupPath("before-restore")
	err = d.whileStopped(func() (err error) {
		kept, err = store.Replace(d.Data(), stage, keep)
		return err
	})
	switch {
	case !kept:
		return did("Restored %s.", from), err
	case err != nil:
		return Answer{}, fmt.Errorf("%w; the world as it was is the backup %s", err, filepath.Base(keep))
	}
	return did("Restored %s. The world as it was is the backup %s.", from, filepath.Base(keep)), nil
}

// findBackup takes the name of one of the save's backups, or else a path.
func (d *Desk) findBackup(text string) (string, error) {
	for _, dir := range []string{d.backupPath(filepath.Base(text)), text} {
		if _, err := store.Stat(dir); err == nil && (dir == text || filepath.Base(text) == text) {
			return filepath.Abs(dir)
		}
	}
	return "", fmt.Errorf("there is no backup %q: give a name that the command backups lists, or the path of a folder with a save", text)
}

// stage leaves a sound copy of a backup in a folder, with the present rights.
func (d *Desk) stage(ctx context.Context, from, stage string) (err error) {
	staged, err := store.OpenCopy(ctx, from, stage)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, staged.Close()) }()
	if _, faults, err := staged.Check(ctx); err != nil {
		return err
	} else if len(faults) > 0 {
		return fmt.Errorf("the backup has faults, such as %v: choose another", faults[0])
	}

	present, err := store.OpenReader(d.Data())
	if err != nil {
		return nil // A missing or damaged save is what backups are for.
	}
	defer present.Close()
	if was, now := staged.Meta(), present.Meta(); was.Seed != now.Seed || was.Flat != now.Flat || was.Generator != now.Generator {
		if d.Server() != nil {
			return errors.New("the backup is of another world: if you mean that, stop the server and restore it then")
		}
		return nil
	}
	rights, err := presentRights(ctx, present, staged.Reader)
	if err != nil && d.Server() == nil && ctx.Err() == nil {
		return nil // The same.
	} else if err != nil {
		return err
	}
	return staged.Wait(ctx, staged.Submit(rights))
}

// presentRights returns what gives a backup the present rulings, operators and
// tokens. Undoing a vandal's work must not let the vandal back in.
func presentRights(ctx context.Context, present, backup *store.Reader) (b store.Batch, err error) {
	var errs [4]error
	var was, now []store.Character
	b.Repealed, errs[0] = backup.Rulings(ctx)
	b.Rulings, errs[1] = present.Rulings(ctx)
	was, errs[2] = backup.Characters(ctx)
	now, errs[3] = present.Characters(ctx)
	old := make(map[string]store.Character, len(was))
	for _, c := range was {
		old[c.Key] = c
	}
	for _, c := range now {
		o := old[c.Key]
		if o.Ref == c.Ref && (o.Operator != c.Operator || !slices.EqualFunc(o.TokenHashes, c.TokenHashes, bytes.Equal)) {
			b.Characters = append(b.Characters, c)
		}
	}
	return b, errors.Join(errs[:]...)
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
