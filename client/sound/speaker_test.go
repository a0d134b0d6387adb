package sound

import (
	"errors"
	"io"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/farfield-engine/farfield/assets/demo"
)

type recorder struct {
	volumes []float64
	music   []io.Reader
	muted   bool
}

func (r *recorder) setMusic(samples io.Reader) { r.music = append(r.music, samples) }
func (r *recorder) muteMusic(muted bool)       { r.muted = muted }

func (r *recorder) play(samples []byte, volume float64) {
	if slices.Max(samples) > 0 {
		r.volumes = append(r.volumes, volume)
	}
}

func TestDemoSoundsPlayQuieterWithDistance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, heard := newSpeaker(demo.Content().FS), new(recorder)
		s.Play("chime", 0)
		s.Play("no-such-sound", 0)
		s.Play("../art/sheet", 0)
		s.Play("click", 13)
		s.Play("whoosh", nearTiles)
		s.Play("chime", farTiles)
		s.Close()
		s.serve(func() (device, error) { return heard, nil })
		if want := []float64{1, 0.25, 1}; !slices.Equal(heard.volumes, want) {
			t.Errorf("heard %v, want %v", heard.volumes, want)
		}
	})
}

func TestWithoutADevicePlayNeverWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, opened := newSpeaker(demo.Content().FS), 0
		go s.serve(func() (device, error) {
			opened++
			return nil, errors.New("no device")
		})
		if synctest.Wait(); opened != 0 {
			t.Error("the device was opened before any sound")
		}
		for range 10 * queued {
			s.Play("click", 0)
		}
		if synctest.Wait(); opened != 1 {
			t.Errorf("the device was tried %d times", opened)
		}
	})
}
