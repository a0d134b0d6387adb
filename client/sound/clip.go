package sound

import (
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"

	"github.com/hajimehoshi/ebiten/v2/audio/wav"
)

const (
	// frameBytes is a 16-bit sample for each of two channels.
	frameBytes = 4
	// maxClipBytes is half a minute at sampleRate.
	maxClipBytes = 30 * sampleRate * frameBytes
)

// clip is a sound at the rate of its file.
type clip struct {
	frames []byte
	rate   int
}

func readClip(content fs.FS, name string) (_ *clip, err error) {
	defer contain(&err)
	path := "sounds/" + name + ".wav"
	file, err := content.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stream, err := wav.DecodeWithoutResampling(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	frames, err := io.ReadAll(io.LimitReader(stream, maxClipBytes))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(frames) < frameBytes || stream.SampleRate() < 4000 {
		return nil, fmt.Errorf("%s is empty, or has under 4000 samples a second", path)
	}
	return &clip{frames, stream.SampleRate()}, nil
}

// playhead reads a clip at sampleRate. Resampling as it goes lets each footstep have
// a pitch of its own, and closes a loop without a click.
type playhead struct {
	*clip
	looped bool
	// at and step count the clip's frames.
	at, step float64
}

func (c *clip) play(pitch float64, looped bool) *playhead {
	return &playhead{clip: c, looped: looped, step: pitch * float64(c.rate) / sampleRate}
}

func (p *playhead) Read(out []byte) (n int, _ error) {
	length := float64(len(p.frames) / frameBytes)
	for ; n+frameBytes <= len(out); n, p.at = n+frameBytes, p.at+p.step {
		if p.at >= length {
			if !p.looped {
				return n, io.EOF
			}
			p.at = math.Mod(p.at, length)
		}
		i := int(p.at)
		t := p.at - float64(i)
		for channel := range 2 {
			// This is a Catmull-Rom spline.
			a, b, c, d := p.sample(i-1, channel), p.sample(i, channel), p.sample(i+1, channel), p.sample(i+2, channel)
			value := b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
			binary.LittleEndian.PutUint16(out[n+2*channel:], uint16(int16(min(max(value, math.MinInt16), math.MaxInt16))))
		}
	}
	return n, nil
}

func (p *playhead) sample(frame, channel int) float64 {
	if length := len(p.frames) / frameBytes; frame < 0 || frame >= length {
		if !p.looped {
			return 0
		}
		frame = (frame + length) % length
	}
	return float64(int16(binary.LittleEndian.Uint16(p.frames[frame*frameBytes+2*channel:])))
}
