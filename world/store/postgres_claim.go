package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// The keys of a save's advisory locks, which end with their session.
const (
	// tenancyLock is held by a single server, or shared by the nodes of a cluster.
	tenancyLock = `1180791366, hashtext(current_schema())`
	// setupLock is held while a save is examined, created or migrated.
	setupLock = `1180791367, hashtext(current_schema())`
)

// sharedTenant stands for all the nodes of a cluster.
const sharedTenant = "cluster"

var (
	errInUse      = fmt.Errorf("%w: stop it, or choose another database", ErrInUse)
	errSuperseded = errors.New("another server has had the save since this one lost its connection: restart this one")
)

// closer makes a function an [io.Closer].
type closer func() error

func (c closer) Close() error { return c() }

// lock takes the tenancy for a session. It waits a moment, since PostgreSQL frees the
// lock of a server that has just stopped only once it has noticed.
func lock(ctx context.Context, session *pgx.Conn, shared bool) error {
	take := `pg_advisory_lock`
	if shared {
		take += `_shared`
	}
	_, err := session.Exec(ctx, `SET LOCAL lock_timeout = '1s'; SELECT `+take+`(`+tenancyLock+`)`)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == "55P03" { // lock_not_available
		return errInUse
	}
	return err
}

func (p *postgres) hold() (io.Closer, error) {
	c := &postgresConnection{config: p.with(), wait: answerWait}
	c.prepare = func(ctx context.Context, session *pgx.Conn) error { return lock(ctx, session, false) }
	if err := c.connect(); err != nil {
		return nil, p.unreadable(err)
	}
	return closer(c.close), nil
}

// setUp runs do while no other process examines, creates or migrates the save. Its
// connection has no time limit.
func (p *postgres) setUp(do func(db *sql.DB, c *postgresConnection, hasSave bool) error) error {
	c := &postgresConnection{config: p.with(), begin: `BEGIN`, prepare: func(ctx context.Context, session *pgx.Conn) error {
		_, err := session.Exec(ctx, `SELECT pg_advisory_lock(`+setupLock+`); `+durableSQL)
		return err
	}}
	if err := c.connect(); err != nil {
		return p.unreadable(err)
	}
	defer func() { _ = c.close() }()
	db := p.database()
	defer db.Close()
	has, err := p.hasSave(db)
	if err != nil {
		return err
	}
	return do(db, c, has)
}

// durableSQL overrules a server that confirms commits before it has synced them, and
// keeps any stricter setting.
const durableSQL = `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

func (p *postgres) create(ctx context.Context, s schema, fill func(*sql.DB, connection) error) error {
	return p.setUp(func(db *sql.DB, c *postgresConnection, hasSave bool) error {
		if hasSave {
			return fmt.Errorf("%s has a save already: choose an empty database", p)
		}
		if err := s.migrate(db); err != nil {
			return p.failedWrite(err)
		}
		if err := c.transact(func() error { return fill(db, c) }); err != nil {
			return err
		}
		// Searches would otherwise be planned for empty tables, until autovacuum came by.
		_, _ = db.ExecContext(ctx, `ANALYZE instances`)
		return nil
	})
}

func (p *postgres) claim(o Options, s schema) (connection, io.Closer, error) {
	t := tenancy{writer: "farfield " + rand.Text(), shared: o.Shared}
	settings := map[string]string{}
	if o.Shared {
		settings = sharedTimeouts()
	}
	settings["application_name"] = t.writer
	// Keepalives are not sent while an answer is unacknowledged, as the last one to a
	// machine that vanishes is likely to be. A reader may pause, and so cannot have this.
	settings["tcp_user_timeout"] = "9s"
	writer := &postgresConnection{
		config: p.with(byIndex, settings),
		begin:  `BEGIN ISOLATION LEVEL READ COMMITTED`, wait: answerWait, prepare: t.take,
	}
	err := p.setUp(func(db *sql.DB, c *postgresConnection, hasSave bool) error {
		if err := p.makeCurrent(o, s, db, c, hasSave); err != nil {
			return err
		}
		if err := writer.connect(); err != nil {
			return p.failedWrite(err)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return writer, closer(func() error { return nil }), nil
}

func (p *postgres) makeCurrent(o Options, s schema, db *sql.DB, c connection, hasSave bool) error {
	if hasSave {
		format, meta, err := s.identify(p, db)
		if err == nil {
			err = o.admit(p, meta)
		}
		if err != nil || format == s.newest() {
			return err
		}
		// An older program must not be writing while its tables change.
		alone, err := p.hold()
		if err != nil {
			return err
		}
		defer alone.Close()
		o.Log.Info("migrating the save", "from", format, "to", s.newest())
	}
	err := s.migrate(db)
	if err == nil && !hasSave {
		err = c.transact(func() error { return o.begin(c) })
	}
	if err != nil {
		return p.failedWrite(err)
	}
	return nil
}

// tenancy is a server's right to write, across the sessions that it may need.
type tenancy struct {
	// writer is the application name of its sessions.
	writer string
	shared bool
	begun  bool
}

// take prepares a new session of the writer.
func (t *tenancy) take(ctx context.Context, session *pgx.Conn) error {
	// After a cut link the last session may live on, with the lock and a commit that
	// could still land on top of later ones.
	var lingering bool
	err := session.QueryRow(ctx, `SELECT coalesce(bool_or(NOT pg_terminate_backend(pid, 1000)), false) FROM pg_stat_activity
		WHERE application_name = $1 AND pid <> pg_backend_pid()`, t.writer).Scan(&lingering)
	if lingering {
		return errors.New("the last session has yet to end")
	}
	if err == nil {
		err = lock(ctx, session, t.shared)
	}
	if err == nil {
		_, err = session.Exec(ctx, durableSQL)
	}
	if err != nil {
		return err
	}
	tenant := t.writer
	if t.shared {
		tenant = sharedTenant
	}
	if !t.begun {
		_, err = session.Exec(ctx, `INSERT INTO tenancy (id, tenant) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET tenant = $1`, tenant)
		if err == nil && !t.shared {
			// A node that was only cut off must not come back to a world that has moved on.
			_, err = session.Exec(ctx, `UPDATE nodes SET fenced = true`)
		}
		t.begun = err == nil
		return err
	}
	var last string
	if err = session.QueryRow(ctx, `SELECT tenant FROM tenancy`).Scan(&last); err == nil && last != tenant {
		return errSuperseded
	}
	return err
}
