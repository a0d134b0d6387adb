package ui

import (
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/quasilyte/gmath"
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
	screen string
	total  int
}

// Figures are a reading of [Stats].
type Figures struct {
	// X and Y are the avatar's position, in tiles.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// FPS is the mean over the last 2 seconds.
	FPS float64 `json:"fps"`
	// FrameP50MS and FrameP99MS are the median and the 99th percentile of the time
	// between frames, over the last 10 seconds.
	FrameP50MS float64 `json:"frame_p50_ms"`
	FrameP99MS float64 `json:"frame_p99_ms"`
	// HeapBytes is what the last garbage collection left of the whole process's heap.
	HeapBytes uint64 `json:"heap_bytes"`
	// MissingGround counts the frames in play that had a cell on screen which
	// was not at hand.
	MissingGround int `json:"missing_ground"`
	// Screen is "world", "waiting", or the id of the top window or menu.
	Screen string `json:"screen"`
	// Frames counts them all.
	Frames int `json:"frames"`
}

// Read returns the present figures.
func (s *Stats) Read() Figures {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	f := s.ofFrames()
	f.HeapBytes = heap[0].Value.Uint64()
	return f
}

func (s *Stats) ofFrames() Figures {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := Figures{X: s.pos.X, Y: s.pos.Y, MissingGround: s.holes, Screen: s.screen, Frames: s.total}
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
	f.FrameP50MS = lengths[(last-1)/2].Seconds() * 1000
	f.FrameP99MS = lengths[(last*99+99)/100-1].Seconds() * 1000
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
func (s *Stats) addScreen(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen, s.total = name, s.total+1
}
