package appearance

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/bits"

	"github.com/farfield-engine/farfield/world/blob"
)

// A bake is compared by its hash, so it uses no compressor whose output could
// change. It is:
//
//	bakeMark, and the width and height of a frame
//	for each frame, the x, y, width and height of a box, and a bit for each pixel in it
//	the number of colours less one, and the red, green and blue of each
//	for each bit that is set, the number of its colour, in as few bits as hold them all
//
// Bits fill a byte from its low end. All that precedes the colours is the outline.
const (
	bakeMark   = 0xb1
	maxColours = 256
)

var errCutShort = errors.New("the bake is cut short: bake it again")

// bitWriter appends numbers of up to eight bits.
type bitWriter struct {
	data       []byte
	held, used uint
}

func (w *bitWriter) write(value, width uint) {
	w.held |= value << w.used
	if w.used += width; w.used >= 8 {
		w.data = append(w.data, byte(w.held))
		w.held, w.used = w.held>>8, w.used-8
	}
}

func (w *bitWriter) flush() []byte {
	w.write(0, (8-w.used)%8)
	return w.data
}

// encode spoils the canvas.
func (c *canvas) encode() []byte {
	w := bitWriter{data: append(make([]byte, 0, 2048), bakeMark, byte(c.size.X), byte(c.size.Y))}
	// The painted pixels are gathered at the front of the canvas, behind the reading.
	painted := c.pixels[:0]
	for f := range Frames {
		box := c.bounds(f)
		w.data = append(w.data, byte(box.Min.X), byte(box.Min.Y), byte(box.Dx()), byte(box.Dy()))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for _, colour := range c.row(f, y)[box.Min.X:box.Max.X] {
				if w.write(uint(colour>>24), 1); colour != 0 {
					painted = append(painted, colour)
				}
			}
		}
		w.flush()
	}
	// Colours lose precision until they fit, as a single one always does.
	for lost := 0; ; lost++ {
		if data, ok := appendColours(w.data, painted, lost); ok && len(data) <= blob.MaxBytes {
			return data
		}
	}
}

// appendColours drops the lowest lost bits of each channel. It fails if that
// leaves too many colours.
func appendColours(data []byte, painted []Colour, lost int) ([]byte, bool) {
	keep, middle := Colour(0xff<<lost&0xff)*0x010101, Colour(1<<lost>>1)*0x010101
	var (
		table   [2 * maxColours]Colour
		numbers [len(table)]uint8
	)
	place := func(colour Colour) uint32 {
		at := uint32(colour) * 0x9e3779b1 >> 23
		for table[at] != 0 && table[at] != colour {
			at = (at + 1) % uint32(len(table))
		}
		return at
	}
	start, count := len(data), 0
	data = append(data, 0)
	for _, colour := range painted {
		colour = colour&keep | middle | opaque
		if at := place(colour); table[at] == 0 {
			if count == maxColours {
				return nil, false
			}
			table[at], numbers[at] = colour, uint8(count)
			data, count = append(data, byte(colour>>16), byte(colour>>8), byte(colour)), count+1
		}
	}
	if count == 0 {
		return append(data, 0, 0, 0), true
	}
	data[start] = byte(count - 1)
	w, width := bitWriter{data: data}, uint(bits.Len8(data[start]))
	for _, colour := range painted {
		w.write(uint(numbers[place(colour&keep|middle|opaque)]), width)
	}
	return w.flush(), true
}

// bake is an encoded bake that has been checked. It refers to the encoding.
type bake struct {
	outline []byte
	frames  [Frames]bakedFrame
	palette []byte
	numbers []byte
	width   int
}

type bakedFrame struct {
	box  image.Rectangle
	mask []byte
	// first counts the painted pixels of the frames before.
	first int
}

func decode(data []byte, size image.Point) (*bake, error) {
	switch {
	case len(data) > blob.MaxBytes:
		return nil, fmt.Errorf("the bake is larger than the limit of %d KiB", blob.MaxBytes>>10)
	case len(data) < 3 || data[0] != bakeMark:
		return nil, errors.New("the data is not a bake, or is from another version of the game")
	case image.Pt(int(data[1]), int(data[2])) != size:
		return nil, fmt.Errorf("the bake's frames are %d×%d pixels, and this game's are %d×%d: use the same content", data[1], data[2], size.X, size.Y)
	}
	b, rest, painted := &bake{}, data[3:], 0
	for f := range b.frames {
		if len(rest) < 4 {
			return nil, errCutShort
		}
		box := image.Rect(0, 0, int(rest[2]), int(rest[3])).Add(image.Pt(int(rest[0]), int(rest[1])))
		if box.Max.X > size.X || box.Max.Y > size.Y {
			return nil, errors.New("the bake paints outside its frames: bake it again")
		}
		end := 4 + (box.Dx()*box.Dy()+7)/8
		if len(rest) < end {
			return nil, errCutShort
		}
		b.frames[f], rest = bakedFrame{box, rest[4:end], painted}, rest[end:]
		for _, eight := range b.frames[f].mask {
			painted += bits.OnesCount8(eight)
		}
	}
	b.outline = data[:len(data)-len(rest)]
	if len(rest) == 0 {
		return nil, errCutShort
	}
	colours := int(rest[0]) + 1
	b.width = bits.Len8(rest[0])
	if want := 1 + 3*colours + (painted*b.width+7)/8; len(rest) != want {
		return nil, fmt.Errorf("the bake has %d bytes of colour where its outline needs %d: bake it again", len(rest), want)
	}
	b.palette, b.numbers = rest[1:1+3*colours], rest[1+3*colours:]
	for i := range painted {
		if b.number(i) >= colours {
			return nil, errors.New("the bake uses a colour that its palette lacks: bake it again")
		}
	}
	return b, nil
}

// number returns which colour a painted pixel has.
func (b *bake) number(pixel int) int {
	if b.width == 0 {
		return 0
	}
	bit := pixel * b.width
	two := int(b.numbers[bit>>3]) | int(b.numbers[(bit+b.width-1)>>3])<<8
	return two >> (bit & 7) & (1<<b.width - 1)
}

// each visits the painted pixels of a frame.
func (b *bake) each(f Frame, visit func(x, y int, c Colour)) {
	frame := &b.frames[f]
	bit, pixel := 0, frame.first
	for y := frame.box.Min.Y; y < frame.box.Max.Y; y++ {
		for x := frame.box.Min.X; x < frame.box.Max.X; x++ {
			if frame.mask[bit>>3]>>(bit&7)&1 != 0 {
				c := b.palette[3*b.number(pixel):]
				visit(x, y, rgb(int(c[0]), int(c[1]), int(c[2])))
				pixel++
			}
			bit++
		}
	}
}

// CheckUpload refuses a client's bake unless it is whole, of the right size, and
// paints the same pixels as reference, the server's own bake of that slot.
func (l *Library) CheckUpload(upload, reference []byte) error {
	theirs, err := decode(upload, l.size)
	if err != nil {
		return err
	}
	ours, err := decode(reference, l.size)
	if err != nil {
		return fmt.Errorf("the server's own bake: %w", err)
	}
	if !bytes.Equal(theirs.outline, ours.outline) {
		return errors.New("the bake's outline is not that of what is worn: use the same content as the server")
	}
	return nil
}
