//go:build linux

package main

import (
	"fmt"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/world/store"
)

// reach presses keys, each in frames of its own, and waits for the screen that they lead to.
func (g *runningGame) reach(screen string, keys ...string) {
	g.t.Helper()
	settle := func() {
		since := g.await("a frame", func(ui.Figures) bool { return true }).Frames
		g.await("more frames", func(f ui.Figures) bool { return f.Frames > since+2 })
	}
	for _, key := range keys {
		settle()
		g.xdotool("key", key)
	}
	g.await(screen, func(f ui.Figures) bool { return f.Screen == screen })
}

// running counts the game's goroutines whose stacks name a function.
func (g *runningGame) running(function string) (n int) {
	g.t.Helper()
	response, err := http.Get(fmt.Sprintf("http://%s/debug/pprof/goroutine?debug=2", g.admin))
	if err != nil {
		g.t.Fatal(err)
	}
	defer response.Body.Close()
	stacks, _ := io.ReadAll(response.Body)
	for stack := range strings.SplitSeq(string(stacks), "\n\n") {
		if strings.Contains(stack, function) {
			n++
		}
	}
	return n
}

// holds lists the files in a folder that the game has open.
func (g *runningGame) holds(dir string) (files []string) {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", g.cmd.Process.Pid))
	for _, link := range links {
		if file, _ := os.Readlink(link); strings.HasPrefix(file, dir) {
			files = append(files, file)
		}
	}
	return files
}

func testMenus(t *testing.T, program string) {
	data := t.TempDir()
	// The game outlives a damaged file.
	if err := os.WriteFile(filepath.Join(data, "settings.toml"), []byte("[[["), 0o600); err != nil {
		t.Fatal(err)
	}
	game := startGame(t, program, append(os.Environ(), "DISPLAY="+startDisplay(t)), data)
	game.reach("title")
	game.reach("world", "Return", "Return", "a", "Return", "Return")
	first, second := filepath.Join(data, "worlds", "new-world-1"), filepath.Join(data, "worlds", "new-world-2-1")
	if len(game.holds(first)) == 0 {
		t.Fatal("the first world is not where it should be")
	}
	game.reach("title", "F2", "Escape", "Up", "Up", "Return")
	if files := game.holds(first); len(files) > 0 {
		t.Errorf("back at the title, %v are still open", files)
	}
	game.reach("world", "Down", "Return", "Return", "b", "Return", "Return")
	for _, function := range []string{"client.(*Client).stayConnected", "ui.(*supply).follow", "content.(*queue).serve"} {
		if n := game.running(function); n != 1 {
			t.Errorf("in the second world, %d goroutines are in %s", n, function)
		}
	}
	game.stop()

	if !store.Exists(first) || !store.Exists(second) || !strings.Contains(game.output.String(), "settings.toml") {
		t.Errorf("a save is missing, or the report of the settings:\n%s", &game.output)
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
