//go:build !js

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/protocol"
)

func claim(t *testing.T, dir string) *profile {
	t.Helper()
	p, err := claimProfile(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.release() })
	return p
}

func TestEachWindowHasItsOwnRememberedProfile(t *testing.T) {
	dir := t.TempDir()
	first, second := claim(t, dir), claim(t, dir)
	if first.path == second.path {
		t.Fatalf("two windows share %s", first.path)
	}
	if name, _, err := protocol.CleanName(first.name); err != nil || name != first.name {
		t.Errorf("the name %q is not one that a server takes: %v", first.name, err)
	}
	if err := first.release(); err != nil {
		t.Fatal(err)
	}
	if again := claim(t, dir); again.name != first.name {
		t.Errorf("the next window is %q, want %q again", again.name, first.name)
	}
}

func TestProfileInAnUnusableFolderNamesTheRemedy(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := claimProfile(file); err == nil || !strings.Contains(err.Error(), "--data") {
		t.Errorf("got %v, want advice to use --data", err)
	}
}

func TestANameSavedByAnEditorIsKept(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "profile-1.txt"), []byte("\ufeffZoë\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := claim(t, dir).name; got != "Zoë" {
		t.Errorf("got %q", got)
	}
}
