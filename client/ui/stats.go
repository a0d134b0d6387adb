package ui

import (
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/readout"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// fpsSpan and p99Span are how far back those two figures look.
	fpsSpan = 2 * time.Second
	p99Span = 10 * time.Second
)

// Stats measures a running game. The zero value is ready, and any goroutine may
// read it.
type Stats struct {
	mu sync.Mutex
	// frames holds when each recent frame began, oldest first.
	frames []time.Duration
	pos    gmath.Vec
	holes  int
	screen readout.Screen
	total  int
	// client is that of the world on screen, or nil.
	client *client.Client
}

// Read returns the present reading.
func (s *Stats) Read() readout.Client {
	s.mu.Lock()
	read, c := readout.Client{Figures: s.figures(), Screen: s.screen}, s.client
	s.mu.Unlock()
	if c != nil {
		x, y := grid.TileAt(read.Pos())
		read.Play = readPlay(c, x, y)
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	read.HeapBytes = heap[0].Value.Uint64()
	return read
}

func (s *Stats) ofFrames() readout.Figures {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.figures()
}

func (s *Stats) figures() readout.Figures {
	f := readout.Figures{X: s.pos.X, Y: s.pos.Y, MissingGround: s.holes, Frames: s.total}
	last := len(s.frames) - 1
	if last < 1 {
		return f
	}
	first, _ := slices.BinarySearch(s.frames, s.frames[last]-fpsSpan)
	first = min(first, last-1)
	f.FPS = float64(last-first) / max(s.frames[last]-s.frames[first], time.Microsecond).Seconds()

	lengths := make([]time.Duration, last)
	for i := range lengths {
		lengths[i] = s.frames[i+1] - s.frames[i]
	}
	slices.Sort(lengths)
	f.FrameP50MS = arith.Percentile(lengths, 50).Seconds() * 1000
	f.FrameP99MS = arith.Percentile(lengths, 99).Seconds() * 1000
	return f
}

// slowest returns the longest frame of the last span.
func (s *Stats) slowest(span time.Duration) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	var longest time.Duration
	last := len(s.frames) - 1
	for i := last; i > 0 && s.frames[last]-s.frames[i] < span; i-- {
		longest = max(longest, s.frames[i]-s.frames[i-1])
	}
	return longest
}

func (s *Stats) addFrame(now time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, _ := slices.BinarySearch(s.frames, now-p99Span)
	s.frames = append(s.frames[max(old-1, 0):], now)
}

func (s *Stats) addView(avatar gmath.Vec, hole bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pos = avatar
	if hole {
		s.holes++
	}
}

// addScreen ends a frame.
func (s *Stats) addScreen(screen readout.Screen, c *client.Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen, s.client, s.total = screen, c, s.total+1
}
