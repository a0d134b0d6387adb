// Pgogen profiles the server at work, and writes the profile that guides Go's compiler.
// An outdated one is harmless, but does nothing for the code that has changed since.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/pprof/profile"
	"golang.org/x/sync/errgroup"

	"github.com/farfield-engine/farfield/internal/cli"
	"github.com/farfield-engine/farfield/internal/loopback"
)

// The sizes give each piece of work about the same weight.
var (
	benchmarks = []string{"npcs --n 200000 --duration 20s", "players --n 1500 --duration 25s", "stream --n 50000"}
	crowds     = map[string]int{"walk": 300, "groups": 100, "trade": 25, "gather": 25, "travel": 25, "tour": 10, "dress": 10}
)

const settling, playing = 10 * time.Second, 20 * time.Second

type flags struct {
	Out string `default:"cmd/headless/default.pgo" help:"The file to write."`
}

func main() { cli.Main("pgogen", run) }

func run(ctx context.Context) error {
	var f flags
	if _, err := cli.Parse("pgogen", "Profile the server, for the compiler.", &f); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "farfield-pgogen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "headless.exe")
	if err := command(ctx, "go", "build", "-trimpath", "-pgo=off", "-o", program, "./cmd/headless").Run(); err != nil {
		return fmt.Errorf("cannot build the server (%w), which takes a clone as the working directory", err)
	}
	all, err := profilePlay(ctx, program)
	for i := 0; i < len(benchmarks) && err == nil; i++ {
		var next *profile.Profile
		if next, err = profileBenchmark(ctx, program, benchmarks[i]); err == nil {
			all, err = profile.Merge([]*profile.Profile{all, next})
		}
	}
	if err != nil {
		return err
	}
	for _, m := range all.Mapping {
		m.File = filepath.Base(m.File)
	}
	file, err := os.Create(f.Out)
	if err != nil {
		return err
	}
	return errors.Join(all.Write(file), file.Close())
}

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = os.Stderr
	return cmd
}

func profileBenchmark(ctx context.Context, program, benchmark string) (*profile.Profile, error) {
	path := program + ".prof"
	if err := command(ctx, program, append([]string{"bench", "--profile", path}, strings.Fields(benchmark)...)...).Run(); err != nil {
		return nil, fmt.Errorf("bench %s: %w", benchmark, err)
	}
	return parse(os.Open(path))
}

// profilePlay covers what the benchmarks leave out: terrain, scripts, outfits and trade.
func profilePlay(ctx context.Context, program string) (*profile.Profile, error) {
	listen, listenErr := loopback.FreeAddr()
	admin, adminErr := loopback.FreeAddr()
	server := command(ctx, program, "--data", program+".save", "--seed", "1", "--sandbox", "--listen", listen, "--admin", admin)
	if err := errors.Join(listenErr, adminErr, server.Start()); err != nil {
		return nil, err
	}
	defer func() {
		_ = server.Process.Kill() // Its save is of no further use.
		_ = server.Wait()
	}()
	var bots errgroup.Group
	for pattern, count := range crowds {
		bots.Go(command(ctx, program, "bots", "--connect", listen, "--pattern", pattern, "--prefix", pattern,
			"--count", fmt.Sprint(count), "--duration", (settling + playing).String()).Run)
	}
	time.Sleep(settling)
	p, err := parse(fetch(ctx, fmt.Sprintf("http://%s/debug/pprof/profile?seconds=%.0f", admin, playing.Seconds())))
	return p, errors.Join(err, bots.Wait())
}

func fetch(ctx context.Context, url string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

func parse(from io.ReadCloser, err error) (*profile.Profile, error) {
	if err != nil {
		return nil, err
	}
	defer from.Close()
	return profile.Parse(from)
}
