//go:build linux

package autoplay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/farfield-engine/farfield/client/readout"
)

// RunKey is held to run. Keys have the names that X gives them.
const RunKey = "Shift_L"

// Settle returns a reading from after the game has taken in all input so far. That
// takes the frame under way, one to read the input, and one to show its effect.
func (g *Game) Settle() readout.Client {
	since := g.Read().Frames
	return g.Await("more frames", func(r readout.Client) bool { return r.Frames > since+2 })
}

// Press strikes keys in turn, each in frames of its own, and returns what that led to.
func (g *Game) Press(keys ...string) readout.Client {
	for _, key := range keys {
		g.display.xdotool("key", key)
		g.Settle()
	}
	return g.last
}

// Type types text.
func (g *Game) Type(text string) {
	g.display.xdotool("type", "--", text)
	g.Settle()
}

// Hold puts keys down until they are released.
func (g *Game) Hold(keys ...string) { g.display.xdotool(slices.Concat([]string{"keydown"}, keys)...) }

// Release lets keys up, and returns a reading in which the avatar is at rest.
func (g *Game) Release(keys ...string) readout.Client {
	g.display.xdotool(slices.Concat([]string{"keyup"}, keys)...)
	return g.rest()
}

func (g *Game) rest() readout.Client {
	g.Settle()
	return g.Await("the avatar to rest", func(r readout.Client) bool { return !r.Moving })
}

// Point moves the mouse to a pixel.
func (g *Game) Point(x, y int) { g.display.xdotool("mousemove", strconv.Itoa(x), strconv.Itoa(y)) }

// Reach presses keys, and waits for the screen that they lead to.
func (g *Game) Reach(screen string, keys ...string) readout.Client {
	g.Press(keys...)
	g.Await("the screen "+screen, func(r readout.Client) bool { return r.Top == screen })
	return g.Settle()
}

// Seek presses a key until the focus is on something whose name begins with label.
func (g *Game) Seek(label, key string) {
	const mostControls = 30
	for range mostControls {
		if strings.HasPrefix(g.Read().Focus, label) {
			return
		}
		g.Press(key)
	}
	g.failf("%s never led to %q", key, label)
}

// Quit leaves a world by its pause menu, and then is like [Game.Ended].
func (g *Game) Quit() string {
	g.closeWindows()
	g.Reach("pause", "Escape")
	g.Seek("Quit", "Up")
	g.display.xdotool("key", "Return")
	return g.Ended()
}

// closeWindows returns a reading of the world with nothing over it.
func (g *Game) closeWindows() readout.Client {
	return g.Await("the windows to close", func(r readout.Client) bool {
		if r.Play != nil && r.Top != "world" {
			g.Press("Escape")
		}
		return r.Play != nil && r.Top == "world"
	})
}

// Answer waits for a question with an option that contains text, and chooses that.
func (g *Game) Answer(text string) {
	var option int
	g.AwaitPlay("the option "+text, func(p *readout.Play) bool {
		option = slices.IndexFunc(p.Options, func(o string) bool { return strings.Contains(o, text) })
		return option >= 0
	})
	// The client hears a question before the window shows it.
	g.Settle()
	g.Press(strconv.Itoa(option + 1))
}
