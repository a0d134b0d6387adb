package store

import (
	"context"
	"database/sql"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// playerRecord is the record of every character. The schema names it too, and
// SQLite picks a partial index only for a query that spells it out.
const playerRecord = "player"

const (
	// rowSQL starts a query for a row i. The columns of its place follow.
	rowSQL = `SELECT i.ref, i.record, i.count, i.name, i.placed_at, i.state, i.point, i.layer, i.blobs, `
	// heldSQL also says whether i holds anything in turn. Asking only such rows
	// for their contents is quicker than a recursive query's temporary tables.
	heldSQL = rowSQL + `i.holder, EXISTS (SELECT 1 FROM instances below WHERE below.holder = i.ref) `

	contentsSQL = heldSQL + `FROM instances i WHERE holder = $1 AND ref <> $2 AND record IS NOT NULL`
	rootSQL     = rowSQL + `i.holder, i.space, i.x, i.y FROM instances i WHERE ref = $1 AND record IS NOT NULL`
)

// Tree returns root's row and all that it holds, holders before their contents.
// It is empty if root has no row, or was removed.
func (r *Reader) Tree(ctx context.Context, root ref.Num) ([]Row, error) {
	var l loader
	err := r.read(ctx, func(conn connection) error {
		l.conn = conn
		return l.loadTree(root)
	})
	if err != nil {
		return nil, err
	}
	return l.rows, nil
}

// loader collects rows, and then what they hold.
type loader struct {
	conn connection
	rows []Row
	// holders are the rows whose contents are still to be read.
	holders []ref.Num
}

func (l *loader) loadTree(root ref.Num) error {
	var holder, space sql.NullInt64
	var x, y sql.NullFloat64
	err := l.load(rootSQL, []any{int64(root)}, []any{&holder, &space, &x, &y}, func(row *Row) {
		if row.Holder = ref.Num(holder.Int64); row.Holder == 0 {
			row.Spot = grid.Spot{Space: grid.Space(space.Int64), Pos: position(x, y)}
		}
		l.holders = append(l.holders, root)
	})
	if err != nil {
		return err
	}
	return l.loadContents()
}

func (l *loader) loadContents() error {
	// A row has one holder, so only the first row can be met again, and only in
	// a damaged save.
	for i := 0; i < len(l.holders); i++ {
		if err := l.loadHeld(contentsSQL, int64(l.holders[i]), int64(l.rows[0].Ref)); err != nil {
			return err
		}
	}
	return nil
}

// loadHeld adds the rows of a query that starts with heldSQL.
func (l *loader) loadHeld(query string, args ...any) error {
	var holder int64
	var holds bool
	return l.load(query, args, []any{&holder, &holds}, func(row *Row) {
		row.Holder = ref.Num(holder)
		if holds {
			l.holders = append(l.holders, row.Ref)
		}
	})
}

// load adds the rows of a query that starts with rowSQL. It scans the remaining
// columns into rest, and then calls place.
func (l *loader) load(query string, args, rest []any, place func(*Row)) error {
	// The driver's own values are the quickest to scan. The table is strict, so
	// each is of its column's type, or nil.
	var c struct{ num, record, count, name, placedAt, state, point, layer, blobs any }
	into := append([]any{&c.num, &c.record, &c.count, &c.name, &c.placedAt, &c.state, &c.point, &c.layer, &c.blobs}, rest...)
	return l.conn.each(query, func(rows scanner) error {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		row := Row{
			Ref: ref.Num(orZero[int64](c.num)), Record: orZero[string](c.record), Count: int(orZero[int64](c.count)),
			Name: textOf(c.name), PlacedAt: tick.Tick(orZero[int64](c.placedAt)),
			Point: textOf(c.point), Layer: int(orZero[int64](c.layer)), Blobs: splitHashes(orZero[[]byte](c.blobs)),
		}
		if state := textOf(c.state); state != "" {
			row.State = []byte(state)
		}
		l.rows = append(l.rows, row)
		place(&l.rows[len(l.rows)-1])
		return nil
	}, args...)
}

func orZero[T any](column any) T {
	value, _ := column.(T)
	return value
}

// textOf reads a column that was written through [connection.text].
func textOf(column any) string {
	if raw, ok := column.([]byte); ok {
		return string(raw)
	}
	return orZero[string](column)
}

// position undoes SQLite's storing of NaN as NULL.
func position(x, y sql.NullFloat64) gmath.Vec {
	if !x.Valid || !y.Valid {
		return gmath.Vec{X: math.NaN(), Y: math.NaN()}
	}
	return gmath.Vec{X: x.Float64, Y: y.Float64}
}
