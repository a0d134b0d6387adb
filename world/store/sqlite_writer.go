package store

import (
	"context"
	"database/sql"
	"errors"
)

// walSlack is how far the write-ahead log may grow before the writer waits for
// readers to leave it. SQLite's own checkpoints never wait, so reads that always
// overlap would let it grow for ever.
const walSlack = 16 << 20

// sqliteWriter is the connection that writes, and looks after the write-ahead log and the bundles.
type sqliteWriter struct {
	*sqliteConnection
	folder folder
	db     *sql.DB
	// walLimit is the size of write-ahead log at which to trim it next.
	walLimit int64
	bundler  bundler
}

func (f folder) connectWriter() (*sqliteWriter, error) {
	db, err := openDatabase(f.path(saveFile), writing)
	if err != nil {
		return nil, err
	}
	conn, err := connectSQLite(db, `BEGIN IMMEDIATE`)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	w := &sqliteWriter{sqliteConnection: conn, folder: f, db: db, walLimit: walSlack}
	// A save that was copied with SQLite's own tools may have lost this mode.
	err = w.exec(`PRAGMA journal_mode = WAL`)
	if err == nil {
		// SQLite opens a read-only file without complaint, so try an empty write.
		err = w.exec(`DELETE FROM meta WHERE id = 0`)
	}
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	_ = w.bundler.finish(conn) // Cells load without their bundles too.
	return w, nil
}

func (w *sqliteWriter) transact(do func() error) error {
	w.trimWAL()
	var bundling error
	work := func() error {
		if bundling = w.bundler.advance(w.sqliteConnection, bundlesPerCommit); bundling != nil {
			return bundling
		}
		return do()
	}
	err := w.sqliteConnection.transact(work)
	if bundling != nil {
		// A batch must not fail for want of bundles, and the bundler is resting now.
		err = w.sqliteConnection.transact(work)
	}
	if err != nil {
		// On a full disk, moving the log into the save frees room to try again.
		_ = w.exec(`PRAGMA wal_checkpoint(PASSIVE)`)
	}
	return err
}

// trimWAL empties an overgrown write-ahead log. A long read such as a backup
// defeats it, so it waits only briefly, and only once for each walSlack of growth.
func (w *sqliteWriter) trimWAL() {
	size := w.folder.size(walFile)
	if size >= w.walLimit {
		// Failure costs only disk space, and the commit reports a broken disk.
		_, _ = w.conn.ExecContext(context.Background(), `PRAGMA busy_timeout(100); PRAGMA wal_checkpoint(TRUNCATE)`)
		_, _ = w.conn.ExecContext(context.Background(), `PRAGMA `+patience)
		w.walLimit = w.folder.size(walFile) + walSlack
	} else if size < walSlack {
		w.walLimit = walSlack
	}
}

func (w *sqliteWriter) close() error { return errors.Join(w.sqliteConnection.close(), w.db.Close()) }
