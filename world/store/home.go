package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// home is where a save is kept: a folder with SQLite, or a PostgreSQL database.
// Both serve the same queries.
type home interface {
	// String names the home, without credentials.
	fmt.Stringer
	schema() schema

	// claim takes the right to write, creates or migrates the save, and connects
	// the writer. The right lasts until the writer and the lock are both closed.
	claim(o Options, s schema) (writer connection, lock io.Closer, err error)
	// hold keeps servers out of a save that exists.
	hold() (io.Closer, error)
	// create makes a save where there is none, whole or not at all. Fill runs in a
	// transaction on c, and may read the empty tables through db.
	create(ctx context.Context, s schema, fill func(db *sql.DB, c connection) error) error

	// open opens a save for reading.
	open(s schema) (db *sql.DB, format int, meta Meta, err error)
	// connect makes a connection for short reads.
	connect(db *sql.DB) (connection, error)
	// scanning returns the context for a long query of a caller who checks ctx on
	// each row, and who calls stop before closing the rows.
	scanning(ctx context.Context) (scan context.Context, stop func())

	// unreadable and failedWrite add the remedy to an error.
	unreadable(cause error) error
	failedWrite(cause error) error
}

// IsURL reports whether a save's location is a PostgreSQL URL, and not a folder.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Name returns a location in a form that is safe to show, without credentials.
func Name(location string) (string, error) {
	h, err := homeAt(location)
	if err != nil {
		return "", err
	}
	return h.String(), nil
}

func homeAt(location string) (home, error) {
	if IsURL(location) {
		return newPostgres(location)
	}
	if strings.Contains(location, "://") {
		return nil, errors.New("a save's URL must start with postgres://")
	}
	return newFolder(location)
}

// connection is one connection with its prepared statements, for one goroutine
// at a time.
type connection interface {
	// transact runs do in a transaction: on one snapshot for a reader.
	transact(do func() error) error
	// exec may put off its statement, and so its error, until the next call of each
	// or the end of the transaction.
	exec(query string, args ...any) error
	// each calls visit for every row of a query's result.
	each(query string, visit func(scanner) error, args ...any) error
	// insertAll adds rows to a table in bulk. It is done with each before it takes the next.
	insertAll(l layout, rows iter.Seq[[]any]) error
	// indexesSQL selects the name and definition of each index that the table $1 can do without.
	indexesSQL() string
	// text returns the argument for a column of text that may hold any bytes.
	text(s string) any
	close() error
}

// scanner is a row of a result.
type scanner interface{ Scan(into ...any) error }

func drain(rows *sql.Rows, visit func(scanner) error) error {
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
