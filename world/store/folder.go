package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/farfield-engine/farfield/internal/durable"
)

const (
	saveFile = "world.db"
	walFile  = saveFile + "-wal"
	shmFile  = saveFile + "-shm"
	lockFile = "world.lock"
	// draftFile is a save being created or copied, until it is whole.
	draftFile = saveFile + ".draft"
)

// folder is the absolute path of a save's folder.
//
// Only SQLite may open saveFile: on Unix, closing any descriptor of a file
// drops every lock that the process holds on it.
type folder string

func newFolder(dir string) (folder, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("cannot find the folder %s (%w): give its full path", dir, err)
	}
	return folder(abs), nil
}

func (f folder) String() string { return string(f) }

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// has counts a file that cannot be examined as present, so that nothing is ever
// put in its place.
func (f folder) has(name string) bool {
	if info, err := os.Stat(string(f)); err != nil || !info.IsDir() {
		return false
	}
	_, err := os.Lstat(f.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

// size is zero for a missing file.
func (f folder) size(name string) int64 {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// hold creates the folder if need be.
func (f folder) hold() (io.Closer, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, f.unwritable(err)
	}
	lock := flock.New(f.path(lockFile), flock.SetPermissions(0o600))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, f.unwritable(err)
	case !taken:
		return nil, fmt.Errorf("%w in %s: stop it, or choose another folder", ErrInUse, f)
	}
	return lock, nil
}

func (f folder) unwritable(cause error) error {
	return fmt.Errorf("cannot write to %s (%w): check its permissions and free space, or choose another folder", f, cause)
}

// publish has fill write a database at a draft path, and then makes that the
// folder's save, so that a crash leaves a whole save or none. The caller holds
// the lock, and has seen that there is no save.
func (f folder) publish(fill func(draft string) error) error {
	if f.size(walFile) > 0 {
		// SQLite would replay it over the new save.
		return fmt.Errorf("%s has a %s but no %s: put %[3]s back, or delete %[2]s to start afresh", f, walFile, saveFile)
	}
	draft := f.path(draftFile)
	discardDraft(draft)
	defer discardDraft(draft)
	// SQLite gives the files beside a database the same permissions as it has.
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return f.unwritable(err)
	}
	if err := fill(draft); err != nil {
		return err
	}
	if err := f.adopt(draft); err != nil {
		return f.unwritable(err)
	}
	return nil
}

// publishNew is publish for a folder that the caller has not locked or examined.
func (f folder) publishNew(fill func(draft string) error) error {
	occupied := fmt.Errorf("%s has a save already: choose a new folder", f)
	if f.has(saveFile) {
		return occupied
	}
	lock, err := f.hold()
	if err != nil {
		return err
	}
	defer lock.Close()
	if f.has(saveFile) { // It may have appeared before the lock was taken.
		return occupied
	}
	return f.publish(fill)
}

func (f folder) adopt(draft string) error {
	db, err := openDatabase(draft, drafting)
	if err != nil {
		return err
	}
	_, err = db.Exec(`PRAGMA journal_mode = WAL`)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	file, err := os.OpenFile(draft, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return durable.Rename(draft, f.path(saveFile))
}

func discardDraft(draft string) {
	for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
		_ = os.Remove(draft + suffix)
	}
}
