package scenery

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// ErrMalformed is the error of every decoder.
var ErrMalformed = errors.New("the scenery is damaged, too large or from another version: update the game and the server")

// coder writes values or reads them, so that one function states each layout for
// both directions. Writing never stores to a value, since pictures are shared.
// After a failed read every value is zero.
type coder struct {
	data            []byte
	reading, failed bool
	// images are those met so far. One that comes again is a number.
	images  []picture.Image
	numbers map[picture.Image]int
}

// require fails a read unless ok.
func (c *coder) require(ok bool) {
	if c.reading && !ok {
		c.data, c.failed = nil, true
	}
}

// finish returns the error of a read, which must have used all its data.
func (c *coder) finish() error {
	if c.failed || len(c.data) > 0 {
		return ErrMalformed
	}
	return nil
}

func (c *coder) set[T any](to *T, v T) {
	if c.reading {
		*to = v
	}
}

// word writes v and returns it, or returns what it reads.
func (c *coder) word(v uint64) uint64 {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, v)
		return v
	}
	v, n := binary.Uvarint(c.data)
	c.data = c.data[max(n, 0):]
	c.require(n > 0)
	return v
}

func (c *coder) number[T ~int | ~int64 | ~uint8 | ~uint32](v *T, low, high int64) {
	n := unzigzag(c.word(zigzag(int64(*v))))
	if n < low || n > high {
		c.require(false)
		n = 0
	}
	c.set(v, T(n))
}

func zigzag(n int64) uint64   { return uint64(n<<1 ^ n>>63) }
func unzigzag(u uint64) int64 { return int64(u>>1) ^ -int64(u&1) }

// length codes a count of things, each of which takes at least a byte.
func (c *coder) length(n, limit int) int {
	got := c.word(uint64(n))
	if c.reading && got > uint64(min(limit, len(c.data))) {
		c.require(false)
		return 0
	}
	return int(got)
}

func (c *coder) bytes(b []byte) {
	if !c.reading {
		c.data = append(c.data, b...)
		return
	}
	n := copy(b, c.data)
	c.data = c.data[n:]
	c.require(n == len(b))
}

func (c *coder) text(s *string) {
	b := make([]byte, c.length(len(*s), maxTextBytes))
	copy(b, *s)
	c.bytes(b)
	c.set(s, string(b))
}

func (c *coder) flags(flags ...*bool) {
	var all uint64
	for i, flag := range flags {
		if *flag {
			all |= 1 << i
		}
	}
	all = c.word(all)
	for i, flag := range flags {
		c.set(flag, all>>i&1 != 0)
	}
}

// reals puts the low bytes of each number first, which makes round ones short.
func (c *coder) reals(values ...*float64) {
	for _, v := range values {
		f := math.Float64frombits(bits.ReverseBytes64(c.word(bits.ReverseBytes64(math.Float64bits(*v)))))
		c.require(math.Abs(f) <= maxCoordinate)
		c.set(v, f)
	}
}

func (c *coder) vec(v *gmath.Vec) { c.reals(&v.X, &v.Y) }

func (c *coder) point(p *image.Point, low, high int64) {
	c.number(&p.X, low, high)
	c.number(&p.Y, low, high)
}

func (c *coder) rectangle(r *image.Rectangle) {
	c.point(&r.Min, -maxCoordinate, maxCoordinate)
	c.point(&r.Max, -maxCoordinate, maxCoordinate)
}

func (c *coder) colour(v *color.NRGBA) {
	b := [4]byte{v.R, v.G, v.B, v.A}
	c.bytes(b[:])
	c.set(v, color.NRGBA{b[0], b[1], b[2], b[3]})
}

func (c *coder) image(img *picture.Image) {
	n := c.numbers[*img]
	if c.number(&n, 0, int64(len(c.images))); n > 0 {
		c.set(img, c.images[n-1])
		return
	}
	c.text(&img.Path)
	c.point(&img.Size, 0, maxImageSide)
	c.colour(&img.Transparent)
	c.require(img.Path == "" || fs.ValidPath(img.Path))
	if c.images = append(c.images, *img); !c.reading {
		if c.numbers == nil {
			c.numbers = map[picture.Image]int{}
		}
		c.numbers[*img] = len(c.images)
	}
}

// list grows a slice as it reads, so that a false count costs no memory.
func (c *coder) list[T any](items *[]T, limit int, item func(*T)) {
	for i := range c.length(len(*items), limit) {
		if c.failed {
			return
		}
		if c.reading {
			*items = append(*items, *new(T))
		}
		item(&(*items)[i])
	}
}

func (c *coder) table[T any](items *map[uint32]T, item func(*T)) {
	ids := slices.Sorted(maps.Keys(*items))
	c.list(&ids, maxItems, func(id *uint32) {
		v := (*items)[*id]
		if c.reading {
			v = *new(T)
		}
		c.number(id, 0, math.MaxUint32)
		if item(&v); c.reading {
			if *items == nil {
				*items = map[uint32]T{}
			}
			(*items)[*id] = v
		}
	})
}
