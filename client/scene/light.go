package scene

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/farfield-engine/farfield/client/scene/backdrop"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	maxLightTiles = 12
	// maxGlowPixels bounds the cost of a frame's lights, in art pixels. It is
	// enough for 40 lights with a radius of three tiles.
	maxGlowPixels = 40 * 96 * 96
)

// glows appends the lights in view. If they cover more than maxPixels of art, it
// keeps those nearest the centre.
func glows(to []backdrop.Glow, v view, figures []Figure, maxPixels int) []backdrop.Glow {
	add := func(f *Figure, l Light) {
		if !(l.Radius > 0) {
			return
		}
		g := backdrop.Glow{
			At:     floor(f.Pos.Mulf(grid.TilePixels)),
			Radius: int(min(l.Radius, maxLightTiles) * grid.TilePixels),
			Colour: color.RGBA{uint8(l.Colour >> 16), uint8(l.Colour >> 8), uint8(l.Colour), 0xff},
		}
		if g.Bounds().Overlaps(v.pixels) {
			to = append(to, g)
		}
	}
	for i := range figures {
		f := &figures[i]
		add(f, f.Light)
		for _, a := range f.Attached {
			add(f, a.Light)
		}
	}
	centre := v.Centre.Mulf(grid.TilePixels)
	slices.SortStableFunc(to, func(a, b backdrop.Glow) int {
		return cmp.Compare(vec(a.At).DistanceSquaredTo(centre), vec(b.At).DistanceSquaredTo(centre))
	})
	spent := 0
	for i, g := range to {
		lit := g.Bounds().Intersect(v.pixels)
		if spent += lit.Dx() * lit.Dy(); spent > maxPixels && i > 0 {
			return to[:i]
		}
	}
	return to
}
