// Package picture describes what a map looks like, as plain data with no
// graphics and no files. The software renderer and the client both draw from it.
//
// A map comes in two parts. The [Plan] is map-wide and small. Each [Cell] holds
// what lies in one square of 32×32 tiles, and can be stored and sent on its own.
// [List.Fill] turns a plan and the cells at hand into the [Piece] values of a
// view, in drawing order. Every field is exported, so any encoder can carry them.
//
// Lengths are in the map's own pixels unless a comment says otherwise. Divide by
// [Plan.TileSize] for tiles. Plans and cells are read-only once made, and may be
// shared between goroutines. Their contents are trusted: whoever decodes one
// from elsewhere must check its sizes.
package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/quasilyte/gmath"
)

// Plan is the map-wide part of a picture.
type Plan struct {
	// TileSize is the size of one tile of the map's grid.
	TileSize image.Point
	// Bounds is the extent of the map, in tiles. It may start below zero.
	Bounds image.Rectangle
	// Leftward and Upward reverse the order in which a layer's tiles overlap.
	Leftward, Upward bool
	// Background is the colour behind the map. It is no piece, and may be clear.
	Background color.NRGBA
	// ParallaxOrigin is where the camera is when parallax shifts nothing.
	ParallaxOrigin gmath.Vec
	// Tilesets are in order of their first GID.
	Tilesets []Range
	// Layers are the visible layers, bottom first, with groups flattened.
	Layers []Layer
}

// Range gives a tileset the GIDs from First up to the next range's.
type Range struct {
	First GID
	// Tileset is the same pointer in all maps that one loader gave the same file.
	Tileset *Tileset
}

// Level says where a layer is drawn in relation to figures.
type Level uint8

// The levels, in the order in which a game draws them.
const (
	// Below is under every figure.
	Below Level = iota
	// Among is sorted with the figures, by [Piece.Foot].
	Among
	// Above is over every figure.
	Above
)

// Layer is the settings of one layer, with those of its groups folded in.
type Layer struct {
	Name  string
	Level Level
	// Collision marks a collision layer that its author left visible. Tiled draws
	// it, and a game will usually not.
	Collision bool
	// Offset moves the layer's tiles and image. Stamps include it already.
	Offset gmath.Vec
	// Opacity is from 0 to 1.
	Opacity float64
	// Tint multiplies every channel. White changes nothing.
	Tint color.NRGBA
	// Parallax is how fast the layer scrolls with the camera. (1, 1) is the ground.
	Parallax gmath.Vec
	// Reach is the box that holds any of the layer's tiles, measured from the
	// north-west corner of its place in the grid. It is empty without tiles.
	Reach image.Rectangle
	// Image is the picture of an image layer. Otherwise its path is empty.
	Image Image
	// RepeatX and RepeatY continue the image without end.
	RepeatX, RepeatY bool
	// Stamps are the tile objects of a layer with parallax, in order. They can be
	// seen from anywhere, so they belong to no cell.
	Stamps []Stamp
}

// Scrolls reports whether the layer moves in relation to the ground.
func (l *Layer) Scrolls() bool { return l.Parallax != gmath.Vec{X: 1, Y: 1} }

// Pixels returns the extent of the map.
func (p *Plan) Pixels() image.Rectangle {
	b, size := p.Bounds, p.TileSize
	return image.Rect(b.Min.X*size.X, b.Min.Y*size.Y, b.Max.X*size.X, b.Max.Y*size.Y)
}

// Canvas returns the extent of the map, widened by the offsets of its layers.
func (p *Plan) Canvas() image.Rectangle {
	pixels := p.Pixels()
	canvas := pixels
	for i := range p.Layers {
		at := p.Layers[i].Offset
		canvas = canvas.Union(pixels.Add(image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))))
		canvas = canvas.Union(pixels.Add(image.Pt(int(math.Ceil(at.X)), int(math.Ceil(at.Y)))))
	}
	return canvas
}

// Find returns the index in Tilesets of the range that holds a GID, and the
// tile's id within its tileset. The index is -1 if there is none.
func (p *Plan) Find(gid GID) (index int, id uint32) {
	gid = gid.Plain()
	low, high := 0, len(p.Tilesets)
	for low < high {
		if middle := (low + high) / 2; p.Tilesets[middle].First <= gid {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == 0 {
		return -1, 0
	}
	return low - 1, uint32(gid - p.Tilesets[low-1].First)
}

// Tile returns the tileset and the still sprite of a GID, if it has any.
func (p *Plan) Tile(gid GID) (*Tileset, Sprite, bool) {
	index, id := p.Find(gid)
	if index < 0 {
		return nil, Sprite{}, false
	}
	set := p.Tilesets[index].Tileset
	sprite, ok := set.Sprite(id)
	return set, sprite, ok
}

// PlaceInGrid returns the placement of a tile that stands at tile (0, 0) of a
// layer with no offset. A large one sticks out to the north and east.
func (p *Plan) PlaceInGrid(gid GID, set *Tileset, sprite Sprite) Affine {
	size := sprite.Size()
	if set.GridSized {
		size = gmath.VecFromStd(p.TileSize)
	}
	return set.Place(gid, sprite, size).Moved(gmath.Vec{Y: float64(p.TileSize.Y) - size.Y})
}
