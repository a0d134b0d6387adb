package mural

import (
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

const (
	// blockPixels is the side of the largest decal. A larger look is cut into
	// blocks, and only those on the screen are made.
	blockPixels = 128
	// maxDecalBytes is about 25 screens of 1280×720.
	maxDecalBytes = 96 << 20
	// decalBytes is what a decal costs beyond its pixels and runs.
	decalBytes = 256
	// maxSamples is how many points of a sprite, along each axis, go into one pixel.
	maxSamples = 4
)

// look is a sprite as it appears on the screen, wherever that is.
type look struct {
	image  *image.RGBA
	source image.Rectangle
	// across and down are the sprite's top and left edges, in screen pixels.
	across, down [2]int32
	// tint has the opacity in it.
	tint color.NRGBA
}

func (l *look) size() image.Point {
	span := func(a, b int32) int { return int(max(a, -a) + max(b, -b)) }
	return image.Pt(span(l.across[0], l.down[0]), span(l.across[1], l.down[1]))
}

// decal is one block of a look, ready to copy.
type decal struct {
	pixels []byte
	runs   []run
	used   int
}

// run is visible pixels of a row that are all opaque, or all translucent.
type run struct {
	y, from, to uint8
	opaque      bool
	// at is the index of the first in the decal's pixels.
	at int32
}

func (d *decal) bytes() int { return decalBytes + cap(d.pixels) + 8*cap(d.runs) }

type decalKey struct {
	look
	x, y int32
}

// decals is the cache of those in recent frames.
type decals struct {
	made         map[decalKey]*decal
	bytes, limit int
	turn         int
	scratch      decal
}

func (c *decals) advance() {
	c.turn++
	if c.bytes >= c.limit {
		c.free(1)
	} else if c.turn%60 == 0 {
		c.free(unusedTurns / 4)
	}
}

func (c *decals) free(turns int) {
	maps.DeleteFunc(c.made, func(_ decalKey, d *decal) bool {
		stale := c.turn-d.used > turns
		if stale {
			c.bytes -= d.bytes()
		}
		return stale
	})
}

// get returns a decal that is valid until the next call.
func (c *decals) get(key decalKey) *decal {
	d := c.made[key]
	if d == nil {
		if c.scratch.render(key); c.bytes >= c.limit {
			return &c.scratch
		}
		if c.made == nil {
			c.made = map[decalKey]*decal{}
		}
		d = &decal{pixels: append([]byte(nil), c.scratch.pixels...), runs: append([]run(nil), c.scratch.runs...)}
		c.made[key], c.bytes = d, c.bytes+d.bytes()
	}
	d.used = c.turn
	return d
}

// Paint draws marks of the last [Mural.Lay] on an opaque screen.
func (m *Mural) Paint(dst *image.RGBA, marks ...Mark) {
	for i := range marks {
		mark := &marks[i]
		clip := mark.Bounds.Intersect(dst.Rect)
		blocks := picture.Covering(clip.Sub(mark.corner), image.Pt(blockPixels, blockPixels))
		for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
			for x := blocks.Min.X; x < blocks.Max.X; x++ {
				d := m.decals.get(decalKey{mark.look, int32(x), int32(y)})
				d.paint(dst, mark.corner.Add(image.Pt(x, y).Mul(blockPixels)), clip)
			}
		}
	}
}

func (d *decal) paint(dst *image.RGBA, corner image.Point, clip image.Rectangle) {
	for _, r := range d.runs {
		y, start := corner.Y+int(r.y), corner.X+int(r.from)
		from, to := max(start, clip.Min.X), min(corner.X+int(r.to), clip.Max.X)
		if y < clip.Min.Y || y >= clip.Max.Y || from >= to {
			continue
		}
		row, pixels := dst.Pix[dst.PixOffset(from, y):][:4*(to-from)], d.pixels[int(r.at)+4*(from-start):]
		if r.opaque {
			copy(row, pixels)
		} else {
			blend(row, pixels)
		}
	}
}

// alternate masks every other channel of a pixel, to work on two at a time.
const alternate = 0x00ff00ff

