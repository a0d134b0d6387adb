package overlay

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	cellBorder   kit.Colour = 0xffffffa0
	regionBorder kit.Colour = 0xff9a4dff
)

// DrawBorders draws the edges of cells and regions over the world, if the
// overlay is open.
func (o *Overlay) DrawBorders(dst *ebiten.Image, cam scene.Camera) {
	if !o.open {
		return
	}
	cells, thin := cam.Cells(), math.Ceil(cam.Scale/2)
	line := func(index int32, upright bool) {
		colour, width := cellBorder, thin
		if index%grid.RegionCells == 0 {
			colour, width = regionBorder, 2*thin+1
		}
		at := cam.ToScreen(grid.Cell{X: index, Y: index}.Origin()).Sub(gmath.Vec{X: width / 2, Y: width / 2}).Rounded()
		if upright {
			vector.FillRect(dst, float32(at.X), 0, float32(width), float32(cam.Height), colour, false)
		} else {
			vector.FillRect(dst, 0, float32(at.Y), float32(cam.Width), float32(width), colour, false)
		}
	}
	for x := cells.MinX; x <= cells.MaxX; x++ {
		line(x, true)
	}
	for y := cells.MinY; y <= cells.MaxY; y++ {
		line(y, false)
	}
}

// showCorners names each cell at those of its corners that are on screen.
func showCorners(s *kit.Screen, cam scene.Camera) {
	const height = 16
	for cell := range cam.Cells().Cells() {
		corner := cam.ToScreen(cell.Origin())
		if !image.Pt(int(corner.X), int(corner.Y)).In(image.Rect(0, 0, cam.Width, cam.Height)) {
			continue
		}
		for _, side := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			name := cellName(cell.X+int32(min(side.X, 0)), cell.Y+int32(min(side.Y, 0)))
			width := s.Width(name, kit.Small) + 10
			offset := image.Pt(side.X*(width/2+6), side.Y*(height/2+6)+height/2)
			p := s.Tag("cell "+name+side.String(), corner.Add(vec(offset).Mulf(s.Scale)), width, height)
			p.Round(p.Area(), 4, kit.Shade)
			p.TextCentre(p.Area(), name, kit.Small, kit.Ink)
		}
	}
}

func vec(p image.Point) gmath.Vec { return gmath.Vec{X: float64(p.X), Y: float64(p.Y)} }
