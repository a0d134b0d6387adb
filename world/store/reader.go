package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	sqlite3 "modernc.org/sqlite/lib"
)

// poolSize is how many short reads run at once.
const poolSize = 4

// Reader reads a save. Any goroutine may call its methods, and each call sees
// one committed state.
type Reader struct {
	folder folder
	meta   Meta
	// db lends a connection of its own to each search, check and backup, so that
	// they never keep a cell from loading.
	db *sql.DB
	// pool holds the idle connections for short reads.
	pool chan *connection

	closing sync.Once
	closed  chan struct{}
}

// OpenReader opens the save in dir for reading. It takes no lock, so it works
// while a server runs.
func OpenReader(dir string) (*Reader, error) {
	f, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	if !f.has(saveFile) {
		return nil, fmt.Errorf("there is no save in %s: name the folder that holds %s", f, saveFile)
	}
	return openReader(f, embeddedMigrations())
}

func openReader(f folder, migrations fs.FS) (*Reader, error) {
	r, err := openReaderAs(f, reading, migrations)
	if code := resultCode(err); (code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_IOERR) && f.size(walFile) == 0 {
		// A stopped save on read-only media, or on a full disk, has no room for SQLite's
		// side files.
		return openReaderAs(f, peeking, migrations)
	}
	return r, err
}

func openReaderAs(f folder, a access, migrations fs.FS) (_ *Reader, err error) {
	db, err := openDatabase(f.path(saveFile), a)
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(1)
	r := &Reader{folder: f, db: db, pool: make(chan *connection, poolSize), closed: make(chan struct{})}
	defer func() {
		if err != nil {
			_ = r.disconnect(len(r.pool))
		}
	}()
	var format int
	if format, r.meta, err = identify(f, db, migrations); err != nil {
		return nil, err
	}
	if format < newestFormat(migrations) {
		return nil, fmt.Errorf("the save in %s has the older format %d: start the server on it once, to migrate it", f, format)
	}
	for range poolSize {
		c, err := connect(db)
		if err != nil {
			return nil, f.unreadable(err)
		}
		r.pool <- c
	}
	return r, nil
}

// Meta returns what the save held when it was opened.
func (r *Reader) Meta() Meta { return r.meta }

// Close releases the save. A search, check or backup in progress runs to its end.
func (r *Reader) Close() (err error) {
	r.closing.Do(func() {
		close(r.closed)
		err = r.disconnect(poolSize)
	})
	return err
}

func (r *Reader) disconnect(pooled int) (err error) {
	for range pooled {
		err = errors.Join(err, (<-r.pool).close())
	}
	return errors.Join(err, r.db.Close())
}

func (r *Reader) usable(ctx context.Context) error {
	select {
	case <-r.closed:
		return ErrClosed
	default:
		return ctx.Err()
	}
}

// read runs a short read on one snapshot. The context can stop it only from
// starting.
func (r *Reader) read(ctx context.Context, do func(*connection) error) error {
	if err := r.usable(ctx); err != nil {
		return err
	}
	select {
	case c := <-r.pool:
		defer func() { r.pool <- c }()
		if err := c.transact(`BEGIN`, func() error { return do(c) }); err != nil {
			return r.folder.unreadable(err)
		}
		return nil
	case <-r.closed:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// failedScan explains the failure of a long read.
func (r *Reader) failedScan(ctx context.Context, cause error) error {
	if err := r.usable(ctx); err != nil {
		return err
	}
	return r.folder.unreadable(cause)
}
