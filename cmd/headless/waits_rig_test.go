//go:build linux

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var program = flag.String("program", "", "the headless that BenchmarkWaits measures, in place of a fresh build")

const (
	// tries is how often a wait is timed, unless it has taken longWait in all.
	tries    = 7
	longWait = 2 * time.Second
)

// timesheet is the table of waits, in Markdown.
type timesheet struct{ strings.Builder }

// cost is one wait, and the CPU time of the processes that served it.
type cost struct{ wall, cpu time.Duration }

// add lists the median of several tries.
func (t *timesheet) add(wait, input string, try func(i int) cost) {
	var walls, cpus []time.Duration
	for spent := time.Duration(0); len(walls) < tries && spent < longWait; {
		c := try(len(walls))
		walls, cpus, spent = append(walls, c.wall), append(cpus, c.cpu), spent+c.wall
	}
	fmt.Fprintf(t, "| %s | %s | %s | %s | %d |\n", wait, input, median(walls), median(cpus), len(walls))
}

func median(times []time.Duration) string {
	slices.Sort(times)
	switch d := times[len(times)/2]; {
	case d >= time.Second:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d >= 10*time.Millisecond:
		return fmt.Sprintf("%.0f ms", 1000*d.Seconds())
	default:
		return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
	}
}

// clock times some work, and the CPU time of running processes meanwhile.
func clock(work func(), pids ...int) cost {
	cpu := func() (d time.Duration) {
		for _, pid := range pids {
			d += time.Duration(1e9 * cpuSeconds(pid))
		}
		return d
	}
	before, began := cpu(), time.Now()
	work()
	wall := time.Since(began)
	return cost{wall, cpu() - before}
}

// timeCommand runs headless, whose output must have a text in it so many times.
func timeCommand(b *testing.B, want string, times int, args ...string) cost {
	b.Helper()
	ended := func() time.Duration {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	var out []byte
	before := ended()
	c := clock(func() { out = headless(b, args...) })
	c.cpu = ended() - before
	if got := strings.Count(string(out), want); got != times {
		b.Fatalf("headless %s printed %q %d times, want %d: %.300s", args[0], want, got, times, out)
	}
	return c
}

// timeStart runs a server until it takes players.
func timeStart(b *testing.B, data string, flags ...string) cost {
	var s *running
	c := clock(func() { s = start(b, data, flags...) })
	c.cpu = time.Duration(1e9 * cpuSeconds(s.Process.Pid))
	s.stop(b)
	return c
}

func (s *running) stop(b *testing.B) {
	if err := s.Process.Signal(syscall.SIGTERM); err != nil || s.Wait() != nil {
		b.Fatalf("the server did not stop cleanly: %s", &s.log)
	}
}

// useRealProgram puts headless as released on the PATH, since the test's own stand-in
// links much more. It keeps the user's settings and folders away from it.
func useRealProgram(b *testing.B) {
	path := filepath.Join(b.TempDir(), "headless")
	if *program != "" {
		must(b, os.Symlink(*program, path))
	} else if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "FARFIELD_") {
			b.Setenv(name, "") // This has it put back afterwards.
			must(b, os.Unsetenv(name))
		}
	}
	b.Setenv("PATH", filepath.Dir(path)+":"+os.Getenv("PATH"))
	b.Setenv("XDG_DATA_HOME", b.TempDir())
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
