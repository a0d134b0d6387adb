package world

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"sync/atomic"
	"time"
)

// Timing is the time that one part of the tick has taken since the world opened.
type Timing struct {
	// Name is that of the function which made the system, or else of one of the
	// world's own phases.
	Name string
	// System tells the rules' systems from the world's phases.
	System bool
	// Total is summed over all regions, which run in parallel. With many regions it
	// is estimated from a sample.
	Total time.Duration
}

// Timings returns where the time of ticks has gone. The difference between two
// calls covers the ticks between them.
func (w *World) Timings() []Timing {
	var timings []Timing
	for phase, name := range phaseNames {
		timings = append(timings, Timing{name, false, time.Duration(w.timers.phases[phase].Load())})
	}
	for _, t := range w.timers.systems {
		timings = append(timings, Timing{t.name, true, time.Duration(t.total.Load())})
	}
	return timings
}

const (
	cellsPhase = iota
	mailPhase
	savingPhase
	feedsPhase
)

var phaseNames = [...]string{cellsPhase: "cells", mailPhase: "mail", savingPhase: "saving", feedsPhase: "feeds"}

type timers struct {
	phases  [len(phaseNames)]atomic.Int64
	systems []*systemTimer
	sample  sample
}

type systemTimer struct {
	code  uintptr
	name  string
	total atomic.Int64
}

// timedSystem is a region's system, and the total that it shares with the same system
// of every other region.
type timedSystem struct {
	run   System
	total *atomic.Int64
}

// maker finds "wander" in a name such as "systems.schedule.wander.func1".
var maker = regexp.MustCompile(`([^./]+?)(\.func\d+|\.\d+|-fm)*$`)

func (t *timers) time(system System) timedSystem {
	code := reflect.ValueOf(system).Pointer()
	for _, known := range t.systems {
		if known.code == code {
			return timedSystem{system, &known.total}
		}
	}
	timer := &systemTimer{code: code, name: maker.FindStringSubmatch(runtime.FuncForPC(code).Name())[1]}
	t.systems = append(t.systems, timer)
	return timedSystem{system, &timer.total}
}

// timedRegions is about how many regions are timed in a tick. Reading the clock
// around every system of thousands would take longer than the systems do.
const timedRegions = 16

// sample picks every so many of a tick's regions to be timed.
type sample struct{ every, offset int }

func sampleOf(regions int) sample {
	every := 1 + regions/timedRegions
	return sample{every, rand.IntN(every)}
}

func (s sample) stopwatch(region int) stopwatch {
	if region%s.every != s.offset {
		return stopwatch{}
	}
	return startStopwatch(s.every)
}

// stopwatch times one stretch of work after another. The zero stopwatch does nothing.
type stopwatch struct {
	// weight is how many regions its time stands for.
	weight  int
	began   time.Time
	elapsed time.Duration
}

func startStopwatch(weight int) stopwatch { return stopwatch{weight: weight, began: time.Now()} }

// lap adds the time since the last lap to a total.
func (s *stopwatch) lap(total *atomic.Int64) {
	if s.weight != 0 {
		s.add(total)
	}
}

func (s *stopwatch) add(total *atomic.Int64) {
	elapsed := time.Since(s.began)
	total.Add(int64(elapsed-s.elapsed) * int64(s.weight))
	s.elapsed = elapsed
}
