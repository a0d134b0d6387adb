package store

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/world/ref"
)

// fingerprint hashes the files in dir, except the index of the write-ahead log,
// which holds no data and which any reader rebuilds.
func fingerprint(t *testing.T, dir string) map[string][sha256.Size]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	sums := map[string][sha256.Size]byte{}
	for _, e := range entries {
		var data []byte
		if !e.IsDir() && !strings.HasSuffix(e.Name(), "-shm") && e.Name() != lockFile {
			data, err = os.ReadFile(filepath.Join(dir, e.Name()))
			must(t, err)
		}
		sums[e.Name()] = sha256.Sum256(data)
	}
	return sums
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got error %v, want one line with %q", err, want)
	}
}

func TestASaveKeepsItsMeta(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh place) {
		dir := fresh(t)
		s := openStore(t, dir, Options{Seed: new(int64(-7)), Flat: true, Generators: 2})
		must(t, s.Wait(t.Context(), s.Submit(Batch{Tick: 90, Reserve: 4096})))
		s.Submit(Batch{Tick: 80, Reserve: 1024})
		must(t, s.Close())
		s = openStore(t, dir, Options{Flat: true, Generators: 3})
		equal(t, "meta", s.Meta(), Meta{Seed: -7, Generator: 2, Flat: true, Tick: 90, Reserve: 4096})
	})
}

func TestRefusalsLeaveTheSaveUntouched(t *testing.T) {
	replace := func(data string) func(*testing.T, folder) {
		return func(t *testing.T, f folder) { must(t, os.WriteFile(f.path(saveFile), []byte(data), 0o600)) }
	}
	run := func(statement string) func(*testing.T, folder) {
		return func(t *testing.T, f folder) { tamper(t, string(f), statement) }
	}
	for name, c := range map[string]struct {
		change  func(*testing.T, folder)
		options Options
		crashed bool
		want    string
	}{
		"seed":               {options: Options{Seed: new(int64(2))}, want: "has seed 1, not 2"},
		"seed after a crash": {options: Options{Seed: new(int64(2))}, crashed: true, want: "has seed 1, not 2"},
		"flat":               {options: Options{Flat: true}, want: "leave out --flat"},
		"not flat":           {change: run(`UPDATE meta SET flat = 1`), want: "add --flat"},
		"generator":          {change: run(`UPDATE meta SET generator = 2`), want: "generator 2"},
		"format":             {change: run(`UPDATE formats SET version_id = 99; DROP TABLE meta`), want: "format 99"},
		"another database":   {change: run(`PRAGMA application_id = 0`), want: "not a Farfield save"},
		"text":               {change: replace(strings.Repeat("some notes\n", 100)), want: "not a Farfield save"},
		"empty":              {change: replace(""), crashed: true, want: "not a Farfield save"},
		"cut short": {want: "damaged", change: func(t *testing.T, f folder) {
			must(t, os.Truncate(f.path(saveFile), 8192))
		}},
		"copied without its lock": {options: Options{Flat: true}, want: "--flat", change: func(t *testing.T, f folder) {
			must(t, os.Remove(f.path(lockFile)))
		}},
		"only a log": {crashed: true, want: "put world.db back", change: func(t *testing.T, f folder) {
			must(t, os.Remove(f.path(saveFile)))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := openStore(t, dir, Options{Seed: new(int64(1))})
			save(t, s, lying(1, "apple", 0, 0))
			if c.crashed {
				s.Abandon()
			}
			must(t, s.Close())
			if c.change != nil {
				c.change(t, folder(dir))
			}
			before := fingerprint(t, dir)
			for range 2 { // The first refusal must release the lock.
				_, err := Open(dir, c.options)
				refused(t, err, c.want)
			}
			equal(t, "files", fingerprint(t, dir), before)
		})
	}
}

func TestASecondServerIsRefused(t *testing.T) {
	dir := t.TempDir()
	s := openStore(t, dir, Options{})
	before := fingerprint(t, dir)
	_, err := Open(dir, Options{})
	refused(t, err, "another server")
	equal(t, "files", fingerprint(t, dir), before)
	save(t, s, lying(1, "apple", 0, 0))
}

func TestAFileInPlaceOfTheFolderIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	_, err := Open(file, Options{})
	refused(t, err, "cannot write to")
}

func TestAReaderCreatesNoSave(t *testing.T) {
	dir := t.TempDir()
	_, err := OpenReader(dir)
	refused(t, err, "there is no save")
	equal(t, "files", len(fingerprint(t, dir)), 0)
}

func TestAHalfMadeSaveIsMadeAgain(t *testing.T) {
	f := folder(t.TempDir())
	for _, name := range []string{lockFile, draftFile, draftFile + "-wal"} {
		must(t, os.WriteFile(f.path(name), []byte("SQLite for"), 0o600))
	}
	equal(t, "summary", sound(t, openStore(t, string(f), Options{}).Reader), Summary{})
	equal(t, "a draft is left", f.has(draftFile), false)
}

func TestOddPathsWorkAndArePrivate(t *testing.T) {
	name := "my wörld 世界 #1 100%41 'a'&mode=memory"
	if runtime.GOOS != "windows" {
		name += `?b=\`
	}
	root := t.TempDir()
	t.Chdir(root)
	s := openStore(t, filepath.Join(name, "save"), Options{})
	save(t, s, lying(1, "apple", 0, 0))
	must(t, s.Backup(t.Context(), filepath.Join(name, "copy")))
	r, err := OpenReader(filepath.Join(root, name, "copy"))
	must(t, err)
	defer r.Close()
	equal(t, "copied", found(t, r, Query{}), []ref.Num{1})
	equal(t, "entries beside the folder", len(fingerprint(t, root)), 1)
	must(t, filepath.Walk(name, func(path string, info fs.FileInfo, err error) error {
		if err == nil && runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestWindowsPathsBecomeURIsWithoutAHost(t *testing.T) {
	equal(t, "drive", databaseURI("C:/a b/#%.db", "x"), "file:///C:/a%20b/%23%25.db?x")
	equal(t, "share", databaseURI("//host/share/w.db", "x"), "file:////host/share/w.db?x")
}

func TestTheWriterSyncsAWriteAheadLog(t *testing.T) {
	s := openStore(t, t.TempDir(), Options{})
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2"} {
		var got string
		must(t, s.writer.conn.(*sqliteWriter).conn.QueryRowContext(t.Context(), "PRAGMA "+pragma).Scan(&got))
		equal(t, pragma, got, want)
	}
}

func TestBackupNeverOverwritesASave(t *testing.T) {
	dir, dest := t.TempDir(), t.TempDir()
	s := openStore(t, dir, Options{})
	must(t, s.Backup(t.Context(), dest))
	before := fingerprint(t, dest)
	save(t, s, lying(1, "apple", 0, 0))
	refused(t, s.Backup(t.Context(), dest), "has a save already")
	refused(t, s.Backup(t.Context(), dir), "has a save already")
	equal(t, "files", fingerprint(t, dest), before)
	equal(t, "meta", openStore(t, dest, Options{}).Meta(), s.Meta())
}

func TestAFailedCopyLeavesNoSave(t *testing.T) {
	f := folder(t.TempDir())
	err := f.publish(func(draft string) error {
		must(t, os.WriteFile(draft, []byte("half"), 0o600))
		return errInjected
	})
	equal(t, "error", err, errInjected)
	equal(t, "files", len(fingerprint(t, string(f))), 0)
}
