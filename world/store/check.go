package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// MaxFaults is the most faults that [Reader.Check] lists.
const MaxFaults = 100

// Summary counts what a save holds.
type Summary struct {
	// Instances counts live rows, those of characters included.
	Instances  int
	Tombstones int
	Characters int
}

// Check verifies the save, and returns a line for each fault, up to [MaxFaults].
// An error means that it could not finish. If the file itself is damaged, only
// that is reported, and the Summary is zero.
func (r *Reader) Check(ctx context.Context) (Summary, []string, error) {
	// The file takes the longest, and needs no snapshot in common with the rest.
	file, contents := checker{reader: r, ctx: ctx}, checker{reader: r, ctx: ctx}
	var fileErr error
	var examining sync.WaitGroup
	steps := []func() error{contents.rows, contents.holders, contents.nesting, contents.characters, contents.blobs}
	if _, isFile := r.home.(folder); isFile { // PostgreSQL's files are its own affair.
		steps = append(steps, contents.bundles)
		examining.Go(func() { fileErr = file.run(file.file) })
	}
	err := contents.run(steps...)
	examining.Wait()
	if damaged(fileErr) {
		file.fault("the file is damaged: %v", fileErr)
	}
	if len(file.faults) > 0 {
		return Summary{}, file.faults, nil
	}
	if err = cmp.Or(fileErr, err); err != nil {
		return Summary{}, nil, r.failedScan(ctx, err)
	}
	return contents.summary, contents.faults, nil
}

// checker examines one snapshot, in constant memory.
type checker struct {
	reader  *Reader
	ctx     context.Context
	tx      *sql.Tx
	summary Summary
	faults  []string
}

func (c *checker) run(steps ...func() error) (err error) {
	if c.tx, err = c.reader.snapshot(c.ctx); err != nil {
		return err
	}
	defer func() { _ = c.tx.Rollback() }()
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) fault(format string, args ...any) {
	if len(c.faults) < MaxFaults {
		c.faults = append(c.faults, fmt.Sprintf(format, args...))
	}
}

func (c *checker) each(query string, visit func(scanner) error) error {
	return c.reader.scan(c.ctx, c.tx, query, visit)
}

// file has SQLite examine its file.
func (c *checker) file() error {
	return c.each(fmt.Sprintf(`PRAGMA integrity_check(%d)`, MaxFaults), func(rows scanner) error {
		var report string
		if err := rows.Scan(&report); err != nil || report == "ok" {
			return err
		}
		for line := range strings.Lines(strings.TrimPrefix(report, "*** in database main ***\n")) {
			c.fault("the file is damaged: %s", strings.TrimSpace(line))
		}
		return nil
	})
}

// rawRow is a row as stored, with nothing assumed about it.
type rawRow struct {
	num, count, holder, space, cellX, cellY sql.NullInt64
	record, state                           sql.NullString
	x, y                                    sql.NullFloat64
}

// rows checks each row by itself.
func (c *checker) rows() error {
	var reserve ref.Num
	if err := c.tx.QueryRowContext(c.ctx, `SELECT reserve FROM meta`).Scan(&reserve); err != nil {
		return err
	}
	var r rawRow
	into := []any{&r.num, &r.record, &r.count, &r.holder, &r.space, &r.cellX, &r.cellY, &r.x, &r.y, &r.state}
	return c.each(`SELECT ref, record, count, holder, space, cell_x, cell_y, x, y, state FROM instances`, func(rows scanner) error {
		err := rows.Scan(into...)
		switch {
		case err != nil:
		case r.record.Valid:
			c.instance(&r, reserve)
		default:
			c.tombstone(&r)
		}
		return err
	})
}

func (c *checker) tombstone(r *rawRow) {
	c.summary.Tombstones++
	num := ref.Num(r.num.Int64)
	if num.Kind() == ref.Made {
		c.fault("tombstone %v is of a made instance, which needs none", num)
	}
	if r.holder.Valid || r.space.Valid {
		c.fault("tombstone %v has a place", num)
	}
}

