package sound

import (
	"bytes"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/farfield-engine/farfield/assets/demo"
)

func TestMusicLoopsAndSurvivesAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := demo.Content().FS
		tune, err := fs.ReadFile(files, "sounds/chime.wav")
		clip, clipErr := readClip(files, "chime")
		if err != nil || clipErr != nil {
			t.Fatal(err, clipErr)
		}
		s, heard := newSpeaker(files), new(recorder)
		go s.serve(func() (device, error) { return heard, nil })
		defer s.Close()
		use := func(file []byte) {
			s.Use(fstest.MapFS{"theme": {Data: file}}, "theme")
			synctest.Wait()
		}
		s.MuteMusic(true)
		use(tune)
		if use(tune); len(heard.music) != 1 || !heard.muted {
			t.Fatalf("the music began %d times; muted: %v", len(heard.music), heard.muted)
		}
		if played, _ := io.ReadAll(io.LimitReader(heard.music[0], int64(3*len(clip)))); !bytes.Equal(played, bytes.Repeat(clip, 3)) {
			t.Error("the music does not repeat")
		}
		for _, damaged := range []string{"RIFF....", "OggS....", "ID3....."} {
			if use([]byte(damaged)); heard.music[len(heard.music)-1] != nil {
				t.Errorf("%q plays", damaged)
			}
		}
	})
}
