package store

import (
	"sync/atomic"

	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

const upsertSQL = `
	INSERT INTO instances (ref, record, count, name, holder, space, cell_x, cell_y, x, y, placed_at, state, point, layer, blobs)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
	ON CONFLICT (ref) DO UPDATE SET
		record = excluded.record, count = excluded.count, name = excluded.name, holder = excluded.holder,
		space = excluded.space, cell_x = excluded.cell_x, cell_y = excluded.cell_y, x = excluded.x, y = excluded.y,
		placed_at = excluded.placed_at, state = excluded.state,
		point = excluded.point, layer = excluded.layer, blobs = excluded.blobs`

// moveSQL writes only the index of cells, where an upsert would write them all.
const moveSQL = `UPDATE instances SET space = $2, cell_x = $3, cell_y = $4, x = $5, y = $6 WHERE ref = $1 AND space IS NOT NULL`

// writer turns batches into SQL, on the queue's goroutine.
type writer struct {
	home         home
	conn         connection
	beforeCommit func() error
	// member is the store's, and committed counts the batches that have been.
	member    *atomic.Pointer[Member]
	committed int64
	// retrying says that the last commit failed.
	retrying bool
}

// commit is a [commitFunc].
func (w *writer) commit(batches []Batch, proceed func() bool) error {
	err := w.conn.transact(func() (err error) {
		if m := w.member.Load(); m != nil {
			err = w.writeFenced(m, batches)
		} else {
			err = w.write(batches, 1)
		}
		if err != nil {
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
	if w.retrying = err != nil; w.retrying {
		return w.home.failedWrite(err)
	}
	w.committed += int64(len(batches))
	return nil
}

// write rounds the save's tick up to a multiple of grain.
func (w *writer) write(batches []Batch, grain tick.Tick) error {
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
		if err := w.writeRulings(&b); err != nil {
			return err
		}
		if err := w.writeMaps(b.Maps); err != nil {
			return err
		}
		if err := w.writeBlobs(&b); err != nil {
			return err
		}
	}
	if err := w.conn.exec(`UPDATE meta SET tick = $1 WHERE tick < $1`, int64((latest+grain-1)/grain*grain)); err != nil {
		return err
	}
	return w.conn.exec(`UPDATE meta SET reserve = $1 WHERE reserve < $1`, int64(reserve))
}

func (w *writer) writeRow(r *Row) error {
	var name, state, point, layer any
	if r.Point != "" {
		point, layer = w.conn.text(r.Point), int64(r.Layer)
	}
	if r.Name != "" {
		name = w.conn.text(r.Name)
	}
	if len(r.State) > 0 {
		state = w.conn.text(string(r.State))
	}
	switch num, cell := int64(r.Ref), r.Spot.Cell(); {
	case r.Moved:
		return w.conn.exec(moveSQL, num, int64(cell.Space), int64(cell.X), int64(cell.Y), r.Spot.Pos.X, r.Spot.Pos.Y)
	case r.Removed() && r.Ref.Kind() == ref.Made:
		return w.conn.exec(`DELETE FROM instances WHERE ref = $1`, num)
	case r.Removed():
		return w.conn.exec(upsertSQL, num, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil)
	case r.Holder != 0:
		return w.conn.exec(upsertSQL, num, r.Record, int64(r.Count), name,
			int64(r.Holder), nil, nil, nil, nil, nil, int64(r.PlacedAt), state, point, layer, joinHashes(r.Blobs))
	default:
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
