package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"

	"github.com/farfield-engine/farfield/world/store"
)

type copyCommand struct {
	From string `arg:"" help:"The folder or PostgreSQL URL of a world that no server is using."`
	To   string `arg:"" help:"A folder or PostgreSQL URL that has no save."`
}

func (c *copyCommand) Run(ctx context.Context) error {
	to, err := store.Name(c.To)
	if err != nil {
		return err
	}
	// A log gets a line now and then, where a terminal has the bar redrawn.
	every := 5 * time.Second
	if isatty.IsTerminal(os.Stderr.Fd()) {
		every = 100 * time.Millisecond
	}
	var bar *progressbar.ProgressBar
	rows, err := store.Copy(ctx, c.From, c.To, func(done, total int64) {
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionThrottle(every),
				progressbar.OptionSetDescription("Copying and verifying"))
		}
		_ = bar.Set64(done) // A copy matters more than its bar.
	})
	if bar != nil {
		fmt.Fprintln(os.Stderr)
	}
	if err == nil {
		fmt.Printf("Copied %d rows to %s, and each read back the same.\n", rows, to)
	}
	return err
}
