package appearance

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/farfield-engine/farfield/world/blob"
)

// TestGolden gives each outfit a column of a picture in testdata. To redraw them,
// run it with UPDATE_GOLDEN=1.
func TestGolden(t *testing.T) {
	l := demoLibrary()
	shirt, tunic, jacket := layer(TypeShirt, "shirt", 0x4078c0), layer(TypeShirt, "tunic", 0x3c9060), layer(TypeJacket, "jacket", 0xb06428)
	texture := must(l.TextureFromPNG(bytes.NewReader(quarters(image.NewGray(image.Rect(0, 0, 8, 8))))))
	textures, printed := map[blob.Hash][]byte{blob.Of(texture): texture}, shirt
	printed.Texture = blob.Of(texture)
	pictures := map[string][]Outfit{
		"layering": {dressed(), dressed(shirt, tunic), dressed(tunic, shirt), dressed(jacket, shirt), dressed(printed), fullOutfit()},
		"masks":    {dressed(shirt), dressed(layer(TypeAlpha, "bald-cap", White), shirt), dressed(layer(TypeAlpha, "gloves", White), shirt)},
	}
	for i, tint := range []Colour{White, 0xf0d020, 0xff0000, 0x2040c0, 0} {
		o := dressed(layer(TypeShirt, "shirt", tint))
		o.Params.Skin, o.Params.Hair, o.Params.Eyes = uint8(i*255/4), tint, tint
		o.Layers[2].Asset = [...]string{"hair-bun", "hair-long"}[i%2]
		pictures["tint"] = append(pictures["tint"], o)
	}
	for _, sliders := range [][2]uint8{{0, 0}, {0, 255}, {128, 170}, {255, 0}, {255, 255}} {
		o := dressed(shirt, layer(TypeShoes, "shoes", 0x8c5428))
		o.Params.Height, o.Params.Build = sliders[0], sliders[1]
		pictures["stature"] = append(pictures["stature"], o)
	}
	size, frames := l.Layout().Size, []Frame{FrameOf(South, Idle, 0), FrameOf(East, Walk, 0), FrameOf(North, Run, 0), FrameOf(West, Sit, 0)}
	for name, outfits := range pictures {
		got := image.NewNRGBA(image.Rect(0, 0, size.X*len(outfits), size.Y*len(frames)))
		for column, o := range outfits {
			sheet := must(l.Compose(bakeAll(l, o, textures), o.Params))
			for row, f := range frames {
				draw.Draw(got, image.Rectangle{Max: size}.Add(image.Pt(column*size.X, row*size.Y)), sheet, f.In(size).Min, draw.Src)
			}
		}
		file := "testdata/" + name + ".png"
		if os.Getenv("UPDATE_GOLDEN") != "" {
			must(0, os.WriteFile(file, pngOf(got), 0o644))
		}
		if want := must(png.Decode(bytes.NewReader(must(os.ReadFile(file))))); !bytes.Equal(got.Pix, want.(*image.NRGBA).Pix) {
			t.Errorf("%s differs: if that is meant, run the test with UPDATE_GOLDEN=1 and look at it", file)
		}
	}
}

func TestAnchorsFollowHeightAndBuild(t *testing.T) {
	l := demoLibrary()
	layout := l.Layout()
	bakes := bakeAll(l, dressed(layer(TypeGloves, "gloves", 0x00ff00), layer(TypeAlpha, "bald-cap", White)), nil)
	for _, p := range []Params{{}, {Height: 255}, {Build: 255}, {Height: 255, Build: 255}, DefaultParams()} {
		sheet := must(l.Compose(bakes, p))
		for f := range Frames {
			feet := f.In(layout.Size).Min.Add(layout.Feet)
			head, _ := l.Anchor("head", f, p)
			if at := feet.Add(head.At); sheet.RGBAAt(at.X, at.Y-2).A == 0 || sheet.RGBAAt(at.X, at.Y-3).A != 0 {
				t.Errorf("%+v: in frame %d the head's anchor is not two pixels under its outline", p, f)
			}
			for _, point := range []string{"left-hand", "right-hand"} {
				hand, _ := l.Anchor(point, f, p)
				gloved := func(dx int) bool {
					c := sheet.RGBAAt(feet.X+hand.At.X+dx, feet.Y+hand.At.Y)
					return c.G/2 > c.R
				}
				if !hand.Behind && !gloved(-1) && !gloved(0) {
					t.Errorf("%+v: in frame %d the %s is not at its anchor", p, f, point)
				}
			}
		}
	}
}

func BenchmarkCompose(b *testing.B) {
	l, o := demoLibrary(), fullOutfit()
	bakes := bakeAll(l, o, nil)
	b.ReportAllocs()
	for b.Loop() {
		must(l.Compose(bakes, o.Params))
	}
}
