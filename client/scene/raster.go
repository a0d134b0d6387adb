package scene

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/scene/lighting"
)

// raster is the surface that draws on the CPU. It reads each art pixel once and
// skips the clear ones, where a software GPU would shade every screen pixel.
type raster struct {
	screen, sheet *image.RGBA
	scale         int
	// unlit says that the whole screen will be shaded afterwards.
	unlit bool
}

func (r raster) draw(from *strip, part image.Rectangle, at gmath.Vec, e effect, light lighting.Tone) {
	lit, mask := light != lighting.Plain(), ^uint32(0)
	if e == shining && r.unlit {
		mask = lighting.Shining<<24 | 0xffffff
	}
	source, corner := r.sheet, floor(at)
	if from != nil {
		source = from.pixels
	}
	for y := range part.Dy() {
		top, bottom := max(corner.Y+y*r.scale, 0), min(corner.Y+(y+1)*r.scale, r.screen.Rect.Max.Y)
		if top >= bottom {
			continue
		}
		row := source.Pix[source.PixOffset(part.Min.X, part.Min.Y+y):][:4*part.Dx()]
		for x := corner.X; len(row) >= 4; x, row = x+r.scale, row[4:] {
			if pixel := e.apply(binary.LittleEndian.Uint32(row)); pixel != 0 {
				if lit {
					pixel = light.Apply(pixel)
				}
				r.fill(max(x, 0), top, min(x+r.scale, r.screen.Rect.Max.X), bottom, pixel&mask)
			}
		}
	}
}

// apply takes and returns a premultiplied pixel with its alpha in the top byte.
func (e effect) apply(pixel uint32) uint32 {
	faint := uint32(math.Floor(ghostAlpha * 256))
	switch {
	case e == whole:
		return pixel
	case e == shaded:
		return fade(pixel&0xff000000, faint)
	case pixel>>24 != 0xff:
		return 0
	case e == ghostly:
		return fade(pixel, faint)
	}
	return pixel
}

// fade keeps some 256ths of each channel, working on two at a time.
func fade(pixel, keep uint32) uint32 {
	const alternate = 0x00ff00ff
	return pixel&alternate*keep>>8&alternate | pixel>>8&alternate*keep&^alternate
}

func (r raster) fill(left, top, right, bottom int, pixel uint32) {
	pix, keep := r.screen.Pix, 256-pixel>>24
	for y := top; y < bottom; y++ {
		start := y * r.screen.Stride
		for at := start + 4*left; at < start+4*right; at += 4 {
			to, over := pix[at:at+4:at+4], pixel
			if keep > 256-lighting.Shining {
				over = (pixel + fade(binary.LittleEndian.Uint32(to), keep)) | 0xff000000
			}
			binary.LittleEndian.PutUint32(to, over)
		}
	}
}
