package store

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/farfield-engine/farfield/world/ref"
)

// withMigration returns the real migrations followed by one more.
func withMigration(t *testing.T, h home, statements string) schema {
	t.Helper()
	names, err := fs.Glob(h.schema().migrations, "*.sql")
	must(t, err)
	files := fstest.MapFS{fmt.Sprintf("%03d_test.sql", len(names)+1): {Data: []byte("-- +goose Up\n" + statements)}}
	for i, name := range names {
		equal(t, name+" is numbered in order", strings.HasPrefix(name, fmt.Sprintf("%03d_", i+1)), true)
		data, err := fs.ReadFile(h.schema().migrations, name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return schema{h.schema().dialect, files}
}

func TestAnOlderSaveIsBackedUpAndMigrated(t *testing.T) {
	f := folder(t.TempDir())
	s := openStore(t, string(f), Options{})
	save(t, s, lying(1, "apple", 0, 0))
	s.Abandon() // The apple is only in the log.
	const rename = `UPDATE instances SET record = 'pear';`
	newer := withMigration(t, f, rename)
	backup := fmt.Sprint("backup-format-", f.schema().newest())

	_, err := openReader(f, newer)
	refused(t, err, "older format")
	_, err = open(f, Options{Flat: true}, newer)
	refused(t, err, "--flat")
	equal(t, "a refusal took a backup", f.has(backup), false)

	_, err = open(f, Options{}, withMigration(t, f, rename+"\nUPDATE missing SET a = 1;"))
	refused(t, err, backup)
	s = openStore(t, string(f), Options{})
	equal(t, "apples after a failed migration", found(t, s.Reader, Query{Record: "apple"}), []ref.Num{1})
	save(t, s, lying(2, "apple", 0, 0))
	must(t, s.Close())

	for range 2 {
		s, err = open(f, Options{}, newer)
		must(t, err)
		equal(t, "pears", found(t, s.Reader, Query{Record: "pear"}), []ref.Num{1, 2})
		must(t, s.Close())
	}
	for name, want := range map[string][]ref.Num{backup: {1}, backup + "-2": {1, 2}} {
		equal(t, name, found(t, openStore(t, f.path(name), Options{}).Reader, Query{Record: "apple"}), want)
	}
	equal(t, "a current save took a backup", f.has(backup+"-3"), false)
	_, err = Open(string(f), Options{})
	refused(t, err, "upgrade the program")
}
