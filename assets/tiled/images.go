package tiled

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // a format of tilesets
	_ "image/jpeg" // a format of tilesets
	_ "image/png"  // a format of tilesets
	"io/fs"

	_ "golang.org/x/image/bmp"  // a format of tilesets
	_ "golang.org/x/image/webp" // a format of tilesets

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

const reexport = "export it again as PNG, JPEG, GIF, BMP or WebP"

type imageHeader struct {
	size  image.Point
	fault *Fault
}

func readHeader(fsys fs.FS, name string) imageHeader {
	refuse := func(cause, remedy string) imageHeader {
		return imageHeader{fault: &Fault{File: name, Cause: "the image " + cause, Remedy: remedy}}
	}
	f, _, err := open(fsys, name)
	if err != nil {
		return refuse(unreadable(err))
	}
	defer f.Close()
	c, _, err := image.DecodeConfig(f)
	if err != nil {
		return refuse(fmt.Sprintf("cannot be decoded (%v)", err), reexport)
	}
	if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > MaxImageSide || c.Width*c.Height > MaxImagePixels {
		return refuse(fmt.Sprintf("is %d×%d pixels", c.Width, c.Height),
			fmt.Sprintf("keep it within %d a side and %d in all", MaxImageSide, MaxImagePixels))
	}
	return imageHeader{size: image.Pt(c.Width, c.Height)}
}

// image reads an <image>. As in Tiled, the file's size counts and the stated one does not.
func (l *Loader) image(n *node) (picture.Image, Faults) {
	var r report
	if n.get("source") == "" {
		r.fail(n, "save the image as a file, and refer to that", "the image has no file of its own")
		return picture.Image{}, r.faults
	}
	transparent := r.colour(n, "trans", color.NRGBA{})
	name, ok := r.follow(n, "source")
	if !ok || r.failed {
		return picture.Image{}, r.faults
	}
	header := l.images.get(name, func(name string) imageHeader { return readHeader(l.fsys, name) })
	if header.fault != nil {
		return picture.Image{}, blame(n, "source", Faults{*header.fault})
	}
	return picture.Image{Path: name, Size: header.size, Transparent: transparent}, nil
}

// Pixels decodes an image of a picture, and clears its transparent colour. The
// result has its corner at the origin. An error is of type [Faults].
func Pixels(fsys fs.FS, img picture.Image) (*image.RGBA, error) {
	header := readHeader(fsys, img.Path)
	if header.fault != nil {
		return nil, Faults{*header.fault}
	}
	f, _, err := open(fsys, img.Path)
	var decoded image.Image
	if err == nil {
		defer f.Close()
		decoded, _, err = image.Decode(bufio.NewReader(f))
	}
	if err != nil {
		return nil, Faults{{File: img.Path, Cause: fmt.Sprintf("the image cannot be decoded (%v)", err), Remedy: reexport}}
	}
	pixels := image.NewRGBA(image.Rectangle{Max: header.size})
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	if key := img.Transparent; key.A != 0 {
		for i := 0; i < len(pixels.Pix); i += 4 {
			if p := pixels.Pix[i : i+4]; [4]uint8(p) == [4]uint8{key.R, key.G, key.B, 255} {
				clear(p)
			}
		}
	}
	return pixels, nil
}
