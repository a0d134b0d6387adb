package explored

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/farfield-engine/farfield/internal/durable"
)

const (
	// saveEvery is the most exploring that a crash can lose.
	saveEvery = 3 * time.Second
	// pageLife is how long a page that has a file stays in memory unused.
	pageLife = 20 * time.Second
	// maxPages bounds those that have pixels to 32 MiB, and maxBlanks the others.
	maxPages, maxBlanks = 512, 4096
)

// add holds another page. It first drops the one that would be missed least, if there
// are too many.
func (m *Map) add(k key, p *page) {
	var (
		count  [2]int
		oldest [2]key
	)
	for k, p := range m.pages {
		kind := min(len(p.pixels), 1)
		if count[kind]++; count[kind] == 1 || spared(m.pages[oldest[kind]], p) {
			oldest[kind] = k
		}
	}
	for kind, most := range [...]int{maxBlanks, maxPages} {
		if count[kind] >= most {
			delete(m.pages, oldest[kind])
		}
	}
	m.pages[k] = p
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// spared reports whether p is more worth keeping than q.
func spared(p, q *page) bool {
	if p.unsaved != q.unsaved {
		return p.unsaved
	}
	return p.usedAt.After(q.usedAt)
}

// keep reads and writes the files until the map is closed. Being the only one that
// does, it never reads a file that is about to be replaced.
func (m *Map) keep() {
	defer close(m.done)
	if m.folder == "" {
		return
	}
	timer := time.NewTicker(saveEvery)
	defer timer.Stop()
	for k := (keeper{Map: m}); ; {
		select {
		case <-m.wake:
			k.load()
		case <-timer.C:
			k.load()
			k.save()
			k.sweep()
		case <-m.stop:
			k.load()
			k.save()
			return
		}
	}
}

// keeper is the state of that goroutine.
type keeper struct {
	*Map
	zip    *gzip.Writer
	warned bool
}

// pick returns the pages that are wanted.
func (k *keeper) pick(wanted func(*page) bool) map[key]*page {
	k.mu.Lock()
	defer k.mu.Unlock()
	picked := maps.Clone(k.pages)
	maps.DeleteFunc(picked, func(_ key, p *page) bool { return !wanted(p) })
	return picked
}

func (k *keeper) load() {
	for at, p := range k.pick(func(p *page) bool { return !p.loaded }) {
		old, err := k.read(at)
		switch _, ofDisk := errors.AsType[*fs.PathError](err); {
		case err == nil || errors.Is(err, fs.ErrNotExist):
		case ofDisk:
			// The file may be whole, so it is read again later and not replaced.
			k.warn("a part of the map cannot be read: check its folder's permissions", at, err)
			continue
		default:
			k.warn("a part of the map is damaged, and is blank until it is explored again", at, err)
		}
		k.mu.Lock()
		if p.loaded = true; err == nil {
			p.underlay(old)
			k.changes++
		}
		k.mu.Unlock()
	}
}

func (k *keeper) read(at key) (sheet, error) {
	file, err := os.Open(filepath.Join(k.folder, at.file()))
	if err != nil {
		return sheet{}, err
	}
	defer file.Close()
	return decode(file)
}

func (k *keeper) save() {
	for at, p := range k.pick(func(p *page) bool { return p.loaded && p.unsaved }) {
		k.mu.Lock()
		raw := p.raw()
		p.unsaved = false
		k.mu.Unlock()
		if err := k.write(at, raw); err != nil {
			k.warn("the map cannot be saved: check that its folder can be written and has room", at, err)
			k.mu.Lock()
			p.unsaved = true
			k.mu.Unlock()
			return
		}
	}
}

func (k *keeper) write(at key, raw []byte) error {
	var file bytes.Buffer
	if k.zip == nil {
		k.zip, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	}
	k.zip.Reset(&file)
	_, err := k.zip.Write(raw)
	if err := errors.Join(err, k.zip.Close(), os.MkdirAll(k.folder, 0o700)); err != nil {
		return err
	}
	return durable.WriteFile(filepath.Join(k.folder, at.file()), file.Bytes())
}

func (k *keeper) sweep() {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.pages, func(_ key, p *page) bool { return !p.unsaved && time.Since(p.usedAt) > pageLife })
}

// warn speaks once, since a fault of the disk would otherwise come with every page.
func (k *keeper) warn(message string, at key, err error) {
	if !k.warned {
		slog.Warn(message, "file", filepath.Join(k.folder, at.file()), "error", err)
	}
	k.warned = true
}
