package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/world/store"
)

// backupsFolder is in the save's folder.
const backupsFolder = "backups"

func backupCommands() []Command {
	const group = "Saves"
	return []Command{{
		Name: "backup", Group: group, Help: "Copy the save, also while a server runs.",
		Params: []Param{{
			Name: "folder", Help: "Where to, which must not hold a save. The default is a new one among the save's backups.", Optional: true, Path: true,
		}}, Stopped: true, Local: true, run: backup,
	}, {
		Name: "backups", Group: group, Help: "List the save's backups.", Stopped: true, Local: true, run: listBackups,
	}, {
		Name: "restore", Group: group, Help: "Put the world back as a backup has it.",
		Detail: "The backup is checked first, and the present world is kept as a backup. Bans, the allow-list, operators and " +
			"who holds each name stay as they are now. A running server pauses, and its players come back by themselves.",
		Params:  []Param{{Name: "backup", Help: "A name that backups lists, or the path of a folder with a save.", Path: true}},
		Stopped: true, Grave: true, alone: true, run: restore,
	}}
}

func (d *Desk) backupPath(name string) string { return filepath.Join(d.Data(), backupsFolder, name) }

// newBackupPath returns an unused folder for a backup of some kind, named by the time.
func (d *Desk) newBackupPath(kind string) string {
	base := d.backupPath(kind + time.Now().UTC().Format("-2006-01-02-150405"))
	path := base
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d", base, n)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func backup(ctx context.Context, d *Desk, args []string) (Answer, error) {
	dest, err := filepath.Abs(cmp.Or(args[0], d.newBackupPath("manual")))
	if err != nil {
		return Answer{}, err
	}
	save, err := store.OpenReader(d.location())
	if err != nil {
		return Answer{}, err
	}
	defer save.Close()
	return did("Copied the save to %s", dest), save.Backup(ctx, dest)
}

// keptBackup is a whole backup in the backups folder.
type keptBackup struct {
	name string
	fs.FileInfo
}

// keptBackups returns them oldest first.
func (d *Desk) keptBackups() (kept []keptBackup, err error) {
	entries, err := os.ReadDir(d.backupPath(""))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if info, err := store.Stat(d.backupPath(entry.Name())); err == nil {
			kept = append(kept, keptBackup{entry.Name(), info})
		}
	}
	slices.SortStableFunc(kept, func(a, b keptBackup) int { return a.ModTime().Compare(b.ModTime()) })
	return kept, nil
}

func listBackups(_ context.Context, d *Desk, _ []string) (Answer, error) {
	kept, err := d.keptBackups()
	var rows [][]string
	for _, b := range kept {
		rows = append(rows, []string{b.name, when(b.ModTime()), size(b.Size())})
	}
	return saw(fmt.Sprintf("%s in %s", some(len(kept), "backup"), d.backupPath("")), rows, "backup", "made", "size"), err
}

func when(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
