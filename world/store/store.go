// Package store keeps a world's save in SQLite or PostgreSQL: the instances that
// differ from the content, the characters, and the world's seed and time.
//
// A [Store] is the one writer of a save. It commits batches in order, in the
// background, and never drops one. Any number of [Reader]s, in any process,
// can read the save meanwhile. Reads see only what has been committed.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
)

// ErrClosed is returned by calls on a [Store] or [Reader] that was closed.
var ErrClosed = errors.New("the save is closed")

// ErrInUse is why a save cannot be opened for writing, or copied, while a server has it.
var ErrInUse = errors.New("another server is using the save")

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
	// Shared lets other stores that set it write the same PostgreSQL save, as the nodes
	// of a cluster do. They must keep off each other's rows.
	Shared bool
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
	lock   io.Closer
	member atomic.Pointer[Member]

	closing  sync.Once
	closeErr error
}

// Open opens the save at a location, which is a folder or a PostgreSQL URL. It
// creates the save if need be, and migrates an older format. If the save is in use,
// is too new, or disagrees with o, Open refuses it and changes nothing.
func Open(location string, o Options) (*Store, error) {
	h, err := homeAt(location)
	if err != nil {
		return nil, err
	}
	return open(h, o, h.schema())
}

func open(h home, o Options, migrations schema) (*Store, error) {
	o.Generators = max(o.Generators, 1)
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	conn, lock, err := h.claim(o, migrations)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: lock}
	s.writer = &writer{home: h, conn: conn, beforeCommit: o.BeforeCommit, member: &s.member}
	if s.Reader, err = openReader(h, migrations); err != nil {
		_ = s.release()
		return nil, err
	}
	s.queue = startQueue(s.writer.commit, o.Log)
	return s, nil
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
		_ = s.writer.conn.close()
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
		err = errors.Join(err, s.writer.conn.close())
	}
	return errors.Join(err, s.lock.Close())
}
