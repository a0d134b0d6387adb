package appearance

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
)

// The outline is a dark shade of whatever it touches.
const (
	outlineColour Colour = 0x241c2c
	outlineShare  int    = 174
)

// Compose puts bakes together into an avatar's whole sheet, as [Library.Layout]
// describes it, with its height, build and outline. A slot with no bake is left
// out. Every pixel is opaque or clear.
func (l *Library) Compose(bakes [Slots][]byte, p Params) (*image.RGBA, error) {
	var decoded [Slots]*bake
	for slot, data := range bakes {
		if len(data) == 0 {
			continue
		}
		var err error
		if decoded[slot], err = decode(data, l.size); err != nil {
			return nil, fmt.Errorf("%s: %w", Slot(slot), err)
		}
	}
	size := l.layout.Size
	out, pixels := image.NewRGBA(image.Rectangle{Max: (Frames - 1).In(size).Max}), make([]Colour, size.X*size.Y)
	for f := range Frames {
		clear(pixels)
		l.stack(pixels, &decoded, f, p)
		outline(out, f.In(size), pixels)
	}
	return out, nil
}

// stack paints one frame of each bake, from back to front.
func (l *Library) stack(pixels []Colour, bakes *[Slots]*bake, f Frame, p Params) {
	var (
		ys            [maxFrameHeight + 1]int
		body, natural [maxFrameWidth + 1]int
	)
	rows, columns := l.rows(f, p.Height), l.columns(f, p.Build)
	for y := range l.size.Y + 1 {
		ys[y] = (l.layout.Feet.Y + rows.place(y)) * l.layout.Size.X
	}
	for x := range l.size.X + 1 {
		body[x], natural[x] = l.layout.Feet.X+columns.place(x), l.layout.Feet.X+x-l.feet.X
	}
	for _, slot := range l.orders[f.Direction()] {
		if bakes[slot] == nil {
			continue
		}
		xs := &body
		if slot == Head || slot == Eyes || slot == Hair {
			xs = &natural
		}
		bakes[slot].each(f, func(x, y int, c Colour) {
			for row := ys[y]; row < ys[y+1]; row += l.layout.Size.X {
				for column := xs[x]; column < xs[x+1]; column++ {
					pixels[row+column] = c | opaque
				}
			}
		})
	}
}

// outline copies a frame, whose rim is clear, into a sheet with a line around it.
func outline(out *image.RGBA, frame image.Rectangle, pixels []Colour) {
	width := frame.Dx()
	set := func(at int, c Colour) {
		binary.LittleEndian.PutUint32(out.Pix[at:], bits.ReverseBytes32(uint32(c)<<8|0xff))
	}
	for y := 1; y < frame.Dy()-1; y++ {
		start := out.PixOffset(frame.Min.X, frame.Min.Y+y)
		for x, c := range pixels[y*width:][:width] {
			if c == 0 {
				continue
			}
			at := start + 4*x
			set(at, c)
			for _, beside := range [...]int{at - out.Stride, at - 4, at + 4, at + out.Stride} {
				if out.Pix[beside+3] == 0 {
					set(beside, c.toward(outlineColour, outlineShare))
				}
			}
		}
	}
}
