package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/internal/cli"
)

// openContent opens what --content names, or the demo if that is empty.
func (f contentFlag) openContent(ctx context.Context, log *slog.Logger) (assets.Content, error) {
	if f.Content == "" {
		return demo.Content(), nil
	}
	options := cli.ContentOptions(log)
	options.Context = ctx
	return pack.Open(f.Content, options)
}

type contentCommand struct {
	New   contentNewCommand   `cmd:"" help:"Write a small working content folder."`
	Check contentCheckCommand `cmd:"" help:"List every fault of a content folder, a map or a .world file."`
}

type contentNewCommand struct {
	Dir string `arg:"" help:"The folder to make, which must be missing or empty."`
}

func (c *contentNewCommand) Run() error {
	if err := pack.Create(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Wrote a world to %s\n  Play:  game --content %[1]s\n  Edit:  open %[1]s/maps/meadow.tmx in Tiled\n  Check: headless content check %[1]s\n", c.Dir)
	return nil
}

type contentCheckCommand struct {
	Dir string `arg:"" help:"The content." type:"path"`
}

func (c *contentCheckCommand) Run(ctx context.Context) error {
	options := cli.ContentOptions(cli.Logger(slog.LevelInfo))
	options.Context = ctx
	faults, err := pack.Check(c.Dir, options)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		fmt.Fprintln(os.Stdout, fault)
	}
	if len(faults) > 0 {
		return fmt.Errorf("the content has the faults listed (%d in all): mend each as it says", len(faults))
	}
	fmt.Println("The content is sound.")
	return nil
}
