package backdrop

import (
	"encoding/binary"
	"image"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/scene/lighting"
)

// stamp paints the whole of a picture with its anchor at a point.
func (b *Backdrop) stamp(p *art.Picture, at image.Point) {
	shift := at.Sub(p.Anchor)
	if p.Filled {
		b.blit(p.Bounds, shift, copyAll)
		return
	}
	b.blit(p.Shadow, shift, blendShadow)
	b.blit(p.Body, shift, copyBody)
}

// kindle paints the pixels of a picture that shine, if they do.
func (b *Backdrop) kindle(u Upright) {
	if u.glowing {
		b.blitFrom(b.art.Glow, u.Picture.Glow, u.Shift(), copyShining)
	}
}

func (b *Backdrop) blit(part image.Rectangle, shift image.Point, paint func(dst, src []byte)) {
	b.blitFrom(b.art.Sheet, part, shift, paint)
}

// blitFrom applies paint to each row of a part of a sheet, and to the row of the
// canvas that it lands on when shifted.
func (b *Backdrop) blitFrom(sheet *image.RGBA, part image.Rectangle, shift image.Point, paint func(dst, src []byte)) {
	r := part.Add(shift).Intersect(b.Canvas.Rect)
	if r.Empty() {
		return
	}
	n := 4 * r.Dx()
	dst, src := b.Canvas.PixOffset(r.Min.X, r.Min.Y), sheet.PixOffset(r.Min.X-shift.X, r.Min.Y-shift.Y)
	for range r.Dy() {
		paint(b.Canvas.Pix[dst:dst+n], sheet.Pix[src:src+n])
		dst, src = dst+b.Canvas.Stride, src+sheet.Stride
	}
}

func copyAll(dst, src []byte) { copy(dst, src) }

// copyBody copies the opaque pixels.
func copyBody(dst, src []byte) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		if pixel := binary.LittleEndian.Uint32(src); pixel>>24 == 0xff {
			binary.LittleEndian.PutUint32(dst, pixel)
		}
	}
}

// copyShining copies the opaque pixels, and marks them as needing no light.
func copyShining(dst, src []byte) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		if src[3] == 0xff {
			dst[0], dst[1], dst[2], dst[3] = src[0], src[1], src[2], lighting.Shining
		}
	}
}

// blendShadow blends the translucent pixels.
func blendShadow(dst, src []byte) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		if alpha := src[3]; alpha != 0 && alpha != 0xff {
			keep := uint32(0xff - alpha)
			for c := range 3 {
				dst[c] = src[c] + uint8(uint32(dst[c])*keep/0xff)
			}
		}
	}
}

func (b *Backdrop) fillVoid(r image.Rectangle) {
	if r = r.Intersect(b.Canvas.Rect); r.Empty() {
		return
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		b.Canvas.SetRGBA(x, r.Min.Y, b.art.Void)
	}
	first := b.Canvas.Pix[b.Canvas.PixOffset(r.Min.X, r.Min.Y):][:4*r.Dx()]
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(b.Canvas.Pix[b.Canvas.PixOffset(r.Min.X, y):], first)
	}
}
