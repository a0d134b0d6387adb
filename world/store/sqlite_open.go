package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"
)

// applicationID marks an SQLite file as a save. It is "FarF" in ASCII.
const applicationID = 0x46617246

func (folder) schema() schema { return embeddedSchema(goose.DialectSQLite3, "sqlite") }

func (f folder) claim(o Options, s schema) (connection, io.Closer, error) {
	if !f.has(lockFile) && f.has(saveFile) {
		// No server has been here, and a refusal should not leave a lock file.
		if _, err := f.admit(o, s); err != nil {
			return nil, nil, err
		}
	}
	lock, err := f.hold()
	if err != nil {
		return nil, nil, err
	}
	if err := f.makeCurrent(o, s); err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	writer, err := f.connectWriter()
	if err != nil {
		return nil, nil, errors.Join(f.unwritable(err), lock.Close())
	}
	return writer, lock, nil
}

// makeCurrent leaves a save of the newest format in f, whose lock is held.
func (f folder) makeCurrent(o Options, s schema) error {
	if !f.has(saveFile) {
		return f.publish(func(draft string) error {
			if err := fillDraft(draft, s, func(_ *sql.DB, c connection) error { return o.begin(c) }); err != nil {
				return f.unwritable(err)
			}
			return nil
		})
	}
	format, err := f.admit(o, s)
	if err != nil {
		return err
	}
	// SQLite would find out only after leaving read-only files beside it.
	if info, err := os.Stat(f.path(saveFile)); err == nil && info.Mode()&0o200 == 0 {
		return f.unwritable(errors.New(saveFile + " is read-only"))
	}
	if format == s.newest() {
		return nil
	}
	return f.upgrade(format, s, o.Log)
}

func (f folder) create(_ context.Context, s schema, fill func(*sql.DB, connection) error) error {
	return f.publishNew(func(draft string) error { return fillDraft(draft, s, fill) })
}

func fillDraft(draft string, s schema, fill func(*sql.DB, connection) error) (err error) {
	db, err := openDatabase(draft, drafting)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if _, err := db.Exec(fmt.Sprintf(`PRAGMA application_id = %d`, applicationID)); err != nil {
		return err
	}
	if err := s.migrate(db); err != nil {
		return err
	}
	c, err := connectSQLite(db, `BEGIN`)
	if err != nil {
		return err
	}
	return errors.Join(c.transact(func() error { return fill(db, c) }), c.close())
}

// upgrade takes a backup of a save of an older format, and then migrates it.
func (f folder) upgrade(format int, s schema, log *slog.Logger) error {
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
	log.Info("migrating the save", "from", format, "to", s.newest(), "backup", string(backup))
	if err := copyFile(context.Background(), db, backup); err != nil {
		return fmt.Errorf("the save needs a backup before it is migrated: %w", err)
	}
	if err := s.migrate(db); err != nil {
		return fmt.Errorf("cannot migrate the save in %s (%w): the version that wrote it can still open the backup in %s", f, err, backup)
	}
	return nil
}

// admit returns the format of the save in f, or the reason to refuse it. It
// writes nothing.
func (f folder) admit(o Options, s schema) (format int, err error) {
	a := peeking
	if f.has(walFile) {
		a = reading
	}
	db, format, meta, err := f.openAs(a, s)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	return format, o.admit(f, meta)
}

func (f folder) open(s schema) (*sql.DB, int, Meta, error) {
	if !f.has(saveFile) {
		return nil, 0, Meta{}, fmt.Errorf("there is no save in %s: name the folder that holds %s", f, saveFile)
	}
	db, format, meta, err := f.openAs(reading, s)
	if code := resultCode(err); (code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_IOERR) && f.size(walFile) == 0 {
		// A stopped save on read-only media, or on a full disk, has no room for SQLite's
		// side files.
		return f.openAs(peeking, s)
	}
	return db, format, meta, err
}

// openAs refuses a file that is not a save, or is too new.
func (f folder) openAs(a access, s schema) (db *sql.DB, format int, meta Meta, err error) {
	foreign := fmt.Errorf("%s is not a Farfield save: move it away, restore a backup, or choose another folder", f.path(saveFile))
	switch info, err := os.Stat(f.path(saveFile)); {
	case err != nil:
		return nil, 0, meta, f.unreadable(err)
	case info.Size() == 0 || info.IsDir():
		// SQLite would take an empty file for a new database, and delete its log.
		return nil, 0, meta, foreign
	}
	if db, err = openDatabase(f.path(saveFile), a); err != nil {
		return nil, 0, meta, err
	}
	var id int64
	switch err = db.QueryRow(`PRAGMA application_id`).Scan(&id); {
	case resultCode(err) == sqlite3.SQLITE_NOTADB || err == nil && id != applicationID:
		err = foreign
	case err != nil:
		err = f.unreadable(err)
	default:
		format, meta, err = s.identify(f, db)
	}
	if err != nil {
		_ = db.Close()
		return nil, 0, meta, err
	}
	return db, format, meta, nil
}

func (folder) connect(db *sql.DB) (connection, error) { return connectSQLite(db, `BEGIN`) }

// The driver's work for a cancellable context is repeated on every row.
func (folder) scanning(ctx context.Context) (context.Context, func()) {
	return context.WithoutCancel(ctx), func() {}
}

func (f folder) unreadable(cause error) error {
	if damaged(cause) {
		return fmt.Errorf("the save in %s is damaged (%w): restore a backup", f, cause)
	}
	return fmt.Errorf("cannot read the save in %s (%w): check its permissions, and that its disk has free space", f, cause)
}

func (f folder) failedWrite(cause error) error {
	if damaged(cause) {
		return f.unreadable(cause)
	}
	return fmt.Errorf("cannot write to the save in %s (%w): free some space on its disk, or repair the disk", f, cause)
}
