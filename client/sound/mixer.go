package sound

import (
	"errors"
	"io/fs"
	"log/slog"
	"slices"
	"time"
)

const (
	maxEffects = 16
	maxLoops   = 8
	// maxClips and maxHeldBytes bound what is kept of the content's sounds.
	maxClips     = 256
	maxHeldBytes = 32 << 20
	// musicGain leaves room for sounds to be heard over it.
	musicGain = 0.5
)

// mixer holds all that is playing. It belongs to the speaker's goroutine.
type mixer struct {
	// out is nil until there is something to play.
	out      device
	volumes  Volumes
	ambience Ambience

	effects []voice
	loops   map[string]voice
	music   jukebox

	content fs.FS
	// clips has nil for a sound that cannot be read.
	clips     map[string]*clip
	heldBytes int
}

func newMixer(content fs.FS) *mixer {
	return &mixer{volumes: Volumes{1, 1, 1}, loops: map[string]voice{}, content: content, clips: map[string]*clip{}}
}

// use switches to other content. Its loops begin with the next ambience.
func (m *mixer) use(content fs.FS) {
	m.content, m.ambience = content, nil
	m.forget()
	m.balance()
}

func (m *mixer) forget() {
	clear(m.clips)
	m.heldBytes = 0
}

func (m *mixer) play(e effect) {
	m.effects = slices.DeleteFunc(m.effects, func(v voice) bool { return !v.IsPlaying() })
	volume := e.loudness * gain(m.volumes.Effects)
	if volume == 0 || len(m.effects) == maxEffects {
		return
	}
	if c := m.clip(e.name, e.optional); c != nil && time.Since(e.at) < stale {
		v := m.out(c.play(e.pitch, false))
		v.SetVolume(volume)
		v.Play()
		m.effects = append(m.effects, v)
	}
}

// balance brings the loops and the music into line with the ambience and the volumes.
func (m *mixer) balance() {
	for name, v := range m.loops {
		if m.ambience[name] <= 0 {
			v.Pause()
			delete(m.loops, name)
		}
	}
	for name, loudness := range m.ambience {
		if m.loops[name] == nil && loudness > 0 && len(m.loops) < maxLoops {
			if c := m.clip(name, false); c != nil {
				m.loops[name] = m.out(c.play(1, true))
			}
		}
		if v := m.loops[name]; v != nil {
			sustain(v, gain(loudness*m.volumes.Ambience))
		}
	}
	if m.music.voice != nil {
		sustain(m.music.voice, musicGain*gain(m.volumes.Music))
	}
}

func (m *mixer) clip(name string, optional bool) *clip {
	c, tried := m.clips[name]
	if tried {
		return c
	}
	c, err := readClip(m.content, name)
	if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) {
		slog.Warn("cannot play a sound: add it to the content as a PCM WAV file", "error", err)
	}
	if len(m.clips) >= maxClips || m.heldBytes > maxHeldBytes {
		m.forget()
	}
	if m.clips[name] = c; c != nil {
		m.heldBytes += len(c.frames)
	}
	return c
}
