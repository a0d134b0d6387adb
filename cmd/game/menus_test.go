//go:build linux

package main

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/internal/autoplay"
	"github.com/farfield-engine/farfield/world/store"
)

// running counts the game's goroutines whose stacks name a function.
func running(game *autoplay.Game, function string) (n int) {
	stacks, err := game.Page("/debug/pprof/goroutine?debug=2")
	autoplay.Check(err)
	for stack := range strings.SplitSeq(string(stacks), "\n\n") {
		if strings.Contains(stack, function) {
			n++
		}
	}
	return n
}

// holds lists the files in a folder that the game has open.
func holds(game *autoplay.Game, dir string) (files []string) {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", game.Pid()))
	for _, link := range links {
		if file, _ := os.Readlink(link); strings.HasPrefix(file, dir) {
			files = append(files, file)
		}
	}
	return files
}

func testMenus(t *testing.T, d *autoplay.Display, program string) {
	data := d.TempDir()
	// The game outlives a damaged file.
	if err := os.WriteFile(filepath.Join(data, "settings.toml"), []byte("[[["), 0o600); err != nil {
		t.Fatal(err)
	}
	game := d.Start(program, "--data", data, "--seed", "1")
	game.Reach("title")
	game.Reach("world", "Return", "Return", "a", "Return", "Return")
	first, second := filepath.Join(data, "worlds", "new-world-1"), filepath.Join(data, "worlds", "new-world-2-1")
	if len(holds(game, first)) == 0 {
		t.Fatal("the first world is not where it should be")
	}
	game.Reach("title", "F2", "Escape", "Up", "Up", "Return")
	if files := holds(game, first); len(files) > 0 {
		t.Errorf("back at the title, %v are still open", files)
	}
	game.Reach("world", "Down", "Return", "Return", "b", "Return", "Return")
	for _, function := range []string{"client.(*Client).stayConnected", "ui.(*supply).follow", "content.(*queue).serve"} {
		if n := running(game, function); n != 1 {
			t.Errorf("in the second world, %d goroutines are in %s", n, function)
		}
	}
	logged := game.Stop()

	if !store.Exists(first) || !store.Exists(second) || !strings.Contains(logged, "settings.toml") {
		t.Errorf("a save is missing, or the report of the settings:\n%s", logged)
	}
	shots, _ := filepath.Glob(filepath.Join(data, "screenshots", "*.png"))
	if len(shots) != 1 {
		t.Fatalf("the screenshots are %v", shots)
	}
	file, _ := os.Open(shots[0])
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != 1280 || size.Height != 720 {
		t.Errorf("the screenshot is %d×%d: %v", size.Width, size.Height, err)
	}
}
