package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"sync"
	"time"
)

// ErrUnknownRecord means that the content has no record with the given ID.
var ErrUnknownRecord = errors.New("unknown record")

// recordBytes is the memory that a loaded record is charged.
const recordBytes = 384

var recordID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// Records loads each record on first use and drops those that go unused. It is
// safe for concurrent use.
type Records struct {
	fsys fs.FS
	now  func() time.Duration

	mu     sync.Mutex
	loaded map[string]*cachedRecord
}

type cachedRecord struct {
	record *Record
	used   time.Duration
}

// NewRecords returns an empty cache over a content folder. now is the clock that
// times each use.
func NewRecords(fsys fs.FS, now func() time.Duration) *Records {
	return &Records{fsys: fsys, now: now, loaded: map[string]*cachedRecord{}}
}

// Get returns a record and renews it.
func (c *Records) Get(id string) (*Record, error) {
	if r := c.Renew(id); r != nil {
		return r, nil
	}
	// Reading happens unlocked, so that a slow disk never holds up a hit.
	r, err := c.read(id)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.loaded[id] = &cachedRecord{r, c.now()}
	return r, nil
}

// Renew counts as a use of a record, and returns it, if it is in memory.
func (c *Records) Renew(id string) *Record {
	c.mu.Lock()
	defer c.mu.Unlock()
	cached := c.loaded[id]
	if cached == nil {
		return nil
	}
	cached.used = c.now()
	return cached.record
}

func (c *Records) read(id string) (*Record, error) {
	if !recordID.MatchString(id) {
		return nil, fmt.Errorf("%w %q: an ID is up to 64 lower-case letters, digits, _ and -", ErrUnknownRecord, id)
	}
	path := "records/" + id + ".toml"
	file, err := c.fsys.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w %q: the content has no %s", ErrUnknownRecord, id, path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := parseRecord(id, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Sweep drops the records that have gone unused for life. A caller that still
// holds one can go on reading it.
func (c *Records) Sweep(life time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	maps.DeleteFunc(c.loaded, func(_ string, cached *cachedRecord) bool { return now-cached.used >= life })
}

// Len returns how many records are in memory.
func (c *Records) Len() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.loaded)
}

// Bytes returns the memory that the loaded records are charged.
func (c *Records) Bytes() int64 { return int64(c.Len()) * recordBytes }
