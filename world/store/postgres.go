package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// answerWait is how long PostgreSQL has to accept a connection, or to answer a short
// read or a few hundred writes, before the link counts as cut.
const answerWait = 5 * time.Second

// postgres is a save in a PostgreSQL database, in the first schema of its search path.
type postgres struct{ config *pgx.ConnConfig }

// strayAt matches a URL with an @ after its host, other than in a setting's value. Part
// of its password would be taken for a name, which messages show.
var strayAt = regexp.MustCompile(`^\w+://[^/?#]*(/[^?]*@|[^#]*#.*@|[^?]*\?(.*&)?[^=&]*@)`)

func newPostgres(url string) (*postgres, error) {
	config, err := pgx.ParseConfig(url)
	if missing, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the store's URL names a file that cannot be read: %w", missing)
	}
	// The parser's own message quotes the URL.
	if err != nil || strayAt.MatchString(url) || strings.Contains(config.Host, "@") {
		return nil, errors.New("the store's URL is malformed: write it like postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=verify-full, " +
			"and percent-encode any punctuation in the password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = answerWait
	}
	// A long read has no time limit, so only keepalives tell it that the link is cut.
	config.DialFunc = (&net.Dialer{
		Timeout:         config.ConnectTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: answerWait, Interval: time.Second, Count: 4},
	}).DialContext
	return &postgres{config}, nil
}

func (p *postgres) String() string {
	name := "postgres://" + net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))) + "/" + p.config.Database
	if schemas := p.config.RuntimeParams["search_path"]; schemas != "" {
		name += "?search_path=" + schemas
	}
	return name
}

func (*postgres) schema() schema { return embeddedSchema(goose.DialectPostgres, "postgres") }

// with returns the configuration of a connection that has some more settings.
func (p *postgres) with(settings ...map[string]string) *pgx.ConnConfig {
	config := p.config.Copy()
	maps.Copy(config.RuntimeParams, map[string]string{
		"application_name": "farfield", "client_encoding": "UTF8",
		// Compiling a query takes longer than running any of ours.
		"jit": "off",
		// A machine that vanishes loses its locks within ten seconds, and not in two hours.
		"tcp_keepalives_idle": "5", "tcp_keepalives_interval": "1", "tcp_keepalives_count": "4",
	})
	for _, more := range settings {
		maps.Copy(config.RuntimeParams, more)
	}
	return config
}

// byIndex suits statements that are planned once, perhaps while the tables are empty.
var byIndex = map[string]string{"enable_seqscan": "off", "plan_cache_mode": "force_generic_plan"}

// database is for long reads, beside which a ping costs nothing.
func (p *postgres) database() *sql.DB {
	return stdlib.OpenDB(*p.with(), stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return true }))
}

// hasSave is false for the empty tables that an interrupted creation leaves.
func (p *postgres) hasSave(db *sql.DB) (has bool, err error) {
	var formats, meta bool
	err = db.QueryRow(`SELECT to_regclass('`+formatTable+`') IS NOT NULL, to_regclass('meta') IS NOT NULL`).Scan(&formats, &meta)
	if err == nil && meta && !formats {
		return false, fmt.Errorf("%s has tables that are not a Farfield save: give the world a database of its own", p)
	}
	if err == nil && meta {
		err = db.QueryRow(`SELECT EXISTS (SELECT FROM meta)`).Scan(&has)
	}
	if err != nil {
		return false, p.unreadable(err)
	}
	return has, nil
}

func (p *postgres) open(s schema) (db *sql.DB, format int, meta Meta, err error) {
	db = p.database()
	has, err := p.hasSave(db)
	if has {
		format, meta, err = s.identify(p, db)
	} else if err == nil {
		err = fmt.Errorf("there is no save in %s: start a server on it, or copy a world there", p)
	}
	if err != nil {
		_ = db.Close()
		return nil, 0, meta, err
	}
	return db, format, meta, nil
}

func (p *postgres) connect(*sql.DB) (connection, error) {
	return &postgresConnection{config: p.with(byIndex), begin: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`, wait: answerWait}, nil
}

// Closing rows reads the rest of them, unless their context has ended.
func (*postgres) scanning(ctx context.Context) (context.Context, func()) {
	return context.WithCancel(ctx)
}

func (p *postgres) unreadable(cause error) error { return p.failed("read", cause) }

func (p *postgres) failedWrite(cause error) error { return p.failed("write to", cause) }

func (p *postgres) failed(verb string, cause error) error {
	if errors.Is(cause, errInUse) || errors.Is(cause, errSuperseded) || errors.Is(cause, ErrFenced) {
		return fmt.Errorf("%s: %w", p, cause)
	}
	remedy := "check that PostgreSQL is running, and can be reached"
	if refusal, ok := errors.AsType[*pgconn.PgError](cause); ok {
		cause, remedy = refusal, "check the URL, the user's rights, and PostgreSQL's own log"
	} else if unmade, ok := errors.AsType[*pgconn.ConnectError](cause); ok {
		cause = lastAttempt(unmade.Unwrap())
	}
	return fmt.Errorf("cannot %s the save in %s (%w): %s", verb, p, cause, remedy)
}

// lastAttempt picks one line from the errors of each address, with TLS and without.
func lastAttempt(err error) error {
	if attempts, ok := err.(interface{ Unwrap() []error }); ok {
		return attempts.Unwrap()[len(attempts.Unwrap())-1]
	}
	return err
}
