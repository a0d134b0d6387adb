// Package scene draws the ground and the things on it, as the content's art
// describes them. It names no tile or record of any game.
package scene

import (
	"errors"
	"image"
	"io/fs"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/scene/backdrop"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/client/scene/mural"
	"github.com/farfield-engine/farfield/world/grid"
)

// maxUploadPixels is the largest screen that is drawn on the CPU and uploaded
// whole, which takes a fraction of the time that a software GPU needs to draw it.
// A larger screen will have a real GPU, for which the upload is the dearer part.
const maxUploadPixels = 1920 * 1200

// Ground supplies the tiles to draw.
type Ground interface {
	// Layers returns a cell's tiles, or nil if the cell is not at hand. They
	// never change while it is at hand.
	Layers(grid.Cell) []grid.Layer
	// Scenery returns what maps draw over those, or nil.
	Scenery(grid.Cell) []byte
}

// Scene draws frames. Only the goroutine that draws may use it.
type Scene struct {
	// Day and Dark are the content's, kept here for whoever chooses the ambient light.
	Day  time.Duration
	Dark []grid.Space

	art      *art.Art
	backdrop *backdrop.Backdrop
	mural    *mural.Mural
	light    lighting.Field
	// painted is the backdrop's canvas, and glow the art's pixels that shine.
	painted, glow strip
	// The backdrop reaches the screen through one of these.
	enlarged image.RGBA
	canvas   *ebiten.Image
	gpu      gpu
	// avatars is nil if the content has no avatar art.
	avatars *avatars
	icons   map[*art.Sprite]*ebiten.Image
	// These are kept only for their memory.
	queue  []*Figure
	pieces []piece
	ghosts []ghost
}

// New loads the art of some content. Any goroutine may call it. The images of maps
// and their parts are read in the background. parts may be nil if there are no maps.
func New(content fs.FS, parts mural.Parts) (*Scene, error) {
	a, err := art.Load(content)
	if err != nil {
		return nil, err
	}
	s := &Scene{art: a, backdrop: backdrop.New(a), mural: mural.New(content, parts), gpu: gpu{sheet: a.Sheet}, icons: map[*art.Sprite]*ebiten.Image{}}
	s.painted.pixels, s.glow.pixels = &s.backdrop.Canvas, a.Glow
	if library, err := appearance.Load(content); err == nil {
		s.avatars = newAvatars(library, maxAvatarBytes)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return s, nil
}

// Become takes over the content of a new scene, which must not be used again.
func (s *Scene) Become(next *Scene) {
	for _, texture := range []*ebiten.Image{s.canvas, s.gpu.atlas, s.glow.texture} {
		if texture != nil {
			texture.Deallocate()
		}
	}
	if s.avatars != nil {
		s.avatars.free(0)
	}
	*s = *next
}

// Art returns the content's art.
func (s *Scene) Art() *art.Art { return s.art }

// Library returns the content's avatar art, or nil if it has none.
func (s *Scene) Library() *appearance.Library {
	if s.avatars == nil {
		return nil
	}
	return s.avatars.library
}

// Draw covers the whole screen with what cam sees, so the screen need not be
// cleared first. now drives animation. figures may come in any order, and may
// include some that are out of sight. It draws the maps that [Scene.Prepare] has
// loaded.
func (s *Scene) Draw(screen *ebiten.Image, cam Camera, ground Ground, figures []Figure, now time.Duration) {
	if cam.Scale <= 0 || cam.Width <= 0 || cam.Height <= 0 {
		return
	}
	s.avatars.advance()
	if s.mural.Reaches(around(cam, mural.RimTiles)) {
		s.drawWithScenery(screen, cam, ground, figures, now)
		return
	}
	v := newView(cam)
	s.paintLit(v, ground, figures, now)
	size := image.Pt(v.Width, v.Height)
	if v.Scale != math.Floor(v.Scale) || size.X*size.Y > maxUploadPixels || screen.Bounds() != (image.Rectangle{Max: size}) {
		s.present(screen, &s.backdrop.Canvas, v.placing(v.corner))
		s.painted.texture = s.canvas
		s.drawFigures(s.gpu.onto(screen, v.Scale), v, figures, now)
		return
	}
	s.rasterise(v, figures, now)
	screen.WritePixels(s.enlarged.Pix)
}

// paintLit leaves a view without maps in the backdrop, and shades it there.
func (s *Scene) paintLit(v view, ground Ground, figures []Figure, now time.Duration) {
	s.backdrop.Paved = nil
	s.backdrop.Paint(v.Space, v.pixels, ground.Layers, now)
	s.fillLight(v, figures, now)
	s.light.Shade(&s.backdrop.Canvas, v.pixels.Min, 1)
}

// rasterise leaves the backdrop and the figures in s.enlarged.
func (s *Scene) rasterise(v view, figures []Figure, now time.Duration) {
	s.resize(image.Pt(v.Width, v.Height))
	s.enlarge(v)
	s.drawFigures(raster{&s.enlarged, s.art.Sheet, int(v.Scale), false}, v, figures, now)
}

func (s *Scene) resize(size image.Point) {
	n := 4 * size.X * size.Y
	s.enlarged = image.RGBA{Pix: slices.Grow(s.enlarged.Pix[:0], n)[:n], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func (s *Scene) enlarge(v view) {
	shifted := s.enlarged
	shifted.Rect = shifted.Rect.Add(floor(v.corner.Neg()))
	s.backdrop.Enlarge(&shifted, int(v.Scale))
}

// present has the GPU cover the screen with a picture.
func (s *Scene) present(screen *ebiten.Image, picture *image.RGBA, place ebiten.GeoM) {
	if s.canvas == nil || s.canvas.Bounds().Size() != picture.Rect.Size() {
		if s.canvas != nil {
			s.canvas.Deallocate()
		}
		s.canvas = ebiten.NewImageWithOptions(image.Rectangle{Max: picture.Rect.Size()}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	s.canvas.WritePixels(picture.Pix)
	screen.DrawImage(s.canvas, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, GeoM: place})
}

// Textures returns how many textures the scene holds, counting the images of maps.
func (s *Scene) Textures() int {
	n := 1 + len(s.icons) + s.avatars.textures() + s.mural.Images()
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

func floor(v gmath.Vec) image.Point { return image.Pt(int(math.Floor(v.X)), int(math.Floor(v.Y))) }
