//go:build linux

// Playgif plays the demo and films it, for the README. The film is as smooth as the
// game runs, so give it a quiet machine.
package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/autoplay"
	"github.com/farfield-engine/farfield/internal/cli"
)

const (
	// A frame that scrolls takes about 60 kB, so maxBytes decides how much of the run is kept.
	maxBytes = 4_000_000
	frameGap = 100 * time.Millisecond
	longest  = 15 * time.Second
	// runUp is how many tiles before the village the filming begins. By then, the cells
	// around the start are being unloaded.
	runUp = 70
	// The film ends on the postmaster's thanks, and then on the square.
	thanks, square = 2 * time.Second, 3 * time.Second
)

// size is about the least that keeps the overlay and the objective off the avatar.
var size = image.Pt(960, 576)

type flags struct {
	Out  string `default:"docs/images/play.gif" help:"The file to write."`
	Hour string `default:"20.5" help:"The hour to show."`
}

func main() { cli.Main("playgif", run) }

func run(ctx context.Context) error {
	var f flags
	if _, err := cli.Parse("playgif", "Play the demo under Xvfb, and film it.", &f); err != nil {
		return err
	}
	var frames []*image.RGBA
	var fps float64
	if err := autoplay.Run(ctx, size, func(d *autoplay.Display) { frames, fps = perform(ctx, d, f.Hour) }); err != nil {
		return err
	}
	file, kept, err := encode(frames, frameGap, maxBytes)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %v in %s, of a game at %.0f fps\n", f.Out, time.Duration(kept)*frameGap, humanize.Bytes(uint64(len(file))), fps)
	return os.WriteFile(f.Out, file, 0o644)
}

// perform delivers the first parcel, and films the end of that.
func perform(ctx context.Context, d *autoplay.Display, hour string) (frames []*image.RGBA, fps float64) {
	data := d.TempDir()
	program, err := autoplay.Build(ctx, d.TempDir(), "game")
	autoplay.Check(err)
	autoplay.Check(os.WriteFile(filepath.Join(data, "settings.toml"), []byte("hints = false\n"), 0o600))
	game := d.Start(program, "--data", data, "--seed", "1", "--name", "Ada", "--hour", hour, "--overlay")
	road := game.Reach("world").Y
	village := game.TakeParcel()
	game.WalkTo(readout.Place{X: 26, Y: road}, 1)

	game.Hold(autoplay.RunKey, "d")
	game.Await("the run-up", func(r readout.Client) bool { return r.X > village.X-runUp })
	filming, cut := context.WithCancel(ctx)
	defer cut()
	var camera errgroup.Group
	camera.Go(func() (err error) {
		frames, err = film(filming, d)
		return err
	})
	postmaster := game.AwaitPlay("the postmaster", func(p *readout.Play) bool { return p.Nearest("postmaster").Ref != 0 }).Play.Nearest("postmaster")
	fps = game.Await("the post office", func(r readout.Client) bool { return r.X > postmaster.X-1 }).FPS
	game.Release("d", autoplay.RunKey)
	// Left to itself, the player would stand on the postmaster's toes.
	game.WalkTo(readout.Place{X: postmaster.X + 1, Y: postmaster.Y + 1}, 0.7)
	game.Use("postmaster")
	game.Wait(thanks)
	game.Press("Escape")
	game.Wait(square)
	cut()
	autoplay.Check(camera.Wait())
	return frames, fps
}

// film returns the last frames before ctx ends.
func film(ctx context.Context, d *autoplay.Display) (frames []*image.RGBA, err error) {
	for due := time.Now(); ctx.Err() == nil; due = due.Add(frameGap) {
		time.Sleep(time.Until(due))
		frame, err := d.Picture()
		if err != nil {
			return nil, err
		}
		frames = append(frames[max(len(frames)+1-int(longest/frameGap), 0):], frame)
	}
	return frames, nil
}
