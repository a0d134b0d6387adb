// Package store keeps a world's save in SQLite: the instances that differ from
// the content, the characters, and the world's seed and time.
//
// A [Store] is the one writer of a save. It commits batches in order, in the
// background, and never drops one. Any number of [Reader]s, in any process,
// can read the save meanwhile. Reads see only what has been committed.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/gofrs/flock"
)

// ErrClosed is returned by calls on a [Store] or [Reader] that was closed.
var ErrClosed = errors.New("the save is closed")

// Options configures [Open]. The zero value works.
type Options struct {
	// Seed must be the save's. Nil accepts the save's, and gives a new save a
	// random one.
	Seed *int64
	// Flat must be the save's. A new save takes it.
	Flat bool
	// Generators is the newest generator version that this program has, 1 by
	// default. A new save takes it.
	Generators int
	// BeforeCommit injects faults. If set, it runs on the writing goroutine
	// before each attempt to commit, and an error fails that attempt. Close and
	// Abandon wait for it to return.
	BeforeCommit func() error
	// Log hears of migrations, and of when writes start and stop failing. The
	// default discards it all.
	Log *slog.Logger
}

// Store is a save that is open for writing. Any goroutine may call its
// methods. Apart from those of [Reader], only Wait, Close and Abandon block.
type Store struct {
	*Reader

	queue  *queue
	writer *writer
	lock   *flock.Flock

	closing  sync.Once
	closeErr error
}

// Open opens the save in dir, which it creates if need be. It migrates an older
// format after taking a backup. If the save is in use, is too new, or disagrees
// with o, Open refuses it and changes nothing.
func Open(dir string, o Options) (*Store, error) { return open(dir, o, embeddedMigrations()) }

func open(dir string, o Options, migrations fs.FS) (_ *Store, err error) {
	o.Generators = max(o.Generators, 1)
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	f, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	if !f.has(lockFile) && f.has(saveFile) {
		// No server has been here, and a refusal should not leave a lock file.
		if _, err := admit(f, o, migrations); err != nil {
			return nil, err
		}
	}
	s := &Store{}
	if s.lock, err = f.lock(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = s.release()
		}
	}()
	if err := makeCurrent(f, o, migrations); err != nil {
		return nil, err
	}
	if s.writer, err = openWriter(f, o.BeforeCommit); err != nil {
		return nil, f.unwritable(err)
	}
	if s.Reader, err = openReader(f, migrations); err != nil {
		return nil, err
	}
	s.queue = startQueue(s.writer.commit, o.Log)
	return s, nil
}

// makeCurrent leaves a save of the newest format in f, whose lock is held.
func makeCurrent(f folder, o Options, migrations fs.FS) error {
	if !f.has(saveFile) {
		// Short enough to read out, and exact as a number in JSON.
		meta := Meta{Seed: int64(rand.Int32()), Generator: o.Generators, Flat: o.Flat}
		if o.Seed != nil {
			meta.Seed = *o.Seed
		}
		return create(f, meta, migrations)
	}
	format, err := admit(f, o, migrations)
	if err != nil {
		return err
	}
	// SQLite would find out only after leaving read-only files beside it.
	if info, err := os.Stat(f.path(saveFile)); err == nil && info.Mode()&0o200 == 0 {
		return f.unwritable(errors.New(saveFile + " is read-only"))
	}
	if format == newestFormat(migrations) {
		return nil
	}
	return upgrade(f, format, migrations, o.Log)
}

// Close commits what is queued and releases the save. If that fails, the error
// says how many changes were lost. Later calls return the same result.
func (s *Store) Close() error {
	s.closing.Do(func() {
		if lost, err := s.queue.stop(flushing); err != nil {
			s.closeErr = fmt.Errorf("unconfirmed changes were not saved (%d in all): %w", lost, err)
		}
		s.closeErr = errors.Join(s.closeErr, s.release())
	})
	return s.closeErr
}

// Abandon closes the store as a crash would, for tests: it drops what is
// uncommitted and releases the save. Committed is exact afterwards.
func (s *Store) Abandon() {
	s.closing.Do(func() {
		_, _ = s.queue.stop(abandoning)
		// While a reader is still open, SQLite leaves the write-ahead log for
		// the next Open to recover.
		_ = s.writer.close()
		s.writer = nil
		_ = s.release()
	})
}

// release closes whatever is open. The writer follows the readers because only
// the last connection folds the write-ahead log into the save.
func (s *Store) release() error {
	var err error
	if s.Reader != nil {
		err = s.Reader.Close()
	}
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	return errors.Join(err, s.lock.Close())
}
