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

// The last column says whether the row holds anything. Asking only those that do
// for their contents is quicker than a recursive query's temporary tables.
const (
	rowSQL = `
		SELECT ref, record, count, name, x, y, placed_at, state,
			EXISTS (SELECT 1 FROM instances held WHERE held.holder = i.ref)
		FROM instances i `
	cellSQL = rowSQL + `WHERE space = $1 AND cell_x = $2 AND cell_y = $3 AND record <> '` + playerRecord + `'
		AND holder IS NULL`
	contentsSQL = rowSQL + `WHERE holder = $1 AND ref <> $2 AND record IS NOT NULL`
	rootSQL     = rowSQL + `WHERE ref = $1 AND record IS NOT NULL`
	claimedSQL  = `SELECT ref FROM instances WHERE ref BETWEEN $1 AND $2 ORDER BY ref`
)

// CellRows is what a save holds for one cell.
type CellRows struct {
	// Rows are the instances lying in the cell, except characters, and all that
	// they hold at any depth. Holders come before their contents.
	Rows []Row
	// Claimed is what [Reader.Claimed] returns for the cell.
	Claimed []ref.Num
}

// Cell reads what is needed to load c.
func (r *Reader) Cell(ctx context.Context, c grid.Cell) (CellRows, error) {
	var result CellRows
	err := r.read(ctx, func(conn *connection) (err error) {
		l := loader{conn: conn}
		if err := l.load(cellSQL, 0, c.Space, int64(c.Space), int64(c.X), int64(c.Y)); err != nil {
			return err
		}
		if err := l.loadContents(); err != nil {
			return err
		}
		result.Rows = l.rows
		result.Claimed, err = claimed(conn, c)
		return err
	})
	if err != nil {
		return CellRows{}, err
	}
	return result, nil
}

// Claimed returns, in order, the RefNums generated in c that have a row or a
// tombstone, wherever they now are. They must not be generated again.
func (r *Reader) Claimed(ctx context.Context, c grid.Cell) (nums []ref.Num, err error) {
	err = r.read(ctx, func(conn *connection) (err error) {
		nums, err = claimed(conn, c)
		return err
	})
	return nums, err
}

func claimed(conn *connection, c grid.Cell) (nums []ref.Num, err error) {
	first := ref.First(c)
	var num int64
	err = conn.each(claimedSQL, func(rows *sql.Rows) error {
		err := rows.Scan(&num)
		nums = append(nums, ref.Num(num))
		return err
	}, int64(first), int64(first+ref.PerCell-1))
	return nums, err
}

// Tree returns root's row and all that it holds, holders before their contents.
// It is empty if root has no row, or was removed.
func (r *Reader) Tree(ctx context.Context, root ref.Num) ([]Row, error) {
	var l loader
	err := r.read(ctx, func(conn *connection) error {
		l.conn = conn
		var holder, space sql.NullInt64
		err := conn.each(`SELECT holder, space FROM instances WHERE ref = $1`,
			func(rows *sql.Rows) error { return rows.Scan(&holder, &space) }, int64(root))
		if err != nil {
			return err
		}
		if err := l.load(rootSQL, ref.Num(holder.Int64), grid.Space(space.Int64), int64(root)); err != nil {
			return err
		}
		return l.loadContents()
	})
	if err != nil {
		return nil, err
	}
	return l.rows, nil
}

// loader collects rows, and then what they hold.
type loader struct {
	conn *connection
	rows []Row
	// holders are the rows that hold something.
	holders []ref.Num
}

// load adds the result of a query, whose rows all have one holder or space.
func (l *loader) load(query string, holder ref.Num, space grid.Space, args ...any) error {
	var columns struct {
		num, count, placedAt, holds sql.NullInt64
		record, name                sql.NullString
		x, y                        sql.NullFloat64
		state                       []byte
	}
	c := &columns
	into := []any{&c.num, &c.record, &c.count, &c.name, &c.x, &c.y, &c.placedAt, &c.state, &c.holds}
	return l.conn.each(query, func(rows *sql.Rows) error {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		row := Row{
			Ref: ref.Num(c.num.Int64), Record: c.record.String, Count: int(c.count.Int64), Name: c.name.String,
			Holder: holder, PlacedAt: tick.Tick(c.placedAt.Int64), State: c.state,
		}
		if holder == 0 {
			row.Spot = grid.Spot{Space: space, Pos: position(c.x, c.y)}
		}
		l.rows = append(l.rows, row)
		if c.holds.Int64 != 0 {
			l.holders = append(l.holders, row.Ref)
		}
		return nil
	}, args...)
}

func (l *loader) loadContents() error {
	// A row has one holder, so only the first row can be met again, and only in
	// a damaged save.
	for i := 0; i < len(l.holders); i++ {
		if err := l.load(contentsSQL, l.holders[i], 0, int64(l.holders[i]), int64(l.rows[0].Ref)); err != nil {
			return err
		}
	}
	return nil
}

// position undoes SQLite's storing of NaN as NULL.
func position(x, y sql.NullFloat64) gmath.Vec {
	if !x.Valid || !y.Valid {
		return gmath.Vec{X: math.NaN(), Y: math.NaN()}
	}
	return gmath.Vec{X: x.Float64, Y: y.Float64}
}

// Character returns the character with a key, and reports whether there is one.
func (r *Reader) Character(ctx context.Context, key string) (Character, bool, error) {
	c, found := Character{Key: key}, false
	err := r.read(ctx, func(conn *connection) error {
		err := conn.each(`SELECT name, ref, operator FROM characters WHERE key = $1`, func(rows *sql.Rows) error {
			var num int64
			err := rows.Scan(&c.Name, &num, &c.Operator)
			c.Ref, found = ref.Num(num), true
			return err
		}, key)
		if err != nil {
			return err
		}
		return conn.each(`SELECT hash FROM tokens WHERE character_key = $1 ORDER BY ordinal`, func(rows *sql.Rows) error {
			var hash []byte
			err := rows.Scan(&hash)
			c.TokenHashes = append(c.TokenHashes, hash)
			return err
		}, key)
	})
	if err != nil || !found {
		return Character{}, false, err
	}
	return c, true, nil
}
