package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// render draws maps/a.tmx, beside which lies a tile of red and keyed magenta.
func render(t *testing.T, text string) (out, said string, err error) {
	t.Helper()
	dir := t.TempDir()
	tile := &image.NRGBA{Pix: []byte{255, 0, 0, 255, 255, 0, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	if err := writePNG(filepath.Join(dir, "tile.png"), tile); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, fstest.MapFS{"maps/a.tmx": {Data: []byte(text)}}); err != nil {
		t.Fatal(err)
	}
	out = filepath.Join(dir, "out.png")
	printed, err := exec.Command("headless", "render", filepath.Join(dir, "maps", "a.tmx"), out).CombinedOutput()
	return out, string(printed), err
}

func TestRenderDrawsPixels(t *testing.T) {
	out, said, err := render(t, `<map width="2" height="1" tilewidth="2" tileheight="1">
<tileset firstgid="1" tilewidth="2" tileheight="1"><image source="../tile.png" trans="ff00ff"/></tileset>
<layer width="2" height="1"><data encoding="csv">1,0</data></layer>
<layer width="2" height="1" opacity="0.5"><data encoding="csv">0,2147483649</data></layer></map>`)
	if err != nil {
		t.Fatal(said)
	}
	f, err := os.Open(out)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	drawn, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	if got := drawn.(*image.NRGBA).Pix; !bytes.Equal(got, []byte{255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 128}) {
		t.Errorf("the pixels are %v", got)
	}
}

func TestRenderRefusesInOneLine(t *testing.T) {
	for text, want := range map[string]string{
		`<map orientation="isometric"/>`:                               `a.tmx:1: the map is "isometric"`,
		`<map width="1025" height="1" tilewidth="16" tileheight="1"/>`: "16400×1 pixels",
	} {
		if _, said, err := render(t, text); err == nil || !strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("got %q and %v, want %q", said, err, want)
		}
	}
}
