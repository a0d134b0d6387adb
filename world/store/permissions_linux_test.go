package store

import (
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestAReadOnlySaveCanOnlyBeRead(t *testing.T) {
	if os.Getuid() == 0 {
		// Permissions do not bind root.
		const nobody = 65534
		must(t, syscall.Setresuid(nobody, nobody, 0))
		t.Cleanup(func() { must(t, syscall.Setresuid(0, 0, 0)) })
	}
	for name, mode := range map[string]fs.FileMode{".": 0o500, saveFile: 0o400} {
		f := folder(t.TempDir())
		s := openStore(t, string(f), Options{})
		save(t, s, lying(1, "apple", 0, 0))
		must(t, s.Close())
		must(t, os.Chmod(f.path(name), mode))
		t.Cleanup(func() { must(t, os.Chmod(f.path(name), 0o700)) })
		before := fingerprint(t, string(f))
		_, err := Open(string(f), Options{})
		refused(t, err, "cannot write to")
		equal(t, "files", fingerprint(t, string(f)), before)
		r, err := OpenReader(string(f))
		must(t, err)
		equal(t, "instances", sound(t, r).Instances, 1)
		must(t, r.Close())
	}
}
