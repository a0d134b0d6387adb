package lighting

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"github.com/farfield-engine/farfield/internal/arith"
)

const (
	// blockPixels is the side of the squares of art that are lit alike.
	blockPixels = 2
	// maxLampBlocks bounds the cost of a frame's lamps. It is enough for 160 with a
	// radius of three tiles.
	maxLampBlocks = 160 * 48 * 48
	// daylitShare is how much of its strength a lamp has in plain day.
	daylitShare = 0.55
	// nightPallor is how many 256ths of their colour things lose in the dark.
	nightPallor = 120
)

// Shining is the alpha of an opaque pixel that gives its own light. [Field.Shade]
// only makes it opaque again.
const Shining = 0xfe

// Tone is the light at one place.
type Tone struct {
	// R, G and B multiply a colour, in 128ths.
	R, G, B uint8
	// Pallor is how many 256ths of the way to grey it goes first.
	Pallor uint8
}

// Plain is the tone that changes nothing.
func Plain() Tone { return Tone{R: 128, G: 128, B: 128} }

// Apply takes and returns a premultiplied pixel with its alpha in the top byte.
func (t Tone) Apply(pixel uint32) uint32 {
	r, g, b, a := pixel&0xff, pixel>>8&0xff, pixel>>16&0xff, pixel>>24
	keep, grey := 256-uint32(t.Pallor), (r+2*g+b)*uint32(t.Pallor)>>2
	return min((r*keep+grey)*uint32(t.R)>>15, a) | min((g*keep+grey)*uint32(t.G)>>15, a)<<8 |
		min((b*keep+grey)*uint32(t.B)>>15, a)<<16 | a<<24
}

// Field is the light all over a view. The zero value changes nothing.
type Field struct {
	// blocks are counted from the origin of the space. tones is empty in plain day.
	blocks image.Rectangle
	tones  []Tone
}

// Fill lights a view, given in art pixels. If the lamps would cost too much, it
// leaves out those furthest from the middle. It reorders them.
func (f *Field) Fill(view image.Rectangle, a Ambient, lamps []Lamp) {
	lamps = slices.DeleteFunc(lamps, func(l Lamp) bool { return !l.Bounds().Overlaps(view) })
	if f.tones = f.tones[:0]; a == Day && len(lamps) == 0 {
		return
	}
	f.blocks = blocksUnder(view)
	n := f.blocks.Dx() * f.blocks.Dy()
	f.tones = slices.Grow(f.tones, n)[:n]
	c := a.channels()
	f.tones[0] = Tone{uint8((c[0] + 1) / 2), uint8((c[1] + 1) / 2), uint8((c[2] + 1) / 2), uint8(a.Darkness() * nightPallor)}
	for filled := 1; filled < n; filled *= 2 {
		copy(f.tones[filled:], f.tones[:filled])
	}
	lamps = f.affordable(lamps, view.Min.Add(view.Max).Div(2))
	// Rounding depends on the order, which must not change as the view moves.
	slices.SortStableFunc(lamps, func(p, q Lamp) int { return cmp.Or(p.At.Y-q.At.Y, p.At.X-q.At.X) })
	for _, l := range lamps {
		l.Strength *= daylitShare + (1-daylitShare)*a.Darkness()
		f.shine(l)
	}
}

func (f *Field) affordable(lamps []Lamp, middle image.Point) []Lamp {
	distance := func(l Lamp) int { d := l.At.Sub(middle); return d.X*d.X + d.Y*d.Y }
	slices.SortStableFunc(lamps, func(p, q Lamp) int { return distance(p) - distance(q) })
	spent := 0
	for i, l := range lamps {
		lit := blocksUnder(l.Bounds()).Intersect(f.blocks)
		if spent += lit.Dx() * lit.Dy(); spent > maxLampBlocks {
			return lamps[:i]
		}
	}
	return lamps
}

func (f *Field) shine(l Lamp) {
	r := blocksUnder(l.Bounds()).Intersect(f.blocks)
	if r.Empty() {
		return
	}
	// A lamp is brighter than the day, or it would not show then.
	full := func(channel uint8) int { return 30 + int(channel)*9/16 }
	red, green, blue := full(l.Colour[0]), full(l.Colour[1]), full(l.Colour[2])
	reach, strength := l.Radius*l.Radius, int(225*unit(l.Strength))
	perArea := 1 << 24 / reach
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, dy := f.row(y)[r.Min.X-f.blocks.Min.X:][:r.Dx()], y*blockPixels+1-l.At.Y
		for i := range row {
			dx := (r.Min.X+i)*blockPixels + 1 - l.At.X
			near := (reach - dx*dx - dy*dy) * perArea >> 16
			if near <= 0 {
				continue
			}
			// Nothing gets brighter than the lamp, however many overlap.
			t, share := &row[i], near*near*(near+128)/384*strength>>16
			t.R += uint8(max(red-int(t.R), 0) * share >> 8)
			t.G += uint8(max(green-int(t.G), 0) * share >> 8)
			t.B += uint8(max(blue-int(t.B), 0) * share >> 8)
			// What pallor stays lets the lamp's own colour show, even on grass.
			t.Pallor -= uint8(max(int(t.Pallor)-nightPallor/2, 0) * share >> 8)
		}
	}
}

// At returns the light at an art pixel, or at the nearest in the view.
func (f *Field) At(p image.Point) Tone {
	if len(f.tones) == 0 {
		return Plain()
	}
	x, y := arith.FloorDiv(p.X, blockPixels)-f.blocks.Min.X, arith.FloorDiv(p.Y, blockPixels)
	return f.row(min(max(y, f.blocks.Min.Y), f.blocks.Max.Y-1))[min(max(x, 0), f.blocks.Dx()-1)]
}

// Shade lights an opaque picture of the view, which has scale pixels to each of the
// art's. Its corner is so many of those from the origin of the space.
func (f *Field) Shade(picture *image.RGBA, corner image.Point, scale int) {
	if len(f.tones) == 0 {
		return
	}
	side, plain := blockPixels*scale, Plain()
	first := arith.FloorDiv(corner.X, side)
	for y := range picture.Rect.Dy() {
		tones := f.row(arith.FloorDiv(corner.Y+y, side))[first-f.blocks.Min.X:]
		row := picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
		// Neighbours are most often alike, in colour and in light.
		var from, to uint32
		tone := plain
		for left, i := (first+1)*side-corner.X, 0; len(row) >= 4; left, i = side, i+1 {
			if tones[i] != tone {
				tone, from = tones[i], 0
			}
			for ; left > 0 && len(row) >= 4; left, row = left-1, row[4:] {
				if pixel := binary.LittleEndian.Uint32(row); pixel != from {
					if from, to = pixel, pixel|0xff000000; pixel>>24 != Shining {
						to = tone.Apply(pixel)
					}
				}
				binary.LittleEndian.PutUint32(row, to)
			}
		}
	}
}

func (f *Field) row(y int) []Tone {
	return f.tones[(y-f.blocks.Min.Y)*f.blocks.Dx():][:f.blocks.Dx()]
}

func blocksUnder(pixels image.Rectangle) image.Rectangle {
	block := func(p image.Point) image.Point {
		return image.Pt(arith.FloorDiv(p.X, blockPixels), arith.FloorDiv(p.Y, blockPixels))
	}
	return image.Rectangle{block(pixels.Min), block(pixels.Max.Add(image.Pt(blockPixels-1, blockPixels-1)))}
}
