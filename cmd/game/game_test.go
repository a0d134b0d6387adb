//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client/ui"
	"github.com/farfield-engine/farfield/world/grid"
)

// patience only keeps a broken game from hanging the test.
const patience = 90 * time.Second

// TestGame runs the built program as a player would.
func TestGame(t *testing.T) {
	// Linking the whole game in makes any change to it void a cached pass.
	t.Cleanup(func() { runtime.KeepAlive(reflect.ValueOf(main).Pointer()) })
	program := filepath.Join(t.TempDir(), "game")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("building: %v\n%s", err, out)
	}
	t.Run("explains failures in one line", func(t *testing.T) { testFailures(t, program) })
	t.Run("walks, saves and resumes", func(t *testing.T) { testWalk(t, program) })
	t.Run("goes from world to world by the menus", func(t *testing.T) { testMenus(t, program) })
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

func testWalk(t *testing.T, program string) {
	display, busy := startDisplay(t), listen(t).Addr().String()
	fails(t, program, display, "budget", "--name", "Ann", "--budget", "1KiB")
	fails(t, program, display, busy, "--admin", busy)

	env, data := append(os.Environ(), "DISPLAY="+display), t.TempDir()
	game := startGame(t, program, env, data, "--name", "Ann")
	start := game.await("the world", inWorld)
	game.xdotool("key", "F3", "keydown", "Shift_L", "keydown", "d")
	game.await("a run into the next cell", func(f ui.Figures) bool { return f.X > start.X+grid.CellTiles })
	game.xdotool("keyup", "d", "keyup", "Shift_L")
	var last ui.Figures
	var since time.Time
	end := game.await("the avatar to rest", func(f ui.Figures) bool {
		if f.X != last.X {
			last, since = f, time.Now()
		}
		return time.Since(since) > time.Second
	})
	if end.Y != start.Y || end.MissingGround != 0 {
		t.Errorf("ran from %+v to %+v, want due east with no missing ground", start, end)
	}
	game.stop()

	game = startGame(t, program, env, data, "--name", "Ann")
	if again := game.await("the world again", inWorld); again.X != end.X || again.Y != end.Y {
		t.Errorf("resumed at %v, %v, want %v, %v", again.X, again.Y, end.X, end.Y)
	}
	game.stop()
}

func inWorld(f ui.Figures) bool { return f.FPS > 0 && (f.X != 0 || f.Y != 0) }

func listen(t *testing.T) net.Listener {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

// startDisplay starts an X server on a free number. The window fills it, so it
// gets the keys without a window manager.
func startDisplay(t *testing.T) string {
	t.Helper()
	for _, needed := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(needed); err != nil {
			t.Skipf("%s is not installed", needed)
		}
	}
	x := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	out, err := x.StdoutPipe()
	if err == nil {
		err = x.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = x.Process.Signal(syscall.SIGTERM)
		_ = x.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

type runningGame struct {
	t      *testing.T
	cmd    *exec.Cmd
	admin  string
	output bytes.Buffer
	exited chan struct{}
}

func startGame(t *testing.T, program string, env []string, data string, args ...string) *runningGame {
	t.Helper()
	free := listen(t)
	g := &runningGame{t: t, admin: free.Addr().String(), exited: make(chan struct{})}
	_ = free.Close()
	g.cmd = exec.Command(program, append(args, "--data", data, "--seed", "1", "--admin", g.admin)...)
	g.cmd.Env, g.cmd.Stderr = env, &g.output
	if err := g.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = g.cmd.Wait()
		close(g.exited)
	}()
	t.Cleanup(func() {
		_ = g.cmd.Process.Kill()
		<-g.exited
	})
	return g
}

func (g *runningGame) xdotool(args ...string) {
	g.t.Helper()
	keys := exec.Command("xdotool", args...)
	keys.Env = g.cmd.Env
	if out, err := keys.CombinedOutput(); err != nil {
		g.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

func (g *runningGame) figures() (ui.Figures, error) {
	response, err := http.Get(fmt.Sprintf("http://%s/api/status", g.admin))
	if err != nil {
		return ui.Figures{}, err
	}
	defer response.Body.Close()
	var status struct{ Client ui.Figures }
	err = json.NewDecoder(response.Body).Decode(&status)
	return status.Client, err
}

func (g *runningGame) await(what string, ready func(ui.Figures) bool) ui.Figures {
	g.t.Helper()
	for deadline := time.After(patience); ; {
		f, err := g.figures()
		if err == nil && ready(f) {
			return f
		}
		select {
		case <-g.exited:
			g.t.Fatalf("waiting for %s, the game ended: %v\n%s", what, g.cmd.ProcessState, &g.output)
		case <-deadline:
			g.t.Fatalf("gave up waiting for %s: %+v, %v", what, f, err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (g *runningGame) stop() {
	g.t.Helper()
	_ = g.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-g.exited:
	case <-time.After(patience):
		g.t.Fatal("the game ignored SIGTERM")
	}
	if !g.cmd.ProcessState.Success() {
		g.t.Fatalf("after SIGTERM: %v\n%s", g.cmd.ProcessState, &g.output)
	}
}
