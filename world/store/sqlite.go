package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// access is a way to open a database, as the query of its URI. A negative
// cache_size is in KiB. The caches are small because the system's own page
// cache is behind them, and every commit empties the readers'.
type access string

const (
	writing access = "mode=rw&_pragma=" + patience + "&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
		"&_pragma=cache_size(-2048)&_pragma=journal_size_limit(4194304)"
	reading access = "mode=ro&_pragma=" + patience + "&_pragma=cache_size(-512)"
	// peeking takes no locks and creates no files. It is right only while the
	// save has no write-ahead log and no writer.
	peeking access = "mode=ro&immutable=1&_pragma=cache_size(-512)"
	// drafting skips syncs and journals, since an unfinished draft is discarded.
	drafting access = "mode=rw&_pragma=synchronous(OFF)&_pragma=journal_mode(MEMORY)"

	// patience covers another process's recovery of the write-ahead log.
	patience = "busy_timeout(5000)"
)

func openDatabase(path string, a access) (*sql.DB, error) {
	connector, err := sqlite.NewConnector(databaseURI(filepath.ToSlash(path), a))
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// databaseURI takes an absolute path with forward slashes.
func databaseURI(path string, a access) string {
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // A Windows drive.
	}
	return "file://" + (&url.URL{Path: path}).EscapedPath() + "?" + string(a)
}

// resultCode returns SQLite's primary code for err, or zero.
func resultCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

func damaged(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
}

// connection is one connection with its prepared statements, for one goroutine
// at a time. Its calls take no context and it uses no [sql.Tx], because each of
// those costs a goroutine, which is more than a short query does.
type connection struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

func connect(db *sql.DB) (*connection, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	return &connection{conn: conn, statements: map[string]*sql.Stmt{}}, nil
}

func (c *connection) prepared(query string) (*sql.Stmt, error) {
	if stmt, ok := c.statements[query]; ok {
		return stmt, nil
	}
	stmt, err := c.conn.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = stmt
	}
	return stmt, err
}

func (c *connection) exec(query string, args ...any) error {
	stmt, err := c.prepared(query)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	return err
}

// each calls visit for every row of a query's result.
func (c *connection) each(query string, visit func(*sql.Rows) error, args ...any) error {
	stmt, err := c.prepared(query)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	return drain(rows, visit)
}

func drain(rows *sql.Rows, visit func(*sql.Rows) error) error {
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// transact runs do in a transaction, which the statement begin starts.
func (c *connection) transact(begin string, do func() error) error {
	err := c.exec(begin)
	if err == nil {
		err = do()
	}
	if err == nil {
		err = c.exec(`COMMIT`)
	}
	if err != nil {
		// After some errors SQLite has rolled back already, and this fails.
		_ = c.exec(`ROLLBACK`)
	}
	return err
}

func (c *connection) close() error {
	var err error
	for _, stmt := range c.statements {
		err = errors.Join(err, stmt.Close())
	}
	return errors.Join(err, c.conn.Close())
}
