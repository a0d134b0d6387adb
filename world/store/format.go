package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"github.com/pressly/goose/v3"
)

// formatTable is where goose lists the migrations that it has applied.
const formatTable = "formats"

//go:embed migrations
var migrationFiles embed.FS

// schema is the migrations of one kind of database. Each kind has one for every
// format, numbered from 1 without gaps.
type schema struct {
	dialect    goose.Dialect
	migrations fs.FS
}

func embeddedSchema(dialect goose.Dialect, folder string) schema {
	migrations, _ := fs.Sub(migrationFiles, "migrations/"+folder) // Only a malformed name fails.
	return schema{dialect, migrations}
}

func (s schema) newest() int {
	names, _ := fs.Glob(s.migrations, "*.sql") // Only a malformed pattern fails.
	return len(names)
}

// migrate applies the missing migrations, each in a transaction.
func (s schema) migrate(db *sql.DB) error {
	provider, err := goose.NewProvider(s.dialect, db, s.migrations,
		goose.WithTableName(formatTable), goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return err
}

// identify reads what every format has in common, and refuses one that is too new.
// No migration may change the columns that it reads.
func (s schema) identify(h home, db *sql.DB) (format int, meta Meta, err error) {
	err = db.QueryRow(`SELECT max(version_id) FROM ` + formatTable).Scan(&format)
	if format > s.newest() {
		return 0, meta, fmt.Errorf("the save in %s has format %d, and this program reads only up to %d: upgrade the program",
			h, format, s.newest())
	}
	if err == nil {
		err = db.QueryRow(`SELECT seed, generator, flat, tick, reserve FROM meta`).
			Scan(&meta.Seed, &meta.Generator, &meta.Flat, &meta.Tick, &meta.Reserve)
	}
	if err != nil {
		return 0, meta, h.unreadable(err)
	}
	return format, meta, nil
}

// admit returns the reason to refuse a save that disagrees with o.
func (o Options) admit(h home, meta Meta) error {
	const otherwise = "or keep a new world somewhere else"
	switch {
	case meta.Generator > o.Generators:
		return fmt.Errorf("the save in %s uses terrain generator %d, and this program has only up to %d: upgrade the program",
			h, meta.Generator, o.Generators)
	case o.Seed != nil && *o.Seed != meta.Seed:
		return fmt.Errorf("the save in %s has seed %d, not %d: leave out --seed, %s", h, meta.Seed, *o.Seed, otherwise)
	case meta.Flat && !o.Flat:
		return fmt.Errorf("the save in %s is a flat world: add --flat, %s", h, otherwise)
	case !meta.Flat && o.Flat:
		return fmt.Errorf("the save in %s is not a flat world: leave out --flat, %s", h, otherwise)
	}
	return nil
}

// begin writes the one row that makes empty tables a new save.
func (o Options) begin(c connection) error {
	// Short enough to read out, and exact as a number in JSON.
	seed := int64(rand.Int32())
	if o.Seed != nil {
		seed = *o.Seed
	}
	return c.exec(`INSERT INTO meta (id, seed, generator, flat, tick, reserve) VALUES (1, $1, $2, $3, 0, 0)`,
		seed, o.Generators, o.Flat)
}
