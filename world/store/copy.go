package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
)

// tables are those that make up a world. Any others belong to the kind of database.
var tables = []string{"meta", "maps", "characters", "tokens", "rulings", "blobs", "instances"}

// Progress hears how many steps of a copy are done. Each row is two steps: writing
// it, and reading it back.
type Progress func(done, total int64)

// Copy copies the world at one location to another, which must have no save, and
// returns the number of rows. It reads every row back, and the copy becomes a save
// only if they all match. It refuses a world that a server is using, since whatever
// that confirmed next would be missing.
func Copy(ctx context.Context, from, to string, progress Progress) (rows int64, err error) {
	dest, err := homeAt(to)
	if err != nil {
		return 0, err
	}
	r, err := OpenReader(from)
	if err != nil {
		return 0, err
	}
	defer r.Close()
	lock, err := r.home.hold()
	if err != nil {
		return 0, err
	}
	defer lock.Close()
	return r.copyRows(ctx, dest, progress)
}

func (r *Reader) copyRows(ctx context.Context, dest home, progress Progress) (rows int64, err error) {
	source, err := r.snapshot(ctx)
	if err != nil {
		return 0, r.failedScan(ctx, err)
	}
	defer func() { _ = source.Rollback() }()
	for _, table := range tables {
		var count int64
		if err := source.QueryRowContext(ctx, `SELECT count(*) FROM `+table).Scan(&count); err != nil {
			return 0, r.failedScan(ctx, err)
		}
		rows += count
	}
	c := copier{reader: r, source: source, dest: dest, progress: progress, total: 2 * rows}
	return rows, dest.create(ctx, dest.schema(), func(db *sql.DB, conn connection) error {
		// First, because SQLite keeps others out of a draft that is being written.
		layouts, err := readLayouts(db)
		if err != nil {
			return dest.failedWrite(err)
		}
		for _, l := range layouts {
			if err := c.copyTable(ctx, l, conn); err != nil {
				return err
			}
		}
		return nil
	})
}

// layout is a table's columns, with their types in the database that is written.
type layout struct {
	table        string
	names, types []string
}

func readLayouts(db *sql.DB) (layouts []layout, err error) {
	for _, table := range tables {
		rows, err := db.Query(`SELECT * FROM ` + table + ` LIMIT 0`)
		if err != nil {
			return nil, err
		}
		columns, err := rows.ColumnTypes()
		if err := cmp.Or(err, rows.Err(), rows.Close()); err != nil {
			return nil, err
		}
		l := layout{table: table}
		for _, column := range columns {
			l.names, l.types = append(l.names, column.Name()), append(l.types, column.DatabaseTypeName())
		}
		layouts = append(layouts, l)
	}
	return layouts, nil
}

func (l layout) selectSQL() string {
	return `SELECT ` + strings.Join(l.names, ", ") + ` FROM ` + l.table
}

// scanner returns a function that reads a row of either database as values of the
// layout's types. They last until its next call.
func (l layout) scanner() func(scanner) ([]any, error) {
	values, into := make([]any, len(l.names)), make([]any, len(l.names))
	for i := range values {
		into[i] = &values[i]
	}
	return func(row scanner) ([]any, error) {
		err := row.Scan(into...)
		l.convert(values)
		return values, err
	}
}

func (l layout) convert(values []any) {
	for i, value := range values {
		switch value := value.(type) {
		case int64:
			if l.types[i] == "BOOL" {
				values[i] = value != 0
			}
		case bool:
			if l.types[i] == "INTEGER" {
				values[i] = bit(value)
			}
		case string:
			if l.types[i] == "BYTEA" {
				values[i] = []byte(value)
			}
		case []byte:
			if l.types[i] == "TEXT" {
				values[i] = string(value)
			}
		}
	}
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// copier copies one snapshot.
type copier struct {
	reader      *Reader
	source      *sql.Tx
	dest        home
	progress    Progress
	done, total int64
}

func (c *copier) copyTable(ctx context.Context, l layout, conn connection) error {
	var written, read digest
	scan := l.scanner()
	// take adds a row to a digest.
	take := func(row scanner, d *digest) ([]any, error) {
		values, err := scan(row)
		d.add(values)
		if c.done++; c.progress != nil && (c.done%1024 == 0 || c.done == c.total) {
			c.progress(c.done, c.total)
		}
		return values, cmp.Or(err, ctx.Err())
	}
	var unread error
	err := fillTable(ctx, conn, l, func(yield func([]any) bool) {
		unread = c.reader.scan(ctx, c.source, l.selectSQL(), func(row scanner) error {
			values, err := take(row, &written)
			if err == nil && !yield(values) {
				return errEnough
			}
			return err
		})
	})
	if unread != nil && !errors.Is(unread, errEnough) {
		return c.reader.failedScan(ctx, unread)
	}
	if err == nil {
		err = conn.each(l.selectSQL(), func(row scanner) error {
			_, err := take(row, &read)
			return err
		})
	}
	switch {
	case err != nil:
		return cmp.Or(ctx.Err(), c.dest.failedWrite(err))
	case read != written:
		return fmt.Errorf("the table %s read back differently from %s, so no save was left there: run headless check on the original", l.table, c.dest)
	}
	return nil
}

// digest stands for a set of rows, in any order.
type digest struct {
	rows int64
	sum  [sha256.Size / 8]uint64
}

func (d *digest) add(values []any) {
	row := make([]byte, 0, 256)
	number := func(kind byte, n uint64) { row = binary.LittleEndian.AppendUint64(append(row, kind), n) }
	for _, value := range values {
		switch value := value.(type) {
		case nil:
			row = append(row, 'n')
		case int64:
			number('i', uint64(value))
		case bool:
			number('i', uint64(bit(value)))
		case float64:
			number('f', math.Float64bits(value+0)) // SQLite drops the sign of a zero.
		case string:
			number('t', uint64(len(value)))
			row = append(row, value...)
		case []byte:
			number('t', uint64(len(value)))
			row = append(row, value...)
		}
	}
	hash := sha256.Sum256(row)
	d.rows++
	for i := range d.sum {
		d.sum[i] += binary.LittleEndian.Uint64(hash[8*i:])
	}
}
