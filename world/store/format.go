package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
)

const (
	// applicationID marks an SQLite file as a save. It is "FarF" in ASCII.
	applicationID = 0x46617246
	// formatTable is where goose lists the migrations that it has applied.
	formatTable = "formats"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

func embeddedMigrations() fs.FS {
	migrations, _ := fs.Sub(migrationFiles, "migrations") // Only a malformed name fails.
	return migrations
}

// newestFormat relies on migrations being numbered from 1 without gaps.
func newestFormat(migrations fs.FS) int {
	names, _ := fs.Glob(migrations, "*.sql") // Only a malformed pattern fails.
	return len(names)
}

// migrate applies the missing migrations, each in a transaction.
func migrate(db *sql.DB, migrations fs.FS) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations,
		goose.WithTableName(formatTable), goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return err
}

func create(f folder, meta Meta, migrations fs.FS) error {
	return f.publish(func(draft string) error {
		db, err := openDatabase(draft, drafting)
		if err != nil {
			return err
		}
		if err := errors.Join(initialise(db, meta, migrations), db.Close()); err != nil {
			return f.unwritable(err)
		}
		return nil
	})
}

func initialise(db *sql.DB, meta Meta, migrations fs.FS) error {
	if _, err := db.Exec(fmt.Sprintf(`PRAGMA application_id = %d`, applicationID)); err != nil {
		return err
	}
	if err := migrate(db, migrations); err != nil {
		return err
	}
	_, err := db.Exec(`INSERT INTO meta (id, seed, generator, flat, tick, reserve) VALUES (1, $1, $2, $3, 0, 0)`,
		meta.Seed, meta.Generator, meta.Flat)
	return err
}

// upgrade takes a backup of a save of an older format, and then migrates it.
func upgrade(f folder, format int, migrations fs.FS, log *slog.Logger) error {
	db, err := openDatabase(f.path(saveFile), writing)
	if err != nil {
		return err
	}
	defer db.Close()
	name := fmt.Sprintf("backup-format-%d", format)
	for n := 2; folder(f.path(name)).has(saveFile); n++ {
		name = fmt.Sprintf("backup-format-%d-%d", format, n)
	}
	backup := folder(f.path(name))
	log.Info("migrating the save", "from", format, "to", newestFormat(migrations), "backup", string(backup))
	if err := copySave(context.Background(), db, backup); err != nil {
		return fmt.Errorf("the save needs a backup before it is migrated: %w", err)
	}
	if err := migrate(db, migrations); err != nil {
		return fmt.Errorf("cannot migrate the save in %s (%w): the version that wrote it can still open the backup in %s", f, err, backup)
	}
	return nil
}
