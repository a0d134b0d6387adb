package store

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"
)

// fillTable loads an empty table, within a transaction. It sets the indexes aside meanwhile,
// since one sort builds an index several times faster than a search for each row does.
func fillTable(ctx context.Context, conn connection, l layout, rows iter.Seq[[]any]) error {
	var drops, creates []string
	err := conn.each(conn.indexesSQL(), func(row scanner) error {
		var name, definition string
		err := row.Scan(&name, &definition)
		drops, creates = append(drops, `DROP INDEX `+name), append(creates, definition)
		return err
	}, l.table)
	execAll := func(statements []string) {
		for _, statement := range statements {
			if err == nil {
				err = ctx.Err()
			}
			if err == nil {
				err = conn.exec(statement)
			}
		}
	}
	if execAll(drops); err == nil {
		err = conn.insertAll(l, rows)
	}
	execAll(creates)
	return err
}

func (*sqliteConnection) indexesSQL() string {
	return `SELECT format('"%w"', name), sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = $1 AND sql IS NOT NULL`
}

func (c *sqliteConnection) insertAll(l layout, rows iter.Seq[[]any]) error {
	// The driver binds these faster than numbered ones.
	insert := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (?%s)`, l.table, strings.Join(l.names, ", "), strings.Repeat(", ?", len(l.names)-1))
	for values := range rows {
		if err := c.exec(insert, values...); err != nil {
			return err
		}
	}
	return nil
}

func (*postgresConnection) indexesSQL() string {
	return `SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
		WHERE indrelid = $1::text::regclass AND NOT indisunique`
}

func (c *postgresConnection) insertAll(l layout, rows iter.Seq[[]any]) error {
	if err := c.flush(); err != nil {
		return err
	}
	next, stop := iter.Pull(rows)
	defer stop()
	return c.roundTrip(func(ctx context.Context) error {
		_, err := c.session.CopyFrom(ctx, pgx.Identifier{l.table}, l.names, pgx.CopyFromFunc(func() ([]any, error) {
			values, _ := next()
			return values, nil
		}))
		return err
	})
}