func blend(dst, src []byte) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		over, under := binary.LittleEndian.Uint32(src), binary.LittleEndian.Uint32(dst)
		keep := 256 - over>>24
		under = under&alternate*keep>>8&alternate | under>>8&alternate*keep&^alternate
		binary.LittleEndian.PutUint32(dst, (over+under)|0xff000000)
	}
}

func (d *decal) render(key decalKey) {
	d.pixels, d.runs = d.pixels[:0], d.runs[:0]
	s, ok := newSampler(&key.look)
	if !ok {
		return
	}
	corner := image.Pt(int(key.x), int(key.y)).Mul(blockPixels)
	size := key.size().Sub(corner)
	for y := range min(size.Y, blockPixels) {
		for x := range min(size.X, blockPixels) {
			pixel := s.at(corner.X+x, corner.Y+y)
			if pixel>>24 == 0 {
				continue
			}
			next := run{uint8(y), uint8(x), uint8(x + 1), pixel>>24 == 0xff, int32(len(d.pixels))}
			if n := len(d.runs) - 1; n >= 0 && d.runs[n].y == next.y && d.runs[n].to == next.from && d.runs[n].opaque == next.opaque {
				d.runs[n].to++
			} else {
				d.runs = append(d.runs, next)
			}
			d.pixels = binary.LittleEndian.AppendUint32(d.pixels, pixel)
		}
	}
}

// sampler finds the pixels of a look.
type sampler struct {
	*look
	// back takes a point of the look to its image.
	back    picture.Affine
	within  image.Rectangle
	samples int
	// scale is the tint as premultiplied factors, in 255ths of 255ths.
	scale [4]uint32
}

func newSampler(l *look) (s sampler, ok bool) {
	size := gmath.VecFromStd(l.source.Size())
	to := picture.Affine{
		XX: float64(l.across[0]) / size.X, XY: float64(l.down[0]) / size.Y, X: -float64(min(l.across[0], 0) + min(l.down[0], 0)),
		YX: float64(l.across[1]) / size.X, YY: float64(l.down[1]) / size.Y, Y: -float64(min(l.across[1], 0) + min(l.down[1], 0)),
	}
	back, ok := to.Inverse()
	alpha := uint32(l.tint.A)
	s = sampler{
		look: l, back: back.Moved(gmath.VecFromStd(l.source.Min)), within: l.source.Intersect(l.image.Rect), samples: 1,
		scale: [4]uint32{uint32(l.tint.R) * alpha, uint32(l.tint.G) * alpha, uint32(l.tint.B) * alpha, 0xff * alpha},
	}
	// At a whole scale each pixel is one of the sprite's. At any other, picking one
	// would make some of them wider than their neighbours, or drop them.
	whole := func(n float64) bool { return n == math.Trunc(n) }
	if !whole(to.XX) || !whole(to.XY) || !whole(to.YX) || !whole(to.YY) {
		shrink := max(math.Hypot(back.XX, back.YX), math.Hypot(back.XY, back.YY))
		s.samples = int(min(max(math.Ceil(shrink), 2), maxSamples))
	}
	return s, ok
}

// at returns a premultiplied pixel with its alpha in the top byte.
func (s *sampler) at(x, y int) (pixel uint32) {
	var low, high uint32
	step := 1 / float64(s.samples)
	for j := range s.samples {
		for i := range s.samples {
			p := s.back.Apply(gmath.Vec{X: float64(x) + (float64(i)+0.5)*step, Y: float64(y) + (float64(j)+0.5)*step})
			if at := image.Pt(int(p.X), int(p.Y)); p.X >= 0 && p.Y >= 0 && at.In(s.within) {
				pixel = binary.LittleEndian.Uint32(s.image.Pix[s.image.PixOffset(at.X, at.Y):])
				low, high = low+pixel&alternate, high+pixel>>8&alternate
			}
		}
	}
	if low|high == 0 || s.samples == 1 && s.tint == (color.NRGBA{0xff, 0xff, 0xff, 0xff}) {
		return pixel
	}
	divisor := uint32(s.samples*s.samples) * 0xff * 0xff
	channel := func(sum uint32, i int) uint32 { return (sum&0xffff*s.scale[i] + divisor/2) / divisor << (8 * i) }
	return channel(low, 0) | channel(high, 1) | channel(low>>16, 2) | channel(high>>16, 3)
}
