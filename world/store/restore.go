package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/farfield-engine/farfield/internal/durable"
)

// OpenExisting opens a save of the present format for writing, whatever it was made
// with. Unlike [Open] it neither creates nor migrates one.
func OpenExisting(location string) (*Store, error) {
	r, err := OpenReader(location)
	if err != nil {
		return nil, err
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return Open(location, Options{Flat: r.meta.Flat, Generators: r.meta.Generator})
}

// OpenCopy copies the save in one folder to another, and opens the copy. It takes
// any older format, and migrates only the copy.
func OpenCopy(ctx context.Context, fromDir, toDir string) (*Store, error) {
	from, errFrom := newFolder(fromDir)
	to, errTo := newFolder(toDir)
	if err := errors.Join(errFrom, errTo); err != nil {
		return nil, err
	}
	db, _, meta, err := from.open(from.schema())
	if err != nil {
		return nil, err
	}
	if err := errors.Join(copyFile(ctx, db, to), db.Close()); err != nil {
		return nil, err
	}
	return open(to, Options{Flat: meta.Flat, Generators: meta.Generator}, to.schema())
}

// Replace moves the closed save in withDir, which is on the same disk, into dir. It
// first copies what dir had, however damaged, to keepDir, and reports whether there
// was anything. At every moment dir has one whole save or the other.
//
// Nothing in this process may have the save in dir open.
func Replace(dir, withDir, keepDir string) (kept bool, err error) {
	f, with, keep := folder(dir), folder(withDir), folder(keepDir)
	if with.size(walFile) > 0 {
		return false, fmt.Errorf("the save in %s was not closed", with)
	}
	lock, err := f.hold()
	if err != nil {
		return false, err
	}
	defer lock.Close()
	// The log goes first, since the copy counts as a save once it has the database.
	for _, name := range []string{walFile, saveFile} {
		if !f.has(name) {
			continue
		}
		if err := keep.receive(f.path(name), name); err != nil {
			_ = errors.Join(keep.remove(walFile), os.Remove(keepDir))
			return false, fmt.Errorf("the present world cannot be kept, so it was not replaced: %w", keep.unwritable(err))
		}
		kept = true
	}
	// SQLite would replay the old log over the new save, and the old is not whole without it.
	if f.size(walFile) > 0 {
		f.foldLog()
	}
	if err := f.remove(walFile, shmFile); err != nil {
		return kept, f.unwritable(err)
	}
	if err := durable.Rename(with.path(saveFile), f.path(saveFile)); err != nil {
		return kept, f.unwritable(err)
	}
	return kept, nil
}

// foldLog moves the write-ahead log into the database, unless either is damaged.
func (f folder) foldLog() {
	if db, err := openDatabase(f.path(saveFile), writing); err == nil {
		_, _ = db.Exec(`PRAGMA wal_checkpoint(FULL)`)
		_ = db.Close()
	}
}

// receive copies a file into the folder, whole or not at all.
func (f folder) receive(path, name string) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	draft, err := os.OpenFile(f.path(draftFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, source)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return durable.Rename(draft.Name(), f.path(name))
}
