//go:build linux

package main

import (
	"bytes"
	"errors"
	"image"
	"net"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/autoplay"
	"github.com/farfield-engine/farfield/world/grid"
)

// TestGame runs the built program as a player would.
func TestGame(t *testing.T) {
	// Linking the whole game in makes any change to it void a cached pass.
	t.Cleanup(func() { runtime.KeepAlive(reflect.ValueOf(main).Pointer()) })
	program := build(t, "game")
	t.Run("explains failures in one line", func(t *testing.T) { testFailures(t, program) })
	for _, c := range []struct {
		name string
		size image.Point
		test func(*testing.T, *autoplay.Display, string)
	}{
		{"walks, saves and resumes", autoplay.Usual, testWalk},
		{"goes from world to world by the menus", autoplay.Usual, testMenus},
		// A small window spares a busy machine.
		{"keeps what a courier earns", image.Pt(800, 600), testCourier},
	} {
		t.Run(c.name, func(t *testing.T) {
			play(t, c.size, func(d *autoplay.Display) { c.test(t, d, program) })
		})
	}
}

func build(t *testing.T, name string) string {
	t.Helper()
	program, err := autoplay.Build(t.Context(), t.TempDir(), name)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// fails checks that a game ends with one line, and returns its data folder.
func fails(t *testing.T, program, display, want string, args ...string) string {
	t.Helper()
	data := t.TempDir()
	game := exec.Command(program, append(args, "--data", data)...)
	game.Env = append(os.Environ(), "DISPLAY="+display)
	out, _ := game.CombinedOutput()
	if game.ProcessState.ExitCode() != 1 || bytes.Count(out, []byte("\n")) != 1 || !strings.Contains(string(out), want) {
		t.Errorf("game %v: %v, %q; want status 1 and one line with %q", args, game.ProcessState, out, want)
	}
	return data
}

func testFailures(t *testing.T, program string) {
	server := listen(t).Addr().String()
	for _, c := range []struct {
		want string
		args []string
	}{
		{"DISPLAY is not set", nil},
		{"DISPLAY is not set", []string{"--connect", server, "--guest"}},
		{"--help", []string{"--frobnicate"}},
		{"leave out --seed", []string{"--connect", server, "--seed", "0"}},
		{"leave out --budget", []string{"--connect", server, "--budget", "8MiB"}},
		{"leave out --content", []string{"--connect", server, "--content", "."}},
		{"leave out --guest", []string{"--guest"}},
		{"a name is", []string{"--name", "<>"}},
		{"not a server's addr", []string{"--connect", "ftp://"}},
	} {
		if left, _ := os.ReadDir(fails(t, program, "", c.want, c.args...)); len(left) > 0 {
			t.Errorf("game %v left %v behind", c.args, left)
		}
	}
	help := exec.Command(program, "--help")
	help.Env = append(os.Environ(), "DISPLAY=")
	if out, err := help.Output(); err != nil || !strings.Contains(string(out), "--connect") {
		t.Errorf("--help without a display: %v, %q", err, out)
	}
}

// play runs a play on a display of its own.
func play(t *testing.T, size image.Point, steps func(*autoplay.Display)) {
	t.Helper()
	if err := autoplay.Run(t.Context(), size, steps); errors.Is(err, autoplay.ErrNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func testWalk(t *testing.T, d *autoplay.Display, program string) {
	busy := listen(t).Addr().String()
	fails(t, program, d.Name, "budget", "--name", "Ann", "--budget", "1KiB")
	fails(t, program, d.Name, busy, "--admin", busy)

	args := []string{"--data", d.TempDir(), "--seed", "1", "--name", "Ann"}
	game := d.Start(program, args...)
	start := game.Reach("world")
	game.Press("F3")
	game.Hold(autoplay.RunKey, "d")
	game.Await("a run into the next cell", func(r readout.Client) bool { return r.X > start.X+grid.CellTiles })
	end := game.Release("d", autoplay.RunKey)
	// A slow server can yet correct where the avatar stopped.
	for last := (readout.Client{}); last.X != end.X; last, end = end, game.Settle() {
		game.Wait(time.Second)
	}
	if end.Y != start.Y || end.MissingGround != 0 {
		t.Errorf("ran from %+v to %+v, want due east with no missing ground", start.Figures, end.Figures)
	}
	game.Stop()

	game = d.Start(program, args...)
	if again := game.Reach("world"); again.Pos() != end.Pos() {
		t.Errorf("resumed at %v, want %v", again.Pos(), end.Pos())
	}
	game.Stop()
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}
