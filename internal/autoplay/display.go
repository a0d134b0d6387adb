//go:build linux

// Package autoplay plays the game program as a person would: in a window on a display
// of its own, with real key presses. It sees through /api/status, and waits only for
// what it sees, so it works at any frame rate. It needs Xvfb and xdotool.
//
// A step that fails does not return. It ends the play, and [Run] returns its error.
package autoplay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// ErrNotInstalled means that Xvfb or xdotool is missing.
var ErrNotInstalled = errors.New("install the packages xvfb and xdotool")

// Usual is the size at which the game's window opens.
var Usual = image.Pt(1280, 720)

// Display is an X server. A game's window fills it, and so gets the keys without a
// window manager.
type Display struct {
	// Name is the value for DISPLAY.
	Name string

	ctx  context.Context
	size image.Point
	// scratch has the server's picture.
	scratch string
	// undo ends what has been started, last first.
	undo []func()
}

// failure carries a step's error up to Run.
type failure struct{ error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Check ends the play if err is not nil.
func Check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Run starts a display of a size in pixels, calls play, and ends all that was started.
func Run(ctx context.Context, size image.Point, play func(*Display)) (err error) {
	for _, needed := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(needed); err != nil {
			return fmt.Errorf("cannot find %s: %w", needed, ErrNotInstalled)
		}
	}
	d := &Display{ctx: ctx, size: size}
	defer func() {
		for _, undo := range slices.Backward(d.undo) {
			undo()
		}
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	d.start()
	play(d)
	return nil
}

func (d *Display) start() {
	d.scratch = d.TempDir()
	// The server chooses its number, so keys can never reach somebody else's.
	x := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", d.size.X, d.size.Y),
		"-fbdir", d.scratch, "-nolisten", "tcp", "-noreset", "-nocursor")
	x.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := x.StdoutPipe()
	Check(err)
	Check(x.Start())
	d.undo = append(d.undo, func() { _, _ = x.Process.Signal(syscall.SIGTERM), x.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		failf("Xvfb did not start: %w", err)
	}
	d.Name = ":" + strings.TrimSpace(number)
}

// TempDir returns a new folder, which lasts until the play ends.
func (d *Display) TempDir() string {
	dir, err := os.MkdirTemp("", "autoplay")
	Check(err)
	d.undo = append(d.undo, func() { _ = os.RemoveAll(dir) })
	return dir
}

// Build compiles one of the programs in cmd into dir, and returns its path.
func Build(ctx context.Context, dir, name string) (string, error) {
	program := filepath.Join(dir, name)
	build := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", program, "github.com/farfield-engine/farfield/cmd/"+name)
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build %s (%w), which takes Go and a clone as the working directory: %s", name, err, out)
	}
	return program, nil
}

func (d *Display) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.ctx, program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.Name)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func (d *Display) xdotool(args ...string) {
	if out, err := d.command("xdotool", args...).CombinedOutput(); err != nil {
		Check(d.ctx.Err())
		failf("xdotool %v: %w: %s", args, err, out)
	}
}
