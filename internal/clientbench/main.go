//go:build linux

// Clientbench measures the game at 1280×720 under Xvfb, in a solo world, with real
// keys. docs/performance.md has its results.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/autoplay"
	"github.com/farfield-engine/farfield/internal/cli"
)

// span is how far back the game's percentiles look.
const span = 10 * time.Second

type commands struct {
	Run runCommand `cmd:"" help:"Measure frames while running east, by day and by night."`
	Fly flyCommand `cmd:"" help:"Measure memory while flying east."`
}

func main() {
	cli.Main("clientbench", func(ctx context.Context) error {
		parsed, err := cli.Parse("clientbench", "Measure the game under Xvfb.", new(commands), kong.BindTo(ctx, (*context.Context)(nil)))
		if err != nil {
			return err
		}
		return parsed.Run()
	})
}

// measure gives each call of start a new game, in a new world.
func measure(ctx context.Context, steps func(start func(args ...string) *autoplay.Game)) error {
	return autoplay.Run(ctx, autoplay.Usual, func(d *autoplay.Display) {
		program, err := autoplay.Build(ctx, d.TempDir(), "game")
		autoplay.Check(err)
		steps(func(args ...string) *autoplay.Game {
			game := d.Start(program, append(args, "--data", d.TempDir(), "--seed", "1", "--name", "Ada")...)
			game.Reach("world")
			return game
		})
	})
}

type runCommand struct {
	For     time.Duration `default:"1m" help:"How long each run lasts."`
	Overlay bool          `help:"Open the streaming overlay."`
}

func (c *runCommand) Run(ctx context.Context) error {
	if c.For < span {
		return fmt.Errorf("--for must be at least %v, which a percentile covers", span)
	}
	return measure(ctx, func(start func(...string) *autoplay.Game) {
		fmt.Printf("Percentiles are of %v each: the middle median, and the worst p99 and ratio of the two.\n", span)
		fmt.Println("hour  tiles    fps  median ms  p99 ms  p99/median  missing ground")
		for _, hour := range []string{"12", "0"} {
			game := start("--hour", hour, fmt.Sprint("--overlay=", c.Overlay))
			game.Hold(autoplay.RunKey, "d")
			first, began := game.Read(), time.Now()
			var last readout.Client
			var medians []float64
			var p99, ratio float64
			for range c.For / span {
				game.Wait(span)
				last = game.Read()
				medians, p99, ratio = append(medians, last.FrameP50MS), max(p99, last.FrameP99MS), max(ratio, last.FrameP99MS/last.FrameP50MS)
			}
			fps := float64(last.Frames-first.Frames) / time.Since(began).Seconds()
			slices.Sort(medians)
			fmt.Printf("%4s %6.0f %6.1f %10.1f %7.1f %11.2f %15d\n", hour, last.X-first.X, fps, medians[len(medians)/2], p99, ratio, last.MissingGround)
			game.Release("d", autoplay.RunKey)
			game.Stop()
		}
	})
}

type flyCommand struct {
	For     time.Duration `default:"30m" help:"How long the flight lasts."`
	Samples int           `default:"30" help:"How many lines to print."`
}

func (c *flyCommand) Run(ctx context.Context) error {
	if c.For <= 0 || c.Samples <= 0 {
		return errors.New("--for and --samples must be more than zero")
	}
	return measure(ctx, func(start func(...string) *autoplay.Game) {
		const mib = 1 << 20
		game := start()
		game.Press("f")
		game.Hold("d")
		first, began := game.Read(), time.Now()
		fmt.Println("Memory is that of the whole process, with the solo world's server.")
		fmt.Println("   time    tiles    fps  heap MiB  RSS MiB  missing ground")
		for range c.Samples {
			game.Wait(c.For / time.Duration(c.Samples))
			r := game.Read()
			fmt.Printf("%7v %8.0f %6.1f %9.1f %8.1f %15d\n", time.Since(began).Round(time.Second), r.X-first.X, r.FPS,
				float64(r.HeapBytes)/mib, float64(residentBytes(game.Pid()))/mib, r.MissingGround)
		}
		game.Release("d")
		game.Stop()
	})
}

func residentBytes(pid int) int {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	autoplay.Check(err)
	var mapped, resident int
	_, err = fmt.Sscan(string(text), &mapped, &resident)
	autoplay.Check(err)
	return resident * os.Getpagesize()
}
