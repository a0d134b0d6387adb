package appearance

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
)

// Limits on a player's picture.
const (
	// TexturePixels is the side of the pattern that a picture is scaled down to,
	// which is about the size of a chest. No picture may be smaller.
	TexturePixels = 8
	// MaxPicturePixels is the longest side of a picture.
	MaxPicturePixels = 1024
	// MaxPictureBytes is the largest file.
	MaxPictureBytes = 4 << 20
)

// A texture is textureMark, and then each pixel's red, green, blue and alpha. A
// pixel is either opaque or all zero, so that equal pictures have equal hashes.
const (
	textureMark  = 0xa1
	textureBytes = 1 + 4*TexturePixels*TexturePixels
)

// TextureFromPNG turns a player's picture into a texture. Where the picture is
// transparent, a garment keeps its dye.
func (l *Library) TextureFromPNG(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxPictureBytes+1))
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be read: %w", err)
	}
	if len(data) > MaxPictureBytes {
		return nil, fmt.Errorf("the picture's file is larger than the limit of %d MiB: save a smaller one", MaxPictureBytes>>20)
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the file is not a PNG picture, so save it as one (%w)", err)
	}
	if w, h := header.Width, header.Height; min(w, h) < TexturePixels || max(w, h) > MaxPicturePixels {
		return nil, fmt.Errorf("the picture is %d×%d pixels: make each side from %d to %d", w, h, TexturePixels, MaxPicturePixels)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the PNG picture is damaged, so save it again (%w)", err)
	}
	texture, size := append(make([]byte, 0, textureBytes), textureMark), picture.Bounds().Size()
	for y := range TexturePixels {
		for x := range TexturePixels {
			part := image.Rect(x*size.X, y*size.Y, (x+1)*size.X, (y+1)*size.Y)
			texture = appendAverage(texture, picture, image.Rectangle{part.Min.Div(TexturePixels), part.Max.Div(TexturePixels)})
		}
	}
	return texture, nil
}

func appendAverage(texture []byte, picture image.Image, part image.Rectangle) []byte {
	var red, green, blue, alpha uint64
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			r, g, b, a := picture.At(x, y).RGBA()
			red, green, blue, alpha = red+uint64(r), green+uint64(g), blue+uint64(b), alpha+uint64(a)
		}
	}
	if alpha < uint64(part.Dx()*part.Dy())*0x8000 {
		return append(texture, 0, 0, 0, 0)
	}
	return append(texture, byte(red*0xff/alpha), byte(green*0xff/alpha), byte(blue*0xff/alpha), 0xff)
}

// CheckTexture refuses anything that [Library.TextureFromPNG] could not have made.
func (l *Library) CheckTexture(data []byte) error {
	if len(data) != textureBytes || data[0] != textureMark {
		return fmt.Errorf("the data is not a texture, which is %d×%d pixels in %d bytes: make one from a PNG picture", TexturePixels, TexturePixels, textureBytes)
	}
	for pixels := data[1:]; len(pixels) > 0; pixels = pixels[4:] {
		if pixels[3] != 0xff && [4]byte(pixels) != [4]byte{} {
			return errors.New("the texture is damaged: make it again from a PNG picture")
		}
	}
	return nil
}

// print recolours a garment's greys from a texture, keeping their tones.
func (l *Library) print(c *canvas, dots []dot, slot Slot, texture []byte) (err error) {
	if err := l.CheckTexture(texture); err != nil {
		return err
	}
	var weave []dot
	if l.weaves[slot] != nil {
		if weave, err = l.weaves[slot].dots(); err != nil {
			return err
		}
	}
	var ramps [TexturePixels * TexturePixels]ramp
	for i := range ramps {
		pixel := texture[1+4*i:]
		ramps[i] = dyeRamp(rgb(int(pixel[0]), int(pixel[1]), int(pixel[2])))
	}
	for _, d := range dots {
		for len(weave) > 0 && weave[0].at < d.at {
			weave = weave[1:]
		}
		u, v := int(d.at)%l.size.X, int(d.at)/l.size.X%l.size.Y
		if len(weave) > 0 && weave[0].at == d.at {
			red, green, _ := weave[0].colour.channels()
			u, v = red*TexturePixels/256, green*TexturePixels/256
		}
		i := v%TexturePixels*TexturePixels + u%TexturePixels
		if tone, grey := d.tone(); grey && texture[1+4*i+3] != 0 {
			c.pixels[d.at] = ramps[i][tone] | opaque
		}
	}
	return nil
}
