package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/farfield-engine/farfield/assets/demo"
)

type fakeVoice struct {
	io.Reader
	volume  float64
	playing bool
}

func (v *fakeVoice) Play()                    { v.playing = true }
func (v *fakeVoice) Pause()                   { v.playing = false }
func (v *fakeVoice) IsPlaying() bool          { return v.playing }
func (v *fakeVoice) SetVolume(volume float64) { v.volume = volume }

type recorder struct{ voices []*fakeVoice }

func listen(t *testing.T) (*Speaker, *recorder) {
	r := new(recorder)
	s := newSpeaker(demo.Content().FS, func() (device, error) {
		return func(samples io.Reader) voice {
			r.voices = append(r.voices, &fakeVoice{Reader: samples})
			return r.voices[len(r.voices)-1]
		}, nil
	})
	t.Cleanup(s.Close)
	return s, r
}

func (r *recorder) expect(t *testing.T, want ...float64) {
	t.Helper()
	synctest.Wait()
	var heard []float64
	for _, v := range r.voices {
		if v.playing {
			heard = append(heard, v.volume)
		}
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestSoundsPlayQuieterWithDistanceAndVolume(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, r := listen(t)
		s.Play("chime", 0)
		s.Play("no-such-sound", 0)
		s.Play("../art/sheet", 0)
		s.Play("click", 13)
		s.Play("whoosh", nearTiles)
		s.Play("chime", farTiles)
		r.expect(t, 1, 0.25, 1)
		s.SetVolumes(Volumes{Effects: 0.5})
		synctest.Wait()
		s.Play("chime", 0)
		r.expect(t, 1, 0.25, 1, 0.25)
	})
}

func TestLoopsFollowTheAmbience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, r := listen(t)
		s.Surround(Ambience{"whoosh": 1, "no-such-sound": 1})
		r.expect(t, 1)
		s.Surround(Ambience{"whoosh": 0.5, "chime": 1})
		r.expect(t, 0.25, 1)
		s.SetVolumes(Volumes{Effects: 1, Music: 1})
		r.expect(t)
		s.SetVolumes(Volumes{Ambience: 1})
		s.Surround(Ambience{"chime": 0.5})
		if r.expect(t, 0.25); len(r.voices) != 2 {
			t.Errorf("two loops took %d voices", len(r.voices))
		}
		s.Surround(nil)
		r.expect(t)
	})
}

func TestAResampledLoopIsThePureTone(t *testing.T) {
	const rate, hertz, pitch, height = 8000, 400, 1.1, 10000
	tone := &clip{rate: rate}
	for i := range 2 * 5 * rate / hertz {
		tone.frames = binary.LittleEndian.AppendUint16(tone.frames, uint16(int16(height*math.Sin(2*math.Pi*hertz*float64(i/2)/rate))))
	}
	played, _ := io.ReadAll(io.LimitReader(tone.play(pitch, true), sampleRate/10*frameBytes))
	for i := range sampleRate / 10 {
		got, want := int16(binary.LittleEndian.Uint16(played[i*frameBytes:])), height*math.Sin(2*math.Pi*hertz*pitch*float64(i)/sampleRate)
		if math.Abs(float64(got)-want) > height/500 {
			t.Fatalf("sample %d is %d, want %.0f", i, got, want)
		}
	}
	if once, _ := io.ReadAll(tone.play(1, false)); len(once)/frameBytes != 5*sampleRate/hertz+1 {
		t.Errorf("five waves last %d frames", len(once)/frameBytes)
	}
}

func TestWithoutADevicePlayNeverWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opened := 0
		s := newSpeaker(demo.Content().FS, func() (device, error) {
			opened++
			return nil, errors.New("no device")
		})
		s.SetVolumes(Volumes{1, 1, 1})
		s.Surround(nil)
		if synctest.Wait(); opened != 0 {
			t.Error("the device was opened before any sound")
		}
		for range 10 * queued {
			s.Cue(Press)
			s.Surround(Ambience{"wind": 1})
		}
		if synctest.Wait(); opened != 1 {
			t.Errorf("the device was tried %d times", opened)
		}
	})
}
