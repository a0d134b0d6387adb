package ui

import (
	"runtime"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/readout"
)

func TestStatsForgetOldFrames(t *testing.T) {
	var s Stats
	if f := s.ofFrames(); f != (readout.Figures{}) {
		t.Errorf("before any frame: %+v", f)
	}
	var now time.Duration
	run := func(frames int, each time.Duration) {
		for range frames {
			now += each
			s.addFrame(now)
		}
	}
	run(10, 100*time.Millisecond)
	run(200, 20*time.Millisecond)
	s.addView(gmath.Vec{X: 1}, true)
	s.addView(gmath.Vec{X: 3, Y: 4}, false)
	if got, want := s.ofFrames(), (readout.Figures{X: 3, Y: 4, FPS: 50, FrameP50MS: 20, FrameP99MS: 100, MissingGround: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	run(2000, 10*time.Millisecond)
	if f := s.Read(); f.FPS != 100 || f.FrameP99MS != 10 || len(s.frames) > 1002 {
		t.Errorf("later: %+v from %d frames", f, len(s.frames))
	}
	run(1, 30*time.Second)
	runtime.GC()
	if f := s.Read(); f.HeapBytes == 0 || f.FPS > 1 || s.slowest(reportSpan) != 30*time.Second {
		t.Errorf("after a freeze: %+v", f)
	}
}
