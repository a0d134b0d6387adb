package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
)

// Reader reads a save. Any goroutine may call its methods, and each call sees
// one committed state.
type Reader struct {
	home home
	meta Meta
	// db lends a connection of its own to each search, check and backup, so that
	// they never keep a cell from loading.
	db   *sql.DB
	pool pool

	closing sync.Once
	closed  chan struct{}
}

// OpenReader opens the save at a location, as [Open] takes it, for reading. It takes
// no lock, so it works while a server runs.
func OpenReader(location string) (*Reader, error) {
	h, err := homeAt(location)
	if err != nil {
		return nil, err
	}
	return openReader(h, h.schema())
}

func openReader(h home, migrations schema) (_ *Reader, err error) {
	db, format, meta, err := h.open(migrations)
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(1)
	r := &Reader{home: h, meta: meta, db: db, pool: pool{free: make(chan struct{}, poolSize)}, closed: make(chan struct{})}
	defer func() {
		if err != nil {
			_ = r.disconnect(len(r.pool.idle))
		}
	}()
	if format < migrations.newest() {
		return nil, fmt.Errorf("the save in %s has the older format %d: start the server on it once, to migrate it", h, format)
	}
	for range poolSize {
		c, err := h.connect(db)
		if err != nil {
			return nil, h.unreadable(err)
		}
		r.pool.put(c)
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

func (r *Reader) disconnect(pooled int) error { return errors.Join(r.pool.close(pooled), r.db.Close()) }

func (r *Reader) usable(ctx context.Context) error {
	select {
	case <-r.closed:
		return ErrClosed
	default:
		return ctx.Err()
	}
}

// snapshot begins a long read of one committed state.
func (r *Reader) snapshot(ctx context.Context) (*sql.Tx, error) {
	return r.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}

// querier is a database or a snapshot of it.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// scan calls visit for every row of a long query, until that fails or ctx ends.
func (r *Reader) scan(ctx context.Context, from querier, query string, visit func(scanner) error, args ...any) error {
	scanning, stop := r.home.scanning(ctx)
	defer stop()
	rows, err := from.QueryContext(scanning, query, args...)
	if err != nil {
		return err
	}
	return drain(rows, func(row scanner) (err error) {
		if err = ctx.Err(); err == nil {
			err = visit(row)
		}
		if err != nil {
			stop()
		}
		return err
	})
}

// failedScan explains the failure of a long read.
func (r *Reader) failedScan(ctx context.Context, cause error) error {
	if err := r.usable(ctx); err != nil {
		return err
	}
	return r.home.unreadable(cause)
}
