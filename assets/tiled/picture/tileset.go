package picture

import (
	"image"
	"image/color"
	"time"

	"github.com/quasilyte/gmath"
)

// GID names a tile among all those of one map, and how it is flipped. Zero is
// no tile.
type GID uint32

// The flips of a GID. The diagonal one swaps x and y, and applies first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29
	// MaxGID is the highest GID without flips. The bit above it has a meaning
	// only in hexagonal maps.
	MaxGID GID = 1<<28 - 1
)

// Plain returns g without its flips.
func (g GID) Plain() GID { return g & MaxGID }

// Image names an image file. It is comparable, to serve as the key of a texture.
type Image struct {
	// Path is within the file system that the map came from.
	Path string
	Size image.Point
	// Transparent is a colour that is to be drawn as clear, if its alpha is not 0.
	Transparent color.NRGBA
}

// Sprite is a rectangle of an image.
type Sprite struct {
	Image  Image
	Source image.Rectangle
}

// Size returns the size of the rectangle.
func (s Sprite) Size() gmath.Vec { return gmath.VecFromStd(s.Source.Size()) }

// Frame is one step of an animation.
type Frame struct {
	Sprite
	// Duration is how long it shows. Zero stops the animation at this frame.
	Duration time.Duration
}

// Tileset is the art of a set of tiles: a sheet, or a collection of images.
type Tileset struct {
	// Sheet is cut into Count tiles of TileSize, Columns to a row. A collection
	// has a Count of zero.
	Sheet           Image
	TileSize        image.Point
	Margin, Spacing int
	Columns, Count  int
	// Sprites are the tiles that have an image of their own, by id.
	Sprites map[uint32]Sprite
	// Animations are the frames of the tiles that move, by id.
	Animations map[uint32][]Frame
	// Offset moves every tile as it is drawn.
	Offset gmath.Vec
	// GridSized scales the tiles of tile layers to the map's grid.
	GridSized bool
	// KeepAspect fits a scaled tile into its box, instead of stretching it.
	KeepAspect bool
}

// Sprite returns the still picture of a tile, or false if there is no such tile.
func (t *Tileset) Sprite(id uint32) (Sprite, bool) {
	if sprite, ok := t.Sprites[id]; ok || int(id) >= t.Count || t.Columns <= 0 {
		return sprite, ok
	}
	corner := image.Pt(
		t.Margin+int(id)%t.Columns*(t.TileSize.X+t.Spacing),
		t.Margin+int(id)/t.Columns*(t.TileSize.Y+t.Spacing))
	return Sprite{t.Sheet, image.Rectangle{Min: corner, Max: corner.Add(t.TileSize)}}, true
}

// Place returns the placement that draws a sprite, flipped as gid says, in a box
// of the given size whose north-west corner is the origin.
func (t *Tileset) Place(gid GID, sprite Sprite, box gmath.Vec) Affine {
	size := sprite.Size()
	scale := box.Div(size)
	if t.KeepAspect {
		scale.X = min(scale.X, scale.Y)
		scale.Y = scale.X
	}
	centre := box.Mulf(0.5).Add(t.Offset.Mul(scale))
	a := Affine{XX: scale.X, YY: scale.Y}
	if gid&FlipDiagonal != 0 {
		a = Affine{XY: scale.Y, YX: scale.X}
		// A box on its side keeps its south-west corner.
		shift := (box.Y - box.X) / 2
		centre = centre.Add(gmath.Vec{X: shift, Y: shift})
	}
	if gid&FlipX != 0 {
		a.XX, a.XY = -a.XX, -a.XY
	}
	if gid&FlipY != 0 {
		a.YX, a.YY = -a.YX, -a.YY
	}
	return a.Moved(centre.Sub(a.Apply(size.Mulf(0.5))))
}
