package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// walSlack is how far the write-ahead log may grow before the writer waits for
// readers to leave it. SQLite's own checkpoints never wait, so reads that always
// overlap would let it grow for ever.
const walSlack = 16 << 20

const upsertSQL = `
	INSERT INTO instances (ref, record, count, name, holder, space, cell_x, cell_y, x, y, placed_at, state, point, layer, blobs)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
	ON CONFLICT (ref) DO UPDATE SET
		record = excluded.record, count = excluded.count, name = excluded.name, holder = excluded.holder,
		space = excluded.space, cell_x = excluded.cell_x, cell_y = excluded.cell_y, x = excluded.x, y = excluded.y,
		placed_at = excluded.placed_at, state = excluded.state,
		point = excluded.point, layer = excluded.layer, blobs = excluded.blobs`

// writer turns batches into SQL, on the queue's goroutine.
type writer struct {
	folder       folder
	db           *sql.DB
	conn         *connection
	beforeCommit func() error
	// walLimit is the size of write-ahead log at which to trim it next.
	walLimit int64
}

func openWriter(f folder, beforeCommit func() error) (*writer, error) {
	db, err := openDatabase(f.path(saveFile), writing)
	if err != nil {
		return nil, err
	}
	conn, err := connect(db)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	w := &writer{folder: f, db: db, conn: conn, beforeCommit: beforeCommit, walLimit: walSlack}
	// A save that was copied with SQLite's own tools may have lost this mode.
	err = conn.exec(`PRAGMA journal_mode = WAL`)
	if err == nil {
		// SQLite opens a read-only file without complaint, so try an empty write.
		err = conn.exec(`DELETE FROM meta WHERE id = 0`)
	}
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *writer) close() error { return errors.Join(w.conn.close(), w.db.Close()) }

// commit is a [commitFunc].
func (w *writer) commit(batches []Batch, proceed func() bool) error {
	w.trimWAL()
	err := w.conn.transact(`BEGIN IMMEDIATE`, func() error {
		if err := w.write(batches); err != nil {
			return err
		}
		if w.beforeCommit != nil {
			if err := w.beforeCommit(); err != nil {
				return err
			}
		}
		if !proceed() {
			return ErrClosed
		}
		return nil
	})
	if err != nil {
		// On a full disk, moving the log into the save frees room to try again.
		_ = w.conn.exec(`PRAGMA wal_checkpoint(PASSIVE)`)
		return w.folder.failedWrite(err)
	}
	return nil
}

func (w *writer) write(batches []Batch) error {
	var latest tick.Tick
	var reserve ref.Num
	for _, b := range batches {
		latest, reserve = max(latest, b.Tick), max(reserve, b.Reserve)
		for i := range b.Rows {
			if err := w.writeRow(&b.Rows[i]); err != nil {
				return err
			}
		}
		for _, c := range b.Characters {
			if err := w.writeCharacter(c); err != nil {
				return err
			}
		}
		if err := w.writeMaps(b.Maps); err != nil {
			return err
		}
		if err := w.writeBlobs(&b); err != nil {
			return err
		}
	}
	if err := w.conn.exec(`UPDATE meta SET tick = $1 WHERE tick < $1`, int64(latest)); err != nil {
		return err
	}
	return w.conn.exec(`UPDATE meta SET reserve = $1 WHERE reserve < $1`, int64(reserve))
}

func (w *writer) writeRow(r *Row) error {
	var name, state, point, layer any
	if r.Point != "" {
		point, layer = r.Point, int64(r.Layer)
	}
	if r.Name != "" {
		name = r.Name
	}
	if len(r.State) > 0 {
		state = string(r.State)
	}
	switch num := int64(r.Ref); {
	case r.Removed() && r.Ref.Kind() == ref.Made:
		return w.conn.exec(`DELETE FROM instances WHERE ref = $1`, num)
	case r.Removed():
		return w.conn.exec(upsertSQL, num, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil)
	case r.Holder != 0:
		return w.conn.exec(upsertSQL, num, r.Record, int64(r.Count), name,
			int64(r.Holder), nil, nil, nil, nil, nil, int64(r.PlacedAt), state, point, layer, joinHashes(r.Blobs))
	default:
		cell := r.Spot.Cell()
		return w.conn.exec(upsertSQL, num, r.Record, int64(r.Count), name,
			nil, int64(cell.Space), int64(cell.X), int64(cell.Y), r.Spot.Pos.X, r.Spot.Pos.Y, int64(r.PlacedAt), state, nil, nil, joinHashes(r.Blobs))
	}
}

func (w *writer) writeCharacter(c Character) error {
	err := w.conn.exec(`
		INSERT INTO characters (key, name, ref, operator) VALUES ($1, $2, $3, $4)
		ON CONFLICT (key) DO UPDATE SET name = excluded.name, ref = excluded.ref, operator = excluded.operator`,
		c.Key, c.Name, int64(c.Ref), c.Operator)
	if err != nil {
		return err
	}
	if err := w.conn.exec(`DELETE FROM tokens WHERE character_key = $1`, c.Key); err != nil {
		return err
	}
	for i, hash := range c.TokenHashes {
		if err := w.conn.exec(`INSERT INTO tokens (character_key, ordinal, hash) VALUES ($1, $2, $3)`, c.Key, i, hash); err != nil {
			return err
		}
	}
	return nil
}

// trimWAL empties an overgrown write-ahead log. A long read such as a backup
// defeats it, so it waits only briefly, and only once for each walSlack of growth.
func (w *writer) trimWAL() {
	size := w.folder.size(walFile)
	if size >= w.walLimit {
		// Failure costs only disk space, and the commit reports a broken disk.
		_, _ = w.conn.conn.ExecContext(context.Background(),
			`PRAGMA busy_timeout(100); PRAGMA wal_checkpoint(TRUNCATE)`)
		_, _ = w.conn.conn.ExecContext(context.Background(), `PRAGMA `+patience)
		w.walLimit = w.folder.size(walFile) + walSlack
	} else if size < walSlack {
		w.walLimit = walSlack
	}
}

func (f folder) failedWrite(cause error) error {
	if damaged(cause) {
		return f.unreadable(cause)
	}
	return fmt.Errorf("cannot write to the save in %s (%w): free some space on its disk, or repair the disk", f, cause)
}
