//go:build !js

package keyring

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/farfield-engine/farfield/internal/durable"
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
	return fresh, durable.WriteFile(path, fresh)
}
