// Package scene draws the ground and the things on it, as the content's art
// describes them. It names no tile or record of any game.
package scene

import (
	"image"
	"io/fs"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/scene/backdrop"
	"github.com/farfield-engine/farfield/world/grid"
)

// maxUploadPixels is the largest screen that is enlarged on the CPU and uploaded
// whole, which takes a software GPU a fraction of the time that scaling does.
// A larger screen will have a real GPU, for which the upload is the dearer part.
const maxUploadPixels = 1920 * 1200

// Ground supplies the tiles to draw.
type Ground interface {
	// Layers returns a cell's tiles, or nil if the cell is not at hand. They
	// never change while it is at hand.
	Layers(grid.Cell) []grid.Layer
}

// Scene draws frames. Only the goroutine that draws may use it.
type Scene struct {
	art      *art.Art
	backdrop *backdrop.Backdrop
	// The backdrop reaches the screen through one of these.
	enlarged image.RGBA
	canvas   *ebiten.Image
	// atlas has the sheet, and to its right the same without shadows. With one
	// texture, all figures take one draw call.
	atlas *ebiten.Image
	icons map[*art.Sprite]*ebiten.Image
	queue []*Figure
}

// New loads the art of a content folder.
func New(content fs.FS) (*Scene, error) {
	a, err := art.Load(content)
	if err != nil {
		return nil, err
	}
	return &Scene{
		art:      a,
		backdrop: backdrop.New(a),
		atlas:    newAtlas(a.Sheet),
		icons:    map[*art.Sprite]*ebiten.Image{},
	}, nil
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

// Draw covers the whole screen with what cam sees, so the screen need not be
// cleared first. now drives animation. figures may come in any order, and may
// include some that are out of sight.
func (s *Scene) Draw(screen *ebiten.Image, cam Camera, ground Ground, figures []Figure, now time.Duration) {
	if cam.Scale <= 0 || cam.Width <= 0 || cam.Height <= 0 {
		return
	}
	v := newView(cam)
	s.backdrop.Paint(cam.Space, v.pixels, ground.Layers, now)
	s.present(screen, v)
	s.drawFigures(screen, v, figures, now)
}

// present covers the screen with the backdrop.
func (s *Scene) present(screen *ebiten.Image, v view) {
	size := image.Pt(v.Width, v.Height)
	if v.Scale == math.Floor(v.Scale) && size.X*size.Y <= maxUploadPixels && screen.Bounds() == (image.Rectangle{Max: size}) {
		n, start := 4*size.X*size.Y, floor(v.corner.Neg())
		s.enlarged = image.RGBA{Pix: slices.Grow(s.enlarged.Pix[:0], n)[:n], Stride: 4 * size.X, Rect: image.Rectangle{start, start.Add(size)}}
		s.backdrop.Enlarge(&s.enlarged, int(v.Scale))
		screen.WritePixels(s.enlarged.Pix)
		return
	}
	if s.canvas == nil || s.canvas.Bounds().Size() != v.pixels.Size() {
		if s.canvas != nil {
			s.canvas.Deallocate()
		}
		s.canvas = ebiten.NewImageWithOptions(image.Rectangle{Max: v.pixels.Size()}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	s.canvas.WritePixels(s.backdrop.Canvas.Pix)
	screen.DrawImage(s.canvas, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, GeoM: v.placing(v.corner)})
}

// Textures returns how many textures the scene holds. None belongs to a cell,
// so travel never adds to them.
func (s *Scene) Textures() int {
	n := 1 + len(s.icons)
	if s.canvas != nil {
		n++
	}
	return n
}

// view is a camera with the art pixels that cover its screen.
type view struct {
	Camera
	// pixels are counted from the origin of the space.
	pixels image.Rectangle
	// corner is where on the screen they begin.
	corner gmath.Vec
}

func newView(cam Camera) view {
	start := floor(cam.ToWorld(gmath.Vec{}).Mulf(grid.TilePixels))
	// The size is the same in every frame, so that the canvas can be kept.
	size := image.Pt(int(float64(cam.Width)/cam.Scale)+2, int(float64(cam.Height)/cam.Scale)+2)
	v := view{Camera: cam, pixels: image.Rectangle{start, start.Add(size)}}
	v.corner = v.snap(vec(start).Divf(grid.TilePixels))
	return v
}

// snap returns the screen pixel nearest to a position. Whole pixels keep every
// art pixel the same size as the view scrolls.
func (v view) snap(pos gmath.Vec) gmath.Vec {
	// Bodies often stand exactly half way between two pixels. The bias keeps
	// rounding error from sending a door one way and its house the other.
	const half = 0.501
	at := v.ToScreen(pos)
	return gmath.Vec{X: math.Floor(at.X + half), Y: math.Floor(at.Y + half)}
}

// placing scales art up and puts its corner at a point of the screen.
func (v view) placing(at gmath.Vec) (m ebiten.GeoM) {
	m.Scale(v.Scale, v.Scale)
	m.Translate(at.X, at.Y)
	return m
}

func vec(p image.Point) gmath.Vec { return gmath.Vec{X: float64(p.X), Y: float64(p.Y)} }
