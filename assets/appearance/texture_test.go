package appearance

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"testing"

	"github.com/farfield-engine/farfield/world/blob"
)

// quarters paints a picture black and white.
func quarters(picture draw.Image) []byte {
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			picture.Set(x, y, [...]color.Color{color.Black, color.White}[(2*x/size.X+2*y/size.Y)%2])
		}
	}
	return pngOf(picture)
}

func TestEveryKindOfPNGGivesTheSameTexture(t *testing.T) {
	l, r := demoLibrary(), image.Rect(0, 0, 64, 24)
	want := must(l.TextureFromPNG(bytes.NewReader(quarters(image.NewRGBA(image.Rect(0, 0, 8, 8))))))
	if err := l.CheckTexture(want); err != nil || want[1] != 0 || want[1+4*7] != 0xff {
		t.Fatalf("the texture is %v: %v", want, err)
	}
	for _, picture := range []draw.Image{image.NewGray(r), image.NewGray16(r), image.NewNRGBA64(r), image.NewPaletted(r, palette.WebSafe)} {
		if got := must(l.TextureFromPNG(bytes.NewReader(quarters(picture)))); !bytes.Equal(got, want) {
			t.Errorf("%T gives another texture", picture)
		}
	}
}

func TestBadPicturesAreRefused(t *testing.T) {
	l, good := demoLibrary(), quarters(image.NewGray(image.Rect(0, 0, 32, 32)))
	for mention, data := range map[string][]byte{
		"not a PNG":      []byte("a shopping list"),
		"damaged":        good[:len(good)-20],
		"limit of 4 MiB": append(bytes.Clone(good), make([]byte, MaxPictureBytes)...),
		"is 7×8 pixels":  pngOf(image.NewGray(image.Rect(0, 0, 7, 8))),
		// Only its header is there to be read.
		"from 8 to 1024": pngOf(image.NewGray(image.Rect(0, 0, 1025, 8)))[:33],
	} {
		_, err := l.TextureFromPNG(bytes.NewReader(data))
		wantError(t, err, mention)
	}
	wantError(t, l.CheckTexture(good), "not a texture")
	texture := must(l.TextureFromPNG(bytes.NewReader(good)))
	texture[4] = 7
	wantError(t, l.CheckTexture(texture), "damaged")
}

func TestATextureStaysInsideItsGarment(t *testing.T) {
	l, o := demoLibrary(), dressed(layer(TypeShirt, "tunic", 0x3c9060))
	plain := must(l.Bake(o, Upper, nil))
	printed := func(picture []byte) []byte {
		texture := must(l.TextureFromPNG(bytes.NewReader(picture)))
		o.Layers[5].Texture = blob.Of(texture)
		return must(l.Bake(o, Upper, map[blob.Hash][]byte{blob.Of(texture): texture}))
	}
	r := image.Rect(0, 0, 8, 8)
	if got := printed(quarters(image.NewGray(r))); bytes.Equal(got, plain) || l.CheckUpload(got, plain) != nil {
		t.Error("a texture must change the colours and not the outline")
	}
	if !bytes.Equal(printed(pngOf(image.NewNRGBA(r))), plain) {
		t.Error("a transparent texture hides the dye")
	}
	green := image.NewNRGBA(r)
	draw.Draw(green, r, image.NewUniform(color.NRGBA{0x3c, 0x90, 0x60, 0xff}), r.Min, draw.Src)
	if o.Layers[5].Tint = White; !bytes.Equal(printed(pngOf(green)), plain) {
		t.Error("a plain texture is not shaded as a dye is")
	}
	_, err := l.Bake(o, Upper, nil)
	wantError(t, err, "needs texture")
}

func FuzzTexture(f *testing.F) {
	l, picture := demoLibrary(), quarters(image.NewGray(image.Rect(0, 0, 9, 11)))
	f.Add(picture)
	f.Add(must(l.TextureFromPNG(bytes.NewReader(picture))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if texture, err := l.TextureFromPNG(bytes.NewReader(data)); err == nil && l.CheckTexture(texture) != nil {
			t.Error("a picture gave a texture that is refused")
		}
		o := dressed()
		o.Layers[4].Texture = blob.Of(data)
		if _, err := l.Bake(o, Lower, map[blob.Hash][]byte{blob.Of(data): data}); (err == nil) != (l.CheckTexture(data) == nil) {
			t.Errorf("checking disagrees with baking, which gives %v", err)
		}
	})
}
