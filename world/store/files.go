package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// Exists reports whether a folder has a save.
func Exists(dir string) bool { return folder(dir).has(saveFile) }

// Hold keeps every server from opening the save in a folder, until its result is
// closed. It fails with [ErrInUse] if one has it open.
func Hold(dir string) (io.Closer, error) {
	f, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	return f.hold()
}

// Stat describes the database of the save in dir, and fails if there is none.
func Stat(dir string) (fs.FileInfo, error) { return os.Stat(folder(dir).path(saveFile)) }

// Remove deletes the save in dir and no other file, unless a server is using it.
func Remove(dir string) error {
	f := folder(dir)
	lock, err := f.hold()
	if err != nil {
		return err
	}
	discardDraft(f.path(draftFile))
	err = f.remove(saveFile, walFile, shmFile)
	return errors.Join(err, lock.Close(), f.remove(lockFile))
}

func (f folder) remove(names ...string) error {
	for _, name := range names {
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
