package appearance

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/farfield-engine/farfield/world/blob"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func demoFS() fs.FS { return os.DirFS("../demo/content") }

func demoLibrary() *Library { return must(Load(demoFS())) }

// demoCopy returns the demo's avatar folder, for a test to change.
func demoCopy() fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range must(fs.Glob(demoFS(), Folder+"/*")) {
		files[name] = &fstest.MapFile{Data: must(fs.ReadFile(demoFS(), name))}
	}
	return files
}

func pngOf(picture image.Image) []byte {
	var data bytes.Buffer
	must(0, png.Encode(&data, picture))
	return data.Bytes()
}

func layer(t Type, asset string, tint Colour) Layer { return Layer{Type: t, Asset: asset, Tint: tint} }

// dressed returns a body in trousers and some more layers.
func dressed(more ...Layer) Outfit {
	return Outfit{DefaultParams(), append([]Layer{
		layer(TypeShape, "shape", White), layer(TypeSkin, "skin", White), layer(TypeHair, "hair-short", White),
		layer(TypeEyes, "eyes", White), layer(TypePants, "pants", 0x50485c),
	}, more...)}
}

func bakeAll(l *Library, o Outfit, textures map[blob.Hash][]byte) (bakes [Slots][]byte) {
	for slot, id := range l.CacheIDs(o) {
		if !id.IsZero() {
			bakes[slot] = must(l.Bake(o, Slot(slot), textures))
		}
	}
	return bakes
}

func wantError(t *testing.T, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %v, want a mention of %q", err, mention)
	}
}

func TestLoadExplainsMistakes(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"size = [18, 28]", "size = [18, 99]", "size must be"},
		{"size = [18, 28]", "size = [19, 28]", "make it 209×112"},
		{"feet = [9, 26]", "feet = [9, 28]", "feet must"},
		{"fps = 9", "fps = 0", "fps must"},
		{"fps = 9", "fsp = 9", "fsp"},
		{"'aux1', 'lower'", "'lower', 'lower'", "each of these once"},
		{"[points.waist]", "[points.wrist]", `the point "waist"`},
		{"east = [[", "east = [[0, 0, 0], [", "has 12 anchors"},
		{"upper = 'shirt-upper.png'", "chest = 'shirt-upper.png'", `"chest" is not a slot`},
		{"shirt-upper.png", "lost.png", "lost.png"},
	} {
		files := demoCopy()
		files[DescriptionPath].Data = bytes.Replace(files[DescriptionPath].Data, []byte(c.from), []byte(c.to), 1)
		_, err := Load(files)
		if wantError(t, err, c.want); errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v passes for content with no avatars", err)
		}
	}
	if _, err := Load(fstest.MapFS{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no folder: got %v", err)
	}
}

func TestContentCanAddAPoint(t *testing.T) {
	files, text := demoCopy(), "\n[points.tail]\n"
	for d := range Directions {
		text += d.String() + " = [" + strings.Repeat("[5, 25, 1], ", Columns) + "]\n"
	}
	files[DescriptionPath].Data = append(files[DescriptionPath].Data, text...)
	l := must(Load(files))
	if got := l.Points(); !slices.Equal(got, append(BodyPoints(), "tail")) {
		t.Errorf("the points are %v", got)
	}
	if got, _ := l.Anchor("tail", 0, DefaultParams()); got != (Anchor{image.Pt(-4, -1), true}) {
		t.Errorf("the tail is at %v", got)
	}
	if _, ok := l.Anchor("hud-top", 0, DefaultParams()); ok {
		t.Error("a HUD point is on the body")
	}
}

func BenchmarkLoad(b *testing.B) {
	files := demoCopy()
	b.ReportAllocs()
	for b.Loop() {
		must(Load(files))
	}
}
