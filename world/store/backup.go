package store

import (
	"context"
	"database/sql"
	"fmt"
)

// Backup writes a consistent copy of all that is committed to destDir, which
// then opens as a save. It refuses a folder that has a save already. The copy
// gets its name only once it is whole and synced.
func (r *Reader) Backup(ctx context.Context, destDir string) error {
	if err := r.usable(ctx); err != nil {
		return err
	}
	dest, err := newFolder(destDir)
	if err != nil {
		return err
	}
	if _, isFile := r.home.(folder); isFile {
		return copyFile(ctx, r.db, dest)
	}
	_, err = r.copyRows(ctx, dest, nil)
	return err
}

// copyFile has SQLite copy its own pages, which is far quicker than copying rows.
func copyFile(ctx context.Context, db *sql.DB, dest folder) error {
	return dest.publishNew(func(draft string) error {
		switch _, err := db.ExecContext(ctx, `VACUUM INTO $1`, draft); {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case damaged(err):
			return fmt.Errorf("cannot copy a damaged save (%w): run headless check", err)
		default:
			return dest.unwritable(err)
		}
	})
}
