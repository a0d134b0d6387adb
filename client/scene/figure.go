package scene

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// flyingPixels is how high a flying figure is above its shadow.
	flyingPixels = 10
	// ghostAlpha is how strongly a ghost shows through what hides it.
	ghostAlpha = 0.35
)

// Figure is an instance as it appears in one frame.
type Figure struct {
	// Ref picks among the variants of a sprite.
	Ref ref.Num
	// Sprite names the art. An unknown name draws the fallback sprite.
	Sprite string
	// Look is 0 for the usual appearance, and 1 for a harvested source.
	Look int
	// Pos is where the feet are, in tiles.
	Pos gmath.Vec
	// Velocity is in tiles a second.
	Velocity gmath.Vec
	// Facing is the last direction of movement, or zero.
	Facing gmath.Vec
	// Flying figures are drawn above everything else.
	Flying bool
}

// pose returns which of a set of poses f is in, and its animation's clock.
func (f *Figure) pose(poses art.Poses, now time.Duration) (int, time.Duration) {
	const idle, walking, running = 0, 1, 2
	gait, clock, heading := idle, now/4, f.Facing
	if speed := f.Velocity.Len(); speed > 0.05 {
		gait, clock, heading = walking, now, f.Velocity
		if speed > (motion.WalkSpeed+motion.RunSpeed)/2 && poses == art.Gaits {
			gait, clock = running, now*3/2
		}
	}
	switch poses {
	case art.Looks:
		return min(max(f.Look, 0), poses.Len()-1), now
	case art.Strides:
		if heading.X < 0 || heading.IsZero() && f.variety()>>9&1 == 0 {
			return 2 + gait, clock
		}
		return gait, clock
	case art.Gaits:
		return 3*direction(heading) + gait, clock
	}
	return 0, now
}

// direction counts south, east, north and west from 0. Diagonals face sideways,
// with a margin so that rounding never flips them.
func direction(heading gmath.Vec) int {
	switch sideways := math.Abs(heading.X) > 0.8*math.Abs(heading.Y); {
	case sideways && heading.X > 0:
		return 1
	case sideways:
		return 3
	case heading.Y < 0:
		return 2
	}
	return 0
}

func (f *Figure) variety() uint32 { return uint32(uint64(f.Ref) * 0x9e3779b97f4a7c15 >> 32) }

func byDepth(a, b *Figure) int {
	switch {
	case a.Flying && !b.Flying:
		return 1
	case b.Flying && !a.Flying:
		return -1
	}
	return cmp.Or(cmp.Compare(a.Pos.Y, b.Pos.Y), cmp.Compare(a.Ref, b.Ref))
}

// drawFigures draws at the screen's resolution, so that figures move as
// smoothly as the camera does.
func (s *Scene) drawFigures(screen *ebiten.Image, v view, figures []Figure, now time.Duration) {
	s.queue = s.queue[:0]
	for i := range figures {
		f := &figures[i]
		size := s.art.Sprite(f.Sprite).Size
		if feet := floor(f.Pos.Mulf(grid.TilePixels)); feet.In(v.pixels.Inset(-max(size[0], size[1]) - flyingPixels)) {
			s.queue = append(s.queue, f)
		}
	}
	slices.SortFunc(s.queue, byDepth)
	for _, f := range s.queue {
		s.drawFigure(screen, v, f, now)
	}
	clear(s.queue)
}

func (s *Scene) drawFigure(screen *ebiten.Image, v view, f *Figure, now time.Duration) {
	sprite := s.art.Sprite(f.Sprite)
	pose, clock := f.pose(sprite.Poses, now)
	p, feet := sprite.Picture(f.variety(), pose, clock), v.snap(f.Pos)
	draw := func(from image.Point, part image.Rectangle, lift int, tint ebiten.ColorScale) {
		offset := part.Min.Sub(p.Anchor).Sub(image.Pt(0, lift))
		s.drawPart(screen, part.Add(from), v.placing(feet.Add(vec(offset).Mulf(v.Scale))), tint)
	}
	var tint ebiten.ColorScale
	sheet, bodies := image.Point{}, s.bodies()
	if f.Flying {
		var shade ebiten.ColorScale
		shade.Scale(0, 0, 0, ghostAlpha)
		draw(sheet, p.Shadow, 0, shade)
		draw(bodies, p.Body, flyingPixels, tint)
		return
	}
	draw(sheet, p.Bounds, 0, tint)
	at := f.Pos.Mulf(grid.TilePixels)
	if s.cover(screen, v, p.Bounds.Sub(p.Anchor).Add(floor(at)).Inset(-1), at.Y) && sprite.Ghost {
		tint.ScaleAlpha(ghostAlpha)
		draw(bodies, p.Body, 0, tint)
	}
}

// cover draws again, within an area of the backdrop, the upright tiles that are
// in front of depth. That costs far less than drawing every tree at the
// screen's resolution. It reports whether there were any.
func (s *Scene) cover(screen *ebiten.Image, v view, area image.Rectangle, depth float64) (covered bool) {
	for _, u := range s.backdrop.Uprights {
		if float64(u.At.Y) <= depth {
			continue
		}
		if part := u.Picture.Body.Add(u.Shift()).Intersect(area); !part.Empty() {
			at := v.corner.Add(vec(part.Min.Sub(v.pixels.Min)).Mulf(v.Scale))
			s.drawPart(screen, part.Sub(u.Shift()).Add(s.bodies()), v.placing(at), ebiten.ColorScale{})
			covered = true
		}
	}
	return covered
}

// bodies returns where the sheet without shadows begins in the atlas.
func (s *Scene) bodies() image.Point { return image.Pt(s.art.Sheet.Rect.Dx(), 0) }

// drawPart uses triangles because Ebitengine keeps the sub-images that it
// makes, and the parts that cover figures are all different.
func (s *Scene) drawPart(screen *ebiten.Image, part image.Rectangle, m ebiten.GeoM, tint ebiten.ColorScale) {
	if part.Empty() {
		return
	}
	var quad [4]ebiten.Vertex
	for i := range quad {
		dx, dy := i%2*part.Dx(), i/2*part.Dy()
		x, y := m.Apply(float64(dx), float64(dy))
		quad[i] = ebiten.Vertex{
			DstX: float32(x), DstY: float32(y), SrcX: float32(part.Min.X + dx), SrcY: float32(part.Min.Y + dy),
			ColorR: tint.R(), ColorG: tint.G(), ColorB: tint.B(), ColorA: tint.A(),
		}
	}
	screen.DrawTriangles32(quad[:], []uint32{0, 1, 2, 1, 3, 2}, s.atlas, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}

func floor(v gmath.Vec) image.Point { return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))) }
