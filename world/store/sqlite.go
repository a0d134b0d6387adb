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

// sqliteConnection's calls take no context and it uses no [sql.Tx], because each of
// those costs a goroutine, which is more than a short query does.
type sqliteConnection struct {
	begin      string
	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

func connectSQLite(db *sql.DB, begin string) (*sqliteConnection, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	return &sqliteConnection{begin: begin, conn: conn, statements: map[string]*sql.Stmt{}}, nil
}

func (c *sqliteConnection) prepared(query string) (*sql.Stmt, error) {
	if stmt, ok := c.statements[query]; ok {
		return stmt, nil
	}
	stmt, err := c.conn.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = stmt
	}
	return stmt, err
}

func (c *sqliteConnection) exec(query string, args ...any) error {
	stmt, err := c.prepared(query)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	return err
}

func (c *sqliteConnection) each(query string, visit func(scanner) error, args ...any) error {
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

func (c *sqliteConnection) transact(do func() error) error {
	err := c.exec(c.begin)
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

func (*sqliteConnection) text(s string) any { return s }

func (c *sqliteConnection) close() error {
	var err error
	for _, stmt := range c.statements {
		err = errors.Join(err, stmt.Close())
	}
	return errors.Join(err, c.conn.Close())
}