func (c *checker) instance(r *rawRow, reserve ref.Num) {
	c.summary.Instances++
	num := ref.Num(r.num.Int64)
	switch {
	case num == 0 || num.Kind() > ref.Authored:
		c.fault("instance %v has an invalid RefNum", num)
	case num.Kind() == ref.Made && num >= reserve:
		c.fault("instance %v is not below the reserve, %v, so its RefNum could be issued again", num, reserve)
	}
	if r.record.String == "" {
		c.fault("instance %v has an empty record", num)
	}
	if r.count.Int64 < 1 {
		c.fault("instance %v has a count of %d", num, r.count.Int64)
	}
	if r.state.Valid && !json.Valid([]byte(r.state.String)) {
		c.fault("instance %v has state that is not valid JSON", num)
	}
	spot := grid.Spot{Space: grid.Space(r.space.Int64), Pos: position(r.x, r.y)}
	switch {
	case r.holder.Valid:
		if r.space.Valid || r.cellX.Valid || r.cellY.Valid || r.x.Valid || r.y.Valid {
			c.fault("instance %v has two places, a holder and a spot", num)
		}
	case !r.space.Valid || !r.cellX.Valid || !r.cellY.Valid:
		c.fault("instance %v has no place", num)
	case !finite(spot.Pos.X) || !finite(spot.Pos.Y):
		c.fault("instance %v has a position that is not finite", num)
	case cellAt(spot.Pos.X) != r.cellX.Int64 || cellAt(spot.Pos.Y) != r.cellY.Int64:
		c.fault("instance %v is filed under cell (%d, %d) but lies in %v", num, r.cellX.Int64, r.cellY.Int64, spot.Cell())
	}
}

func finite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

func (c *checker) holders() error {
	return c.each(`
		SELECT i.ref, i.holder FROM instances i LEFT JOIN instances h ON h.ref = i.holder
		WHERE i.holder IS NOT NULL AND h.record IS NULL`,
		func(rows scanner) error {
			var num, holder int64
			err := rows.Scan(&num, &holder)
			c.fault("instance %v is held by %v, which is missing or removed", ref.Num(num), ref.Num(holder))
			return err
		})
}

// nesting finds the rows whose holders go on past MaxDepth, as a cycle's do.
func (c *checker) nesting() error {
	var deep []int64
	query := fmt.Sprintf(`SELECT h0.ref FROM instances h0 %s WHERE h0.holder IS NOT NULL AND h%d.holder IS NOT NULL LIMIT %d`,
		holdersSQL(), MaxDepth, MaxFaults)
	err := c.each(query, func(rows scanner) error {
		var num int64
		err := rows.Scan(&num)
		deep = append(deep, num)
		return err
	})
	if err != nil {
		return err
	}
	for _, num := range deep {
		// UNION drops repeats, and so ends on a cycle.
		err := c.tx.QueryRowContext(c.ctx, `
			WITH RECURSIVE above (ref) AS (
				SELECT holder FROM instances WHERE ref = $1
				UNION SELECT i.holder FROM above JOIN instances i ON i.ref = above.ref)
			SELECT ref FROM above WHERE ref = $1`, num).Scan(new(int64))
		switch {
		case err == nil:
			c.fault("instance %v is inside itself", ref.Num(num))
		case errors.Is(err, sql.ErrNoRows):
			c.fault("instance %v has more than %d holders above it", ref.Num(num), MaxDepth)
		default:
			return err
		}
	}
	return nil
}

func (c *checker) characters() error {
	err := c.each(`
		SELECT c.name, c.ref, i.ref IS NOT NULL
		FROM characters c LEFT JOIN instances i ON i.ref = c.ref AND i.record = '`+playerRecord+`' AND i.holder IS NULL`,
		func(rows scanner) error {
			var name string
			var num int64
			var sound bool
			err := rows.Scan(&name, &num, &sound)
			c.summary.Characters++
			if !sound {
				c.fault("character %q is instance %v, which is not a player on the ground", name, ref.Num(num))
			}
			return err
		})
	if err != nil {
		return err
	}
	return c.each(`
		SELECT ref, (SELECT count(*) FROM characters c WHERE c.ref = i.ref) FROM instances i WHERE record = '`+playerRecord+`'`,
		func(rows scanner) error {
			var num, characters int64
			err := rows.Scan(&num, &characters)
			if characters != 1 {
				c.fault("instance %v is a player with %d characters, not 1", ref.Num(num), characters)
			}
			return err
		})
}
