//go:build !js

package keyring_test

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/farfield-engine/farfield/client/keyring"
)

func token(t *testing.T, dir, server, name string) []byte {
	t.Helper()
	token, err := keyring.Open(dir).Token(server, name)
	if err != nil || len(token) != 32 {
		t.Errorf("Token(%q, %q) = %x, %v", server, name, token, err)
	}
	return token
}

func TestOneTokenForEachServerAndName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	first := token(t, dir, "a:1", "Zoë")
	if again := token(t, dir, "a:1", " ZOE\u0308 "); !bytes.Equal(first, again) {
		t.Error("another form of the name got another token")
	}
	for _, other := range [][]byte{token(t, dir, "a:2", "Zoë"), token(t, dir, "a:1", "Zoe"), token(t, t.TempDir(), "a:1", "Zoë")} {
		if bytes.Equal(first, other) {
			t.Error("a token was shared between servers, names or keyrings")
		}
	}
}

func TestFilesArePrivateAndStayInTheFolder(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "keys")
	token(t, dir, "../../elsewhere", "con")
	token(t, dir, "a:1/..", "a..")
	if _, err := keyring.Open(dir).Token("a:1", "../x"); err == nil {
		t.Error("a path was taken as a name")
	}
	if beside, _ := os.ReadDir(root); len(beside) != 1 {
		t.Errorf("files were made outside the keyring: %v", beside)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.token"))
	if len(files) != 2 {
		t.Fatalf("two tokens made the files %v", files)
	}
	for _, path := range append(files, dir) {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v, %v", path, info.Mode(), err)
		}
	}
}

// Keyrings share nothing in memory, so these contend as processes do.
func TestRivalsAgreeOnTheToken(t *testing.T) {
	dir, tokens := t.TempDir(), make([][]byte, 16)
	var rivals sync.WaitGroup
	for i := range tokens {
		rivals.Go(func() { tokens[i] = token(t, dir, "a:1", "ash") })
	}
	rivals.Wait()
	saved := token(t, dir, "a:1", "ash")
	for _, got := range tokens {
		if !bytes.Equal(got, saved) {
			t.Fatalf("one rival got %x, but %x was saved", got, saved)
		}
	}
}

func TestDamagedTokenIsReportedAndKept(t *testing.T) {
	dir := t.TempDir()
	token(t, dir, "a:1", "ash")
	files, _ := filepath.Glob(filepath.Join(dir, "*.token"))
	if err := os.Truncate(files[0], 10); err != nil {
		t.Fatal(err)
	}
	if _, err := keyring.Open(dir).Token("a:1", "ash"); err == nil || !strings.Contains(err.Error(), files[0]) {
		t.Errorf("the error does not name the file: %v", err)
	}
	if content, _ := os.ReadFile(files[0]); len(content) != 10 {
		t.Error("the damaged file was replaced")
	}
}

func TestTokenThatCannotBeSavedIsNotUsed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if token, err := keyring.Open(file).Token("a:1", "ash"); err == nil || token != nil {
		t.Errorf("got %x, %v", token, err)
	}
}

func TestTokenSavedByAnEditorStillWorks(t *testing.T) {
	dir := t.TempDir()
	want := token(t, dir, "a:1", "ash")
	files, _ := filepath.Glob(filepath.Join(dir, "*.token"))
	text, _ := os.ReadFile(files[0])
	if err := os.WriteFile(files[0], []byte("\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := token(t, dir, "a:1", "ash"); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
