package content

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
)

const (
	// CacheBytes bounds the cache folder. What was used longest ago goes first.
	CacheBytes = 512 << 20
	// blockBytes is the least that a file takes on a disk.
	blockBytes = 4 << 10
)

// disk is the cache folder, or with no dir nothing. Several games can share one,
// and a failure costs only another download.
type disk struct {
	dir   string
	limit int64

	mu sync.Mutex
	// room is how much can be added before the folder is measured again.
	room int64
}

func (d *disk) get(hash blob.Hash) ([]byte, bool) {
	if d.dir == "" {
		return nil, false
	}
	path := filepath.Join(d.dir, hash.String())
	if info, err := os.Stat(path); err != nil || info.Size() > protocol.MaxFileBytes {
		return nil, false
	}
	data, err := os.ReadFile(path)
	if err != nil || blob.Of(data) != hash {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // At worst it is dropped early.
	return data, true
}

func (d *disk) put(hash blob.Hash, data []byte) {
	if d.dir == "" {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	// A torn write fails its hash, so there is no need to rename or sync.
	err := errors.Join(os.MkdirAll(d.dir, 0o700), os.WriteFile(filepath.Join(d.dir, hash.String()), data, 0o600))
	if d.room -= int64(len(data)) + blockBytes; err == nil && d.room < 0 {
		err = d.trim()
	}
	if err != nil {
		slog.Debug("cannot cache a download", "error", err)
	}
}

// trim leaves a tenth of the limit free. It touches only files named as hashes.
func (d *disk) trim() error {
	entries, err := os.ReadDir(d.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		var hash blob.Hash
		if info, err := entry.Info(); err == nil && hash.UnmarshalText([]byte(entry.Name())) == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int {
		if order := b.ModTime().Compare(a.ModTime()); order != 0 {
			return order
		}
		return strings.Compare(a.Name(), b.Name())
	})
	d.room = d.limit
	full := false
	for _, file := range files {
		size := file.Size() + blockBytes
		if full = full || d.room-size < d.limit/10; full {
			err = errors.Join(err, os.Remove(filepath.Join(d.dir, file.Name())))
		} else {
			d.room -= size
		}
	}
	return err
}
