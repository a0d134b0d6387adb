package sound

import (
	"io"

	"github.com/ebitengine/oto/v3"
)

const sampleRate = 44100

// device makes a paused voice for 16-bit stereo samples at sampleRate.
type device func(samples io.Reader) voice

// voice is one sound on a device. It stops if it is collected.
type voice interface {
	Play()
	Pause()
	IsPlaying() bool
	SetVolume(float64)
}

// openDevice waits until the device is ready. In a browser, that takes a key or a click.
func openDevice() (device, error) {
	defer hushALSA()()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatSignedInt16LE})
	if err != nil {
		return nil, err
	}
	<-ready
	return func(samples io.Reader) voice { return context.NewPlayer(samples) }, context.Err()
}

// sustain sets the volume of a voice that never ends. Silence pauses it, to save
// the work of mixing.
func sustain(v voice, volume float64) {
	if v.SetVolume(volume); volume > 0 {
		v.Play()
	} else {
		v.Pause()
	}
}
