//go:build !js

package keyring

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// keep returns the entry with the given id and where it is, after saving fresh
// as that entry if there was none.
func (k *Keyring) keep(id, fresh string) (entry, where string, err error) {
	path := filepath.Join(k.dir, id+".token")
	content, err := k.readOrCreate(path, []byte(fresh))
	if err != nil {
		return "", "", fmt.Errorf("cannot keep a login token (%w): make %s writable, or choose another data folder", err, k.dir)
	}
	return string(content), path, nil
}

func (k *Keyring) readOrCreate(path string, fresh []byte) ([]byte, error) {
	// Entries appear whole and never change, so reading needs no lock.
	if content, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return content, err
	}
	if err := os.MkdirAll(k.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(k.dir, "tokens.lock"))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	if content, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return content, err
	}
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = draft.Write(fresh)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return nil, err
	}
	// The folder itself may be new. Not every system can sync one.
	for _, dir := range []string{k.dir, filepath.Dir(k.dir)} {
		if folder, err := os.Open(dir); err == nil {
			_ = folder.Sync()
			_ = folder.Close()
		}
	}
	return fresh, nil
}
