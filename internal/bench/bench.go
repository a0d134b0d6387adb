// Package bench measures a real server at set pieces of work. The server has a
// fresh process to itself, so that its CPU time and memory are all its own. The
// process that the user started, the driver, prepares the save and plays any
// clients.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/internal/bots"
)

// longest is the limit of a job's duration.
const longest = time.Hour

// scenario is one benchmark. Only measure and the defaults are required.
type scenario struct {
	// n and duration are the defaults, and most is the limit of n.
	n, most  int
	duration time.Duration
	// prepare runs in the driver, before the measured process starts.
	prepare func(context.Context, Job) error
	// measure runs in the measured process, and drive in the driver meanwhile. Each
	// must receive all that the other sends. Their reports are merged.
	measure, drive func(context.Context, Job, *link) (Report, error)
}

var scenarios = map[string]scenario{
	"npcs":    {n: 5000, most: 10_000_000, duration: 15 * time.Second, measure: measureNPCs},
	"players": {n: 100, most: bots.MaxCount, duration: 20 * time.Second, measure: measurePlayers, drive: drivePlayers},
	"stream":  {n: 2000, most: 1_000_000, duration: 10 * time.Second, prepare: saveAreas, measure: measureStream},
}

// Scenarios returns the names of the benchmarks.
func Scenarios() []string { return slices.Sorted(maps.Keys(scenarios)) }

// Job is one run of a scenario.
type Job struct {
	Scenario string
	// N is how many players, NPCs or cells, and Duration how long they are measured
	// for. Zero takes the scenario's default.
	N        int
	Duration time.Duration
	// Profile, if set, names a file for a CPU profile of the measured time.
	Profile string
	// Data is the folder of the save. [Run] makes it, and removes it afterwards.
	Data string
	Log  *slog.Logger `json:"-"`

	// ownProcess is false in tests, which run jobs on a fake clock.
	ownProcess bool
}

// Run carries out a job as the driver. subject is a command, not yet started, that
// calls [Serve] on its standard input and output.
func Run(ctx context.Context, job Job, subject *exec.Cmd) (Report, error) {
	s, err := job.resolve()
	if err != nil {
		return nil, err
	}
	if job.Data, err = os.MkdirTemp("", "farfield-bench-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(job.Data)
	if s.prepare != nil {
		if err := s.prepare(ctx, job); err != nil {
			return nil, err
		}
	}
	in, inErr := subject.StdoutPipe()
	out, outErr := subject.StdinPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, err
	}
	if err := subject.Start(); err != nil {
		return nil, err
	}
	defer func() {
		_ = subject.Process.Kill() // Its save is of no further use.
		_ = subject.Wait()
	}()
	defer context.AfterFunc(ctx, func() { _ = out.Close() })()
	return s.conduct(ctx, job, newLink(in, out))
}

// resolve finds a job's scenario, and fills in its defaults.
func (job *Job) resolve() (scenario, error) {
	s, ok := scenarios[job.Scenario]
	job.N, job.Duration = cmp.Or(job.N, s.n), cmp.Or(job.Duration, s.duration)
	switch {
	case !ok:
		return s, fmt.Errorf("there is no benchmark called %q: choose from %s", job.Scenario, strings.Join(Scenarios(), ", "))
	case job.N < 1 || job.N > s.most:
		return s, fmt.Errorf("--n %d is out of range for %s: choose from 1 to %d", job.N, job.Scenario, s.most)
	case job.Duration < time.Second || job.Duration > longest:
		return s, fmt.Errorf("--duration %v is out of range: choose from 1s to 1h", job.Duration)
	}
	return s, nil
}

// conduct is the driver's side of a job.
func (s scenario) conduct(ctx context.Context, job Job, subject *link) (Report, error) {
	if err := subject.send(job); err != nil {
		return nil, err
	}
	var driven, report Report
	if s.drive != nil {
		var err error
		if driven, err = s.drive(ctx, job, subject); err != nil {
			return nil, err
		}
	}
	if err := subject.receive(&report); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	ok := report.OK() && (driven == nil || driven.OK())
	return report.with(driven, Report{"scenario": job.Scenario, "ok": ok}), nil
}

// Serve is the measured process. It stops when its input ends, so it never outlives
// the driver.
func Serve(ctx context.Context, in io.Reader, out io.Writer, log *slog.Logger) error {
	driver := newLink(in, out)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(driver.open, cancel)()
	job := Job{Log: log, ownProcess: true}
	if err := driver.receive(&job); err != nil {
		return err
	}
	s, err := job.resolve()
	if err != nil {
		return err
	}
	report, err := s.measure(ctx, job, driver)
	if errors.Is(err, context.Canceled) {
		return nil // The driver says why.
	} else if err != nil {
		return err
	}
	return driver.send(report)
}
