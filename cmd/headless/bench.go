package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"time"

	"github.com/farfield-engine/farfield/internal/bench"
	"github.com/farfield-engine/farfield/internal/cli"
)

type benchCommand struct {
	Scenario string        `arg:"" help:"What to measure: ${scenarios}."`
	N        int           `help:"How many players, NPCs or cells. Each scenario has its own default." placeholder:"N"`
	Duration time.Duration `help:"How long to measure for. Each scenario has its own default." placeholder:"TIME"`
	Profile  string        `help:"Write a CPU profile of the measured time, for go tool pprof." placeholder:"FILE" type:"path"`
	JSON     bool          `help:"Print the figures as one line of JSON."`
	Subject  bool          `hidden:"" help:"Be the measured process."`
}

func (c *benchCommand) Run(ctx context.Context) error {
	log := cli.Logger(slog.LevelWarn)
	if c.Subject {
		return bench.Serve(ctx, os.Stdin, os.Stdout, log)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	subject := exec.Command(program, "bench", c.Scenario, "--subject")
	subject.Stderr = os.Stderr
	report, err := bench.Run(ctx, bench.Job{Scenario: c.Scenario, N: c.N, Duration: c.Duration, Profile: c.Profile, Log: log}, subject)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		_, err = fmt.Print(report)
	}
	if err == nil && !report.OK() {
		return errors.New("the counts show that not all of the work was done, so the figures mean little: try a smaller --n on a quiet machine")
	}
	return err
}
