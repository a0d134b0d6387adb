package pack

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/farfield-engine/farfield/world/blob"
)

const (
	// format must change whenever a map would compile to something else.
	format    = "3"
	indexFile = "index"
	lockFile  = "lock"
)

// cache holds compiled files, in a folder or else in memory. All but the index are
// named by their hash and appear whole, so any number of processes can share it.
type cache struct {
	dir    string
	lock   *flock.Flock
	memory sync.Map
}

// index is what the cache knows of the maps that were last opened.
type index struct {
	Engine string
	Maps   map[placement]*summary
	Needs  map[blob.Hash]*needs
}

// engineVersion tells releases apart. Builds from a replaced or unversioned module
// all have the same, and only format separates those.
func engineVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if strings.HasPrefix(reflect.TypeFor[index]().PkgPath(), module.Path+"/") {
				return module.Version
			}
		}
	}
	return ""
}

func newIndex() index {
	return index{engineVersion(), map[placement]*summary{}, map[blob.Hash]*needs{}}
}

// openCache opens the part of a folder that belongs to one content.
func openCache(folder, content string) (*cache, index, error) {
	if folder == "" {
		return &cache{}, newIndex(), nil
	}
	c := &cache{dir: filepath.Join(folder, blob.Of([]byte(format+content)).String())}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, index{}, err
	}
	c.lock = flock.New(filepath.Join(c.dir, lockFile))
	// Whoever has the content open shares the lock, and may still read older files.
	if alone, _ := c.lock.TryLock(); alone {
		c.sweep(c.readIndex())
		_ = c.lock.Unlock() // Taking it again reports any trouble.
	}
	if err := c.lock.RLock(); err != nil {
		return nil, index{}, err
	}
	return c, c.readIndex(), nil
}

func (c *cache) Close() error {
	if c.lock == nil {
		return nil
	}
	return c.lock.Close()
}

// readIndex returns an empty index in place of one that is missing, damaged or
// from another version.
func (c *cache) readIndex() index {
	data, _ := os.ReadFile(filepath.Join(c.dir, indexFile))
	x, size := newIndex(), len(blob.Hash{})
	if len(data) < size || blob.From(data[:size]) != blob.Of(data[size:]) || gob.NewDecoder(bytes.NewReader(data[size:])).Decode(&x) != nil ||
		x.Engine != engineVersion() {
		return newIndex()
	}
	return x
}

func (c *cache) writeIndex(x index) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(x); err != nil || c.dir == "" {
		return err
	}
	return c.write(indexFile, append(blob.Of(data.Bytes()).Bytes(), data.Bytes()...))
}

// sweep deletes the files that an index does not use.
func (c *cache) sweep(x index) {
	used := map[string]bool{indexFile: true, lockFile: true}
	for _, s := range x.Maps {
		used[s.Hash.String()] = true
	}
	for _, n := range x.Needs {
		for _, hash := range n.Tilesets {
			used[hash.String()] = true
		}
	}
	// What cannot be deleted only takes room.
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		if !used[entry.Name()] {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}

// write does not sync, since readers check what they read.
func (c *cache) write(name string, data []byte) error {
	if c.dir == "" {
		c.memory.Store(name, data)
		return nil
	}
	draft, err := os.CreateTemp(c.dir, "draft")
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(c.dir, 0o700) == nil {
		draft, err = os.CreateTemp(c.dir, "draft")
	}
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), filepath.Join(c.dir, name))
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

func (c *cache) read(hash blob.Hash, use func(io.ReaderAt) error) error {
	if data, ok := c.memory.Load(hash.String()); ok {
		return use(bytes.NewReader(data.([]byte)))
	} else if c.dir == "" {
		return errDamaged
	}
	file, err := os.Open(filepath.Join(c.dir, hash.String()))
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}
