package store

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"sync"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	cellSQL = rowSQL + `i.x, i.y FROM instances i
		WHERE space = $1 AND cell_x = $2 AND cell_y = $3 AND holder IS NULL AND record <> '` + playerRecord + `'`
	cellContentsSQL = heldSQL + `FROM instances h CROSS JOIN instances i
		WHERE h.space = $1 AND h.cell_x = $2 AND h.cell_y = $3 AND h.holder IS NULL AND h.record <> '` + playerRecord + `'
		AND i.holder = h.ref AND i.record IS NOT NULL`
	mayHoldSQL = `SELECT 1 FROM instances WHERE holder BETWEEN $1 AND $2 LIMIT 1`
	claimedSQL = `SELECT ref FROM instances WHERE ref BETWEEN $1 AND $2 ORDER BY ref`
)

// CellRows is what a save holds for one cell.
type CellRows struct {
	// Rows are the instances lying in the cell, except characters, and all that
	// they hold at any depth. Holders come before their contents.
	Rows []Row
	// Claimed is what [Reader.Claimed] returns for the cell, if [CellQuery.Spawns] was set.
	Claimed []ref.Num
}

// spareRows saves the collector much work, since a row is larger than the instance
// that it becomes.
var spareRows = sync.Pool{New: func() any { return new([]Row) }}

// Recycle lets a later read use the memory of Rows, which must not be used again.
func (c CellRows) Recycle() {
	if len(c.Rows) > 0 {
		clear(c.Rows)
		spareRows.Put(new(c.Rows[:0]))
	}
}

// CellQuery asks for what is needed to load a cell.
type CellQuery struct {
	Cell grid.Cell
	// Spawns says that the content puts something there. Without it nothing can be claimed.
	Spawns bool
	// Objects are those that maps have in it.
	Objects []ref.Num
}

const (
	// A read of several cells ends at burstCells, or at burstBytes of rows.
	burstCells = 16
	burstBytes = 256 << 10
	// bareRowBytes is about what a row takes without its state.
	bareRowBytes = 256
)

func bytesOf(rows []Row) int {
	size := len(rows) * bareRowBytes
	for i := range rows {
		size += len(rows[i].State)
	}
	return size
}

// Cells answers the first of some queries, and those after it until the answers are large.
// They share a snapshot, since beginning one costs a third as much as reading a cell.
func (r *Reader) Cells(ctx context.Context, queries ...CellQuery) ([]CellRows, error) {
	queries = queries[:min(len(queries), burstCells)]
	cells := make([]CellRows, 0, len(queries))
	err := r.read(ctx, func(conn connection) error {
		var size int
		err := eachLying(conn, queries, func(rows []Row) error {
			cells = append(cells, CellRows{Rows: rows})
			if size += bytesOf(rows); size >= burstBytes {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			return err
		}
		held, err := mayHold(conn, cells)
		for i, size := 0, 0; i < len(cells) && err == nil; i++ {
			err = cells[i].finish(conn, queries[i], held)
			if size += bytesOf(cells[i].Rows); size >= burstBytes {
				cells = cells[:i+1]
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return cells, nil
}

// eachLying gives take the rows on the ground of each cell in turn, until that fails.
func eachLying(conn connection, queries []CellQuery, take func([]Row) error) (err error) {
	if _, briefed := conn.(*sqliteConnection); briefed && len(queries) > 0 {
		return eachBriefed(conn, queries, take)
	}
	for i := 0; i < len(queries) && err == nil; i++ {
		l, c := loader{conn: conn}, queries[i].Cell
		if err = l.loadLying(c.Space, cellSQL, int64(c.Space), int64(c.X), int64(c.Y)); err == nil {
			err = take(l.rows)
		}
	}
	return err
}

// loadLying adds the rows of a query of a cell's ground.
func (l *loader) loadLying(space grid.Space, query string, args ...any) error {
	var x, y sql.NullFloat64
	return l.load(query, args, []any{&x, &y}, func(row *Row) {
		row.Spot = grid.Spot{Space: space, Pos: position(x, y)}
	})
}

// mayHold reports false only if no row of some cells has contents. Things that were made
// together have RefNums close together, so one look often spares one for each.
func mayHold(conn connection, cells []CellRows) (may bool, err error) {
	lowest, highest := int64(math.MaxInt64), int64(math.MinInt64)
	for _, cell := range cells {
		for i := range cell.Rows {
			lowest, highest = min(lowest, int64(cell.Rows[i].Ref)), max(highest, int64(cell.Rows[i].Ref))
		}
	}
	if lowest <= highest {
		err = conn.each(mayHoldSQL, func(scanner) error {
			may = true
			return nil
		}, lowest, highest)
	}
	return may, err
}

// finish adds what the rows on the ground hold, if they may, and what is claimed.
func (c *CellRows) finish(conn connection, q CellQuery, held bool) (err error) {
	if held && len(c.Rows) > 0 {
		l := loader{conn: conn, rows: c.Rows}
		if err = l.loadHeld(cellContentsSQL, int64(q.Cell.Space), int64(q.Cell.X), int64(q.Cell.Y)); err == nil {
			err = l.loadContents()
		}
		c.Rows = l.rows
	}
	if err == nil && q.Spawns {
		c.Claimed, err = claimed(conn, q.Cell, q.Objects)
	}
	return err
}

// Claimed returns the RefNums that have a row or a tombstone, wherever they now
// are: those generated in c, in order, and then those of some authored objects and
// their contents. They must not be spawned again.
func (r *Reader) Claimed(ctx context.Context, c grid.Cell, objects ...ref.Num) (nums []ref.Num, err error) {
	err = r.read(ctx, func(conn connection) (err error) {
		nums, err = claimed(conn, c, objects)
		return err
	})
	return nums, err
}

func claimed(conn connection, c grid.Cell, objects []ref.Num) (nums []ref.Num, err error) {
	var num int64
	among := func(first, count ref.Num) error {
		return conn.each(claimedSQL, func(rows scanner) error {
			err := rows.Scan(&num)
			nums = append(nums, ref.Num(num))
			return err
		}, int64(first), int64(first+count-1))
	}
	if !c.Space.Authored() {
		err = among(ref.First(c), ref.PerCell)
	}
	for i := 0; i < len(objects) && err == nil; i++ {
		err = among(objects[i], ref.PerObject)
	}
	return nums, err
}
