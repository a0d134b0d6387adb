package store

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"

	sqlite3 "modernc.org/sqlite/lib"
)

// admit returns the format of the save in f, or the reason to refuse it. It
// writes nothing.
func admit(f folder, o Options, migrations fs.FS) (format int, err error) {
	a := peeking
	if f.has(walFile) {
		a = reading
	}
	db, err := openDatabase(f.path(saveFile), a)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	format, meta, err := identify(f, db, migrations)
	switch {
	case err != nil:
		return 0, err
	case meta.Generator > o.Generators:
		return 0, fmt.Errorf("the save in %s uses terrain generator %d, and this program has only up to %d: upgrade the program",
			f, meta.Generator, o.Generators)
	case o.Seed != nil && *o.Seed != meta.Seed:
		return 0, fmt.Errorf("the save in %s has seed %d, not %d: leave out --seed, or choose another folder for a new world",
			f, meta.Seed, *o.Seed)
	case meta.Flat && !o.Flat:
		return 0, fmt.Errorf("the save in %s is a flat world: add --flat, or choose another folder for a new world", f)
	case !meta.Flat && o.Flat:
		return 0, fmt.Errorf("the save in %s is not a flat world: leave out --flat, or choose another folder for a new world", f)
	}
	return format, nil
}

// identify reads what every format has in common, and refuses a file that is
// not a save or is too new. No migration may change the columns that it reads.
func identify(f folder, db *sql.DB, migrations fs.FS) (format int, meta Meta, err error) {
	foreign := fmt.Errorf("%s is not a Farfield save: move it away, restore a backup, or choose another folder", f.path(saveFile))
	switch info, err := os.Stat(f.path(saveFile)); {
	case err != nil:
		return 0, meta, f.unreadable(err)
	case info.Size() == 0 || info.IsDir():
		// SQLite would take an empty file for a new database, and delete its log.
		return 0, meta, foreign
	}
	var id int64
	err = db.QueryRow(`PRAGMA application_id`).Scan(&id)
	if resultCode(err) == sqlite3.SQLITE_NOTADB || err == nil && id != applicationID {
		return 0, meta, foreign
	}
	if err == nil {
		err = db.QueryRow(`SELECT max(version_id) FROM ` + formatTable).Scan(&format)
	}
	if newest := newestFormat(migrations); format > newest {
		return 0, meta, fmt.Errorf("the save in %s has format %d, and this program reads only up to %d: upgrade the program",
			f, format, newest)
	}
	if err == nil {
		err = db.QueryRow(`SELECT seed, generator, flat, tick, reserve FROM meta`).
			Scan(&meta.Seed, &meta.Generator, &meta.Flat, &meta.Tick, &meta.Reserve)
	}
	if err != nil {
		return 0, meta, f.unreadable(err)
	}
	return format, meta, nil
}

func (f folder) unreadable(cause error) error {
	if damaged(cause) {
		return fmt.Errorf("the save in %s is damaged (%w): restore a backup", f, cause)
	}
	return fmt.Errorf("cannot read the save in %s (%w): check its permissions, and that its disk has free space", f, cause)
}
