package scene

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/scene/lighting"
)

// ghostAlpha is how strongly a ghost shows through what hides it, and how dark a
// flier's shadow is.
const ghostAlpha = 0.35

// effect is a way to draw a picture.
type effect int

const (
	// whole draws it as it is.
	whole effect = iota
	// solid leaves out its shadow.
	solid
	// ghostly is solid, but faint.
	ghostly
	// shaded draws it as a faint black.
	shaded
	// shining is solid, and is not darkened afterwards.
	shining
)

// surface is somewhere to draw figures, at some scale.
type surface interface {
	// draw puts the corner of a part of a strip at a point. A nil strip is the
	// art's sheet.
	draw(from *strip, part image.Rectangle, at gmath.Vec, e effect, light lighting.Tone)
}

// strip is pictures that the scene has made. Only a shadow's strip has
// translucent pixels.
type strip struct {
	pixels *image.RGBA
	// texture is made if the GPU ever draws the strip. Ebitengine packs these
	// into its own atlas.
	texture *ebiten.Image
}

// gpu is the surface for portraits, and for screens too large to upload.
type gpu struct {
	sheet *image.RGBA
	// atlas has the sheet, and to its right the same without shadows.
	atlas  *ebiten.Image
	target *ebiten.Image
	scale  float64
}

func (g *gpu) onto(target *ebiten.Image, scale float64) surface {
	if g.atlas == nil {
		g.atlas = newAtlas(g.sheet)
	}
	g.target, g.scale = target, scale
	return g
}

// newAtlas is unmanaged, since it would only make Ebitengine's own atlas grow.
func newAtlas(sheet *image.RGBA) *ebiten.Image {
	both := image.NewRGBA(image.Rect(0, 0, 2*sheet.Rect.Dx(), sheet.Rect.Dy()))
	for y := range sheet.Rect.Dy() {
		row := sheet.Pix[y*sheet.Stride:][:sheet.Stride]
		copy(both.Pix[y*both.Stride:], row)
		bodies := both.Pix[y*both.Stride+len(row):]
		for i := 0; i < len(row); i += 4 {
			if row[i+3] == 0xff {
				copy(bodies[i:i+4], row[i:])
			}
		}
	}
	return ebiten.NewImageFromImageWithOptions(both, &ebiten.NewImageFromImageOptions{Unmanaged: true})
}

// draw uses triangles because Ebitengine keeps the sub-images that it makes, and
// the parts that cover figures are all different.
func (g *gpu) draw(from *strip, part image.Rectangle, at gmath.Vec, e effect, light lighting.Tone) {
	if part.Empty() {
		return
	}
	texture := g.atlas
	if from != nil {
		if from.texture == nil {
			from.texture = ebiten.NewImageFromImage(from.pixels)
		}
		texture, part = from.texture, part.Sub(from.pixels.Rect.Min)
	} else if e == solid || e == ghostly {
		part = part.Add(image.Pt(g.sheet.Rect.Dx(), 0))
	}
	share, alpha := [...]float32{1, 1, ghostAlpha, 0, 1}[e]/128, [...]float32{1, 1, ghostAlpha, ghostAlpha, 1}[e]
	var quad [4]ebiten.Vertex
	for i := range quad {
		corner := image.Pt(i%2*part.Dx(), i/2*part.Dy())
		to := at.Add(vec(corner).Mulf(g.scale))
		quad[i] = ebiten.Vertex{
			DstX: float32(to.X), DstY: float32(to.Y), SrcX: float32(part.Min.X + corner.X), SrcY: float32(part.Min.Y + corner.Y),
			ColorR: share * float32(light.R), ColorG: share * float32(light.G), ColorB: share * float32(light.B), ColorA: alpha,
		}
	}
	g.target.DrawTriangles32(quad[:], []uint32{0, 1, 2, 1, 3, 2}, texture, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}
