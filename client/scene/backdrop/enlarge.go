package backdrop

import (
	"encoding/binary"
	"image"
)

// Enlarge fills dst with the canvas at a whole scale. dst's bounds count
// enlarged pixels from the canvas's corner, and must not reach beyond it.
func (b *Backdrop) Enlarge(dst *image.RGBA, scale int) {
	r := dst.Rect
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := dst.PixOffset(r.Min.X, y)
		row := dst.Pix[at:][:4*r.Dx()]
		if y > r.Min.Y && y%scale != 0 {
			copy(row, dst.Pix[at-dst.Stride:])
			continue
		}
		src := b.Canvas.Pix[y/scale*b.Canvas.Stride+r.Min.X/scale*4:]
		for repeats := scale - r.Min.X%scale; len(row) > 0; repeats, src = scale, src[4:] {
			for pixel := binary.LittleEndian.Uint32(src); repeats > 0 && len(row) >= 4; repeats, row = repeats-1, row[4:] {
				binary.LittleEndian.PutUint32(row, pixel)
			}
		}
	}
}
