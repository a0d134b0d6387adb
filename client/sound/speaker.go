// Package sound plays the content's sounds, and stays silent where it cannot.
//
// It drives oto itself, because Ebitengine's audio context ends the game when
// there is no device.
package sound

import (
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio/wav"
)

const (
	sampleRate = 44100
	// A sound is at full volume within nearTiles, and silent beyond farTiles.
	nearTiles = 2
	farTiles  = 24
	// stale is how long a sound may wait for the device and still be played.
	stale     = time.Second
	queued    = 32
	maxClips  = 64
	clipBytes = 10 * sampleRate * 4
)

// device plays 16-bit stereo samples at sampleRate.
type device interface {
	play(samples []byte, volume float64)
	// setMusic replaces the music, or with nil stops it.
	setMusic(samples io.Reader)
	muteMusic(bool)
}

// Speaker plays sounds on a goroutine of its own. It opens the device for the
// first of them, so a game that makes no sound never looks for one.
type Speaker struct {
	content fs.FS
	cues    chan cue
	changes chan change
	mutes   chan bool
	// clips has nil for a sound that cannot be read.
	clips map[string][]byte
}

type change struct {
	content fs.FS
	music   string
}

type cue struct {
	name   string
	volume float64
	at     time.Time
}

// NewSpeaker returns a speaker for the sounds folder of some content. A process
// can have only one that is heard.
func NewSpeaker(content fs.FS) *Speaker {
	s := newSpeaker(content)
	go s.serve(openDevice)
	return s
}

func newSpeaker(content fs.FS) *Speaker {
	return &Speaker{
		content: content, cues: make(chan cue, queued), clips: map[string][]byte{},
		changes: make(chan change, 1), mutes: make(chan bool, 1),
	}
}

// Use switches to other content, and loops the music at a path in it, or none if
// that is empty. It never waits.
func (s *Speaker) Use(content fs.FS, music string) { replace(s.changes, change{content, music}) }

// MuteMusic pauses or resumes the music. It never waits.
func (s *Speaker) MuteMusic(muted bool) { replace(s.mutes, muted) }

// replace leaves only the latest value in a channel that has one sender.
func replace[T any](latest chan T, value T) {
	select {
	case <-latest:
	default:
	}
	latest <- value
}

// Play starts sounds/NAME.wav as heard from some tiles away. It never waits.
func (s *Speaker) Play(name string, tiles float64) {
	if volume := volumeAt(tiles); volume > 0 {
		select {
		case s.cues <- cue{name, volume, time.Now()}:
		default:
		}
	}
}

// Close ends the speaker's goroutine. Play must not be called afterwards.
func (s *Speaker) Close() { close(s.cues) }

func volumeAt(tiles float64) float64 {
	share := min(max((farTiles-tiles)/(farTiles-nearTiles), 0), 1)
	return share * share
}

func (s *Speaker) serve(open func() (device, error)) {
	var (
		out   device
		music jukebox
		muted bool
	)
	opened := func() bool {
		if out != nil {
			return true
		}
		var err error
		if out, err = open(); err != nil {
			slog.Debug("playing without sound", "error", err)
			return false
		}
		out.muteMusic(muted)
		return true
	}
	for {
		select {
		case c, more := <-s.cues:
			if !more || !opened() {
				return
			}
			if clip := s.clip(c.name); clip != nil && time.Since(c.at) < stale {
				out.play(clip, c.volume)
			}
		case next := <-s.changes:
			s.content = next.content
			clear(s.clips)
			// Music is not worth downloading for a machine that cannot play it.
			if next.music != "" && !opened() {
				return
			}
			music.request(next.content, next.music)
		case file := <-music.coming:
			music.change(out, file)
		case muted = <-s.mutes:
			if out != nil {
				out.muteMusic(muted)
			}
		}
	}
}

func (s *Speaker) clip(name string) []byte {
	clip, tried := s.clips[name]
	if tried {
		return clip
	}
	clip, err := readClip(s.content, name)
	if err != nil {
		slog.Warn("a script plays a sound that cannot be read: add it to the content as a PCM WAV file", "error", err)
	}
	if len(s.clips) >= maxClips {
		clear(s.clips)
	}
	s.clips[name] = clip
	return clip
}

func readClip(content fs.FS, name string) ([]byte, error) {
	path := "sounds/" + name + ".wav"
	file, err := content.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stream, err := wav.DecodeWithSampleRate(sampleRate, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(io.LimitReader(stream, clipBytes))
}
