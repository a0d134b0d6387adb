package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"
)

// jukebox keeps one piece of music going. It belongs to the speaker's goroutine.
type jukebox struct {
	// coming delivers the file that was last asked for.
	coming chan []byte
	// playing is the file that voice has been given. Without music, voice is nil.
	playing []byte
	voice   voice
}

// request reads music in the background, since it may have to be downloaded.
func (j *jukebox) request(content fs.FS, path string) {
	coming := make(chan []byte, 1)
	j.coming = coming
	go func() {
		var file []byte
		if path != "" {
			var err error
			if file, err = fs.ReadFile(content, path); err != nil {
				slog.Warn("playing without music", "error", err)
			}
		}
		coming <- file
	}()
}

// change readies a file, or with nil stops. The same one again carries on.
func (j *jukebox) change(out device, file []byte) {
	if bytes.Equal(file, j.playing) {
		return
	}
	if j.voice != nil {
		j.voice.Pause()
	}
	if j.playing, j.voice = file, nil; len(file) == 0 {
		return
	}
	samples, err := loop(file)
	if err != nil {
		slog.Warn("playing without music: save it as PCM WAV, Ogg Vorbis or MP3", "error", err)
		return
	}
	j.voice = out(samples)
}

// loop returns the samples of a file, over and over.
func loop(file []byte) (_ io.Reader, err error) {
	defer contain(&err)
	var stream interface {
		io.ReadSeeker
		Length() int64
	}
	switch source := bytes.NewReader(file); {
	case bytes.HasPrefix(file, []byte("RIFF")):
		stream, err = wav.DecodeWithSampleRate(sampleRate, source)
	case bytes.HasPrefix(file, []byte("OggS")):
		stream, err = vorbis.DecodeWithSampleRate(sampleRate, source)
	default:
		stream, err = mp3.DecodeWithSampleRate(sampleRate, source)
	}
	if err != nil {
		return nil, err
	}
	if stream.Length() < 4 {
		return nil, errors.New("it is empty")
	}
	return contained{audio.NewInfiniteLoop(stream, stream.Length())}, nil
}

// contained ends the music where a decoder would end the game. The file comes from
// a server, and is decoded as it plays.
type contained struct{ io.Reader }

func (c contained) Read(samples []byte) (_ int, err error) {
	defer contain(&err)
	return c.Reader.Read(samples)
}

func contain(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("it is damaged: %v", fault)
	}
}
