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
		tune, err := fs.ReadFile(demo.Content().FS, "sounds/chime.wav")
		if err != nil {
			t.Fatal(err)
		}
		s, r := listen(t)
		use := func(file []byte) {
			s.Use(fstest.MapFS{"theme": {Data: file}}, "theme")
			synctest.Wait()
		}
		s.SetVolumes(Volumes{})
		use(tune)
		r.expect(t)
		s.SetVolumes(Volumes{Music: 1})
		use(tune)
		if r.expect(t, musicGain); len(r.voices) != 1 {
			t.Fatalf("the music began %d times", len(r.voices))
		}
		// The file is mono, at half the device's rate, after a header.
		once := 4 * (len(tune) - 44)
		if played, _ := io.ReadAll(io.LimitReader(r.voices[0], int64(3*once))); !bytes.Equal(played, bytes.Repeat(played[:once], 3)) {
			t.Error("the music does not repeat")
		}
		for _, damaged := range []string{"RIFF....", "OggS....", "ID3....."} {
			use([]byte(damaged))
			r.expect(t)
		}
	})
}
