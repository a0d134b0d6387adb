package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/pprof"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/tick"
)

// patience is how long any one stage may take.
const patience = longest + 10*time.Minute

// subject is the server under measurement.
type subject struct {
	*server.Server
	// profile is the file for the first window's CPU profile, until that is taken.
	profile string
	// between, if set, is called after each tick. It belongs to the goroutine that ticks.
	between func()

	mu sync.Mutex
	// ticks has the time of each tick in the open window, and is nil outside one.
	ticks []time.Duration
}

// start runs a server on the job's save, as `headless serve` would.
func start(job Job, config server.Config) (s *subject, err error) {
	s = &subject{profile: job.Profile}
	config.Data, config.Log, config.AfterTick = job.Data, job.Log, s.afterTick
	config.RealTime, config.KeepMemoryPromise = job.ownProcess, job.ownProcess
	if s.Server, err = server.Start(config); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *subject) stop() {
	_ = s.Close() // The save is thrown away.
}

func (s *subject) afterTick(took time.Duration) {
	if s.between != nil {
		s.between()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ticks != nil {
		s.ticks = append(s.ticks, took)
	}
}

func (s *subject) swapTicks(next []time.Duration) (last []time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last, s.ticks = s.ticks, next
	return last
}

// until calls step between each two ticks, until it is done or fails. It runs on the
// goroutine that ticks, since waking another would cost as much as a tick does.
func (s *subject) until(ctx context.Context, step func(*world.World) (done bool, err error)) error {
	ended := make(chan error, 1)
	err := s.Do(func(w *world.World) {
		s.between = func() {
			if done, err := step(w); done || err != nil {
				s.between = nil
				ended <- err
			}
		}
	})
	if err != nil {
		return err
	}
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(patience):
		err = fmt.Errorf("the server did not finish within %v: try a smaller --n", patience)
	}
	return errors.Join(err, s.Do(func(*world.World) { s.between = nil }))
}

// window is what the process used over a stretch of time.
type window struct {
	wall, cpu   time.Duration
	end         usage
	allocations uint64
	// ticks are the times from when each was due until it was done, shortest first.
	ticks []time.Duration
}

// watch measures the whole process for as long as work takes.
func (s *subject) watch(work func() error) (window, error) {
	if s.profile != "" {
		file, err := os.Create(s.profile)
		if err != nil {
			return window{}, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return window{}, err
		}
		defer pprof.StopCPUProfile()
		s.profile = ""
	}
	s.swapTicks(make([]time.Duration, 0, 60*tick.PerSecond))
	begin, beginErr := readUsage()
	began, allocated := time.Now(), allocations()
	err := work()
	w := window{wall: time.Since(began), ticks: s.swapTicks(nil), allocations: allocations() - allocated}
	end, endErr := readUsage()
	w.end, w.cpu = end, end.cpu-begin.cpu
	slices.Sort(w.ticks)
	return w, errors.Join(beginErr, err, endErr)
}

// watchFor measures the server while it is left to itself.
func (s *subject) watchFor(ctx context.Context, d time.Duration) (window, error) {
	return s.watch(func() error { return sleep(ctx, d) })
}

// tick returns the time that a share of the ticks took no longer than.
func (w window) tick(share float64) time.Duration {
	if len(w.ticks) == 0 {
		return 0
	}
	return w.ticks[int(math.Ceil(share*float64(len(w.ticks))))-1]
}

// report returns the figures that every scenario has.
func (w window) report() Report {
	onTime, _ := slices.BinarySearch(w.ticks, tick.Length)
	return Report{
		"seconds": w.wall.Seconds(), "server_cores": per(w.cpu, w.wall), "peak_rss_mb": per(w.end.peakRSS, 1<<20),
		"steps_per_s": per(len(w.ticks), w.wall.Seconds()), "ticks_late": len(w.ticks) - onTime,
		"tick_p50_ms": milliseconds(w.tick(0.5)), "tick_p99_ms": milliseconds(w.tick(0.99)), "tick_max_ms": milliseconds(w.tick(1)),
		"allocations_per_tick": per(w.allocations, len(w.ticks)),
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
