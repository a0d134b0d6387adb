package sound

import (
	"bytes"
	"io"
	"slices"

	"github.com/ebitengine/oto/v3"
)

const maxVoices = 16

// hardware is the system's sound device.
type hardware struct {
	context *oto.Context
	// voices keeps each player from being collected before it has finished.
	voices []*oto.Player
	music  *oto.Player
	muted  bool
}

// openDevice waits until the device is ready. In a browser, that takes a key or a click.
func openDevice() (device, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatSignedInt16LE})
	if err != nil {
		return nil, err
	}
	<-ready
	return &hardware{context: context}, context.Err()
}

func (h *hardware) play(samples []byte, volume float64) {
	h.voices = slices.DeleteFunc(h.voices, func(p *oto.Player) bool { return !p.IsPlaying() })
	if len(h.voices) == maxVoices {
		return
	}
	voice := h.context.NewPlayer(bytes.NewReader(samples))
	voice.SetVolume(volume)
	voice.Play()
	h.voices = append(h.voices, voice)
}

func (h *hardware) setMusic(samples io.Reader) {
	if h.music != nil {
		h.music.Pause()
		h.music = nil
	}
	if samples != nil {
		h.music = h.context.NewPlayer(samples)
		h.music.SetVolume(musicVolume)
		h.muteMusic(h.muted)
	}
}

func (h *hardware) muteMusic(muted bool) {
	switch h.muted = muted; {
	case h.music == nil:
	case muted:
		h.music.Pause()
	default:
		h.music.Play()
	}
}
