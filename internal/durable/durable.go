// Package durable writes files that survive a crash or a power cut.
package durable

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// WriteFile saves a file that only its owner can read, in a folder that exists.
// It appears whole or not at all.
func WriteFile(path string, content []byte) error {
	dir := filepath.Dir(path)
	draft, err := os.CreateTemp(dir, filepath.Base(path)+".draft*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return Rename(draft.Name(), path)
}

// Rename gives a file that has been synced its lasting name.
func Rename(draft, path string) error {
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	// The folder may be new as well.
	dir := filepath.Dir(path)
	syncNames(dir)
	syncNames(filepath.Dir(dir))
	return nil
}

// syncNames makes a folder's entries durable. Like SQLite it ignores failure,
// since several file systems cannot sync a folder.
func syncNames(dir string) {
	if runtime.GOOS == "windows" {
		return
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
