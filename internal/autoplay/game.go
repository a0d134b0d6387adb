//go:build linux

package autoplay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/loopback"
)

const (
	// patience only keeps a broken game from hanging the play.
	patience = 2 * time.Minute
	pollGap  = 20 * time.Millisecond
)

// Game is a running game program.
type Game struct {
	display *Display
	cmd     *exec.Cmd
	admin   string
	output  bytes.Buffer
	exited  chan struct{}
	// last is the latest reading, for errors.
	last readout.Client
}

// Start runs the game with args, and returns once its window fills the display.
func (d *Display) Start(program string, args ...string) *Game {
	admin, err := loopback.FreeAddr()
	Check(err)
	g := &Game{display: d, admin: admin, exited: make(chan struct{})}
	g.cmd = d.command(program, append([]string{"--admin", g.admin}, args...)...)
	g.cmd.Stderr = &g.output
	Check(g.cmd.Start())
	go func() {
		_ = g.cmd.Wait() // ProcessState has it.
		close(g.exited)
	}()
	d.undo = append(d.undo, g.kill)
	g.Await("a window", func(r readout.Client) bool { return r.Frames > 2 })
	if d.size != Usual {
		d.xdotool("search", "--onlyvisible", "--name", ".", "windowmove", "0", "0", "windowsize", strconv.Itoa(d.size.X), strconv.Itoa(d.size.Y))
		g.Settle()
	}
	return g
}

func (g *Game) kill() {
	_ = g.cmd.Process.Kill() // It may have ended.
	<-g.exited
}

// Pid returns the game's process ID.
func (g *Game) Pid() int { return g.cmd.Process.Pid }

// failf ends the game and the play, and says how things stood.
func (g *Game) failf(format string, args ...any) {
	g.kill()
	Check(g.display.ctx.Err())
	var play readout.Play
	if g.last.Play != nil {
		play = *g.last.Play
		play.Things, play.Ground = play.Things[:min(len(play.Things), 4)], nil
	}
	failf("%s\nlast seen: %+v %+v %+v\n%s", fmt.Sprintf(format, args...), g.last.Figures, g.last.Screen, play, &g.output)
}

// Page returns a page of the game's admin address.
func (g *Game) Page(path string) ([]byte, error) {
	response, err := (&http.Client{Timeout: patience}).Get("http://" + g.admin + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", path, response.Status)
	}
	return io.ReadAll(response.Body)
}

// Await returns the first reading that is ready. what names it in an error.
func (g *Game) Await(what string, ready func(readout.Client) bool) readout.Client {
	for deadline := time.Now().Add(patience); ; {
		var status struct{ Client readout.Client }
		// The address is shut for a moment, on the way into and out of a world.
		page, err := g.Page("/api/status")
		if err == nil {
			Check(json.Unmarshal(page, &status))
			if g.last = status.Client; ready(status.Client) {
				return status.Client
			}
		}
		if time.Now().After(deadline) {
			g.failf("gave up waiting for %s (last error: %v)", what, err)
		}
		g.Wait(pollGap)
	}
}

// AwaitPlay is like [Game.Await], for a reading that is of a world.
func (g *Game) AwaitPlay(what string, ready func(*readout.Play) bool) readout.Client {
	return g.Await(what, func(r readout.Client) bool { return r.Play != nil && ready(r.Play) })
}

// Read returns a reading.
func (g *Game) Read() readout.Client {
	return g.Await("an answer", func(readout.Client) bool { return true })
}

// Wait lets the game run for a time.
func (g *Game) Wait(span time.Duration) {
	select {
	case <-g.exited:
		g.failf("the game ended: %v", g.cmd.ProcessState)
	case <-time.After(span):
	}
}

// Stop sends SIGTERM, and then is like [Game.Ended].
func (g *Game) Stop() string {
	Check(g.cmd.Process.Signal(syscall.SIGTERM))
	return g.Ended()
}

// Ended waits for the game to exit with status 0, and returns what it logged.
func (g *Game) Ended() string {
	select {
	case <-g.exited:
	case <-time.After(patience):
		g.failf("the game did not exit")
	}
	if !g.cmd.ProcessState.Success() {
		g.failf("the game ended badly: %v", g.cmd.ProcessState)
	}
	return g.output.String()
}
