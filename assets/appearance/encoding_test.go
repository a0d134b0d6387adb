package appearance

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/farfield-engine/farfield/world/blob"
)

func TestAnyPictureFitsABlobAndKeepsItsOutline(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(maxFrameWidth, maxFrameHeight)
	for _, c := range []struct {
		percent, colours int
		exact            bool
	}{{0, 1, true}, {50, 1, true}, {30, 5, true}, {10, 256, true}, {10, 257, false}, {100, 1 << 23, false}} {
		var dots []dot
		picture := newCanvas(size)
		for at := range picture.pixels {
			if random.IntN(100) < c.percent {
				dots = append(dots, dot{int32(at), 0x800000 + Colour(random.IntN(c.colours))})
			}
		}
		picture.paint(dots, ramp{})
		want := slices.Clone(picture.pixels)
		data := picture.encode()
		if len(data) > blob.MaxBytes {
			t.Fatalf("%+v takes %d bytes", c, len(data))
		}
		b, got := must(decode(data, size)), newCanvas(size)
		for f := range Frames {
			b.each(f, func(x, y int, c Colour) { got.row(f, y)[x] = c | opaque })
		}
		if !slices.EqualFunc(got.pixels, want, func(a, b Colour) bool { return a == b || !c.exact && a&b&opaque != 0 }) {
			t.Errorf("%+v does not survive encoding", c)
		}
	}
}

func TestCheckUpload(t *testing.T) {
	l := demoLibrary()
	upper := func(asset string, tint Colour) []byte {
		return must(l.Bake(dressed(layer(TypeShirt, asset, tint)), Upper, nil))
	}
	reference := upper("shirt", White)
	if err := l.CheckUpload(upper("shirt", 0xff0000), reference); err != nil {
		t.Errorf("another colour is refused: %v", err)
	}
	for mention, upload := range map[string][]byte{
		"outline is not":  upper("tunic", White),
		"not a bake":      nil,
		"cut short":       reference[:40],
		"bytes of colour": append(slices.Clone(reference), 0),
		"are 4×4 pixels":  newCanvas(image.Pt(4, 4)).encode(),
		"limit of 30 KiB": make([]byte, blob.MaxBytes+1),
		"outside":         append(reference[:3:3], 17, 0, 2, 1, 0),
	} {
		wantError(t, l.CheckUpload(upload, reference), mention)
	}
}

func FuzzBake(f *testing.F) {
	l := demoLibrary()
	for _, data := range bakeAll(l, fullOutfit(), nil) {
		f.Add(data, uint8(0), uint8(255))
	}
	f.Fuzz(func(t *testing.T, data []byte, height, build uint8) {
		_, err := l.Compose([Slots][]byte{Upper: data}, Params{Height: height, Build: build})
		if checked := l.CheckUpload(data, data); len(data) > 0 && (checked == nil) != (err == nil) {
			t.Errorf("checking gives %v, but composing gives %v", checked, err)
		}
	})
}
