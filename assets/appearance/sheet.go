package appearance

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"path"
	"sync"

	"github.com/farfield-engine/farfield/world/blob"
)

// sheet is one PNG of the art, decoded when it is first baked.
type sheet struct {
	hash blob.Hash
	dots func() ([]dot, error)
}

// dot is an opaque pixel of a sheet.
type dot struct {
	// at is its place in a [canvas].
	at     int32
	colour Colour
}

// tone returns the step of a ramp that a grey stands for. Other colours are trim,
// which no dye changes.
func (d dot) tone() (tone int, grey bool) {
	level := d.colour & 0xff
	return max(int(level+25)/51-1, 0), d.colour == level*0x010101
}

func openSheets(content fs.FS, files map[string]string, size image.Point) (sheets [Slots]*sheet, err error) {
	for name, file := range files {
		slot, err := parseSlot(name)
		if err != nil {
			return sheets, err
		}
		if sheets[slot], err = openSheet(content, path.Join(Folder, file), size); err != nil {
			return sheets, err
		}
	}
	return sheets, nil
}

func openSheet(content fs.FS, file string, size image.Point) (*sheet, error) {
	data, err := fs.ReadFile(content, file)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if want := (Frames - 1).In(size).Max; image.Pt(header.Width, header.Height) != want {
		return nil, fmt.Errorf("%s is %d×%d pixels: make it %d×%d, which is %d frames by %d",
			file, header.Width, header.Height, want.X, want.Y, Columns, int(Directions))
	}
	return &sheet{blob.Of(data), sync.OnceValues(func() ([]dot, error) {
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%s is damaged, so save it again: %w", file, err)
		}
		return dotsOf(picture, size), nil
	})}, nil
}

func dotsOf(picture image.Image, size image.Point) (dots []dot) {
	var at int32
	for f := range Frames {
		r := f.In(size)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A >= 0x80 {
					dots = append(dots, dot{at, rgb(int(c.R), int(c.G), int(c.B))})
				}
				at++
			}
		}
	}
	return dots
}
