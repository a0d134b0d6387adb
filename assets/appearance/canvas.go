package appearance

import "image"

// opaque marks a painted pixel of a canvas, since black is a colour too.
const opaque Colour = 1 << 24

// canvas is a bake being painted: each frame in turn, row by row.
type canvas struct {
	size   image.Point
	pixels []Colour
	// Only the span between these has been painted, in each frame.
	first, end [Frames]int32
}

func newCanvas(size image.Point) *canvas {
	return &canvas{size: size, pixels: make([]Colour, int(Frames)*size.X*size.Y)}
}

func (c *canvas) wipe() {
	clear(c.pixels)
	*c = canvas{size: c.size, pixels: c.pixels}
}

// paint takes dots in the order of the canvas.
func (c *canvas) paint(dots []dot, r ramp) {
	area := int32(c.size.X * c.size.Y)
	f, limit := -1, int32(0)
	for _, d := range dots {
		if d.at >= limit {
			f = int(d.at / area)
			limit = int32(f+1) * area
			if c.end[f] == 0 || d.at < c.first[f] {
				c.first[f] = d.at
			}
		}
		c.end[f] = max(c.end[f], d.at+1)
		colour := d.colour
		if tone, grey := d.tone(); grey {
			colour = r[tone]
		}
		c.pixels[d.at] = colour | opaque
	}
}

func (c *canvas) erase(dots []dot) {
	for _, d := range dots {
		c.pixels[d.at] = 0
	}
}

// row returns one row of a frame.
func (c *canvas) row(f Frame, y int) []Colour {
	return c.pixels[(int(f)*c.size.Y+y)*c.size.X:][:c.size.X]
}

// bounds returns the smallest rectangle that holds a frame's painted pixels.
func (c *canvas) bounds(f Frame) image.Rectangle {
	if c.end[f] == 0 {
		return image.Rectangle{}
	}
	r, above := image.Rectangle{Min: c.size}, int(f)*c.size.Y
	for y := int(c.first[f])/c.size.X - above; y <= int(c.end[f]-1)/c.size.X-above; y++ {
		for x, colour := range c.row(f, y) {
			if colour != 0 {
				r = image.Rectangle{image.Pt(min(r.Min.X, x), min(r.Min.Y, y)), image.Pt(max(r.Max.X, x+1), y+1)}
			}
		}
	}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}
