// Package scenery encodes the pictures of maps for the wire. A cell's scenery
// travels with the cell, and names the plan of each map that touches it. Plans and
// their tilesets are parts, which a client fetches once by hash.
//
// The encoders are deterministic. The decoders trust nothing: what they return is
// within the limits below, and safe to give to [picture.List].
package scenery

import (
	"image"
	"math"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
)

// The limits of the decoders.
const (
	// MaxShares bounds the maps that touch one cell.
	MaxShares = 1024
	// MaxCellLayers bounds the tile layers of a cell, over all its maps.
	MaxCellLayers = 4096
	// MaxPartBytes bounds a plan or a tileset.
	MaxPartBytes = 8 << 20
	// MaxReachTiles is how far a tile can stick out of its place and still be drawn.
	MaxReachTiles = 64

	maxLayers     = 1024
	maxTilesets   = 4096
	maxImageSide  = 1 << 14
	maxTextBytes  = 4096
	maxCoordinate = math.MaxInt32
	// maxItems bounds each list of stamps, sprites, animations or frames.
	maxItems = 1 << 17
	// maxFrameNanoseconds is 9 hours. It keeps an animation's length from overflow.
	maxFrameNanoseconds = 1 << 45
)

// Share is what one map shows in one cell.
type Share struct {
	// Plan is from [EncodePlan].
	Plan blob.Hash
	// At is the cell, in the plan's own coordinates.
	At image.Point
	// Cell is nil if the map has no tiles or stamps there.
	Cell *picture.Cell
}

// Encode returns the scenery of a cell, given its shares bottom first. With no
// shares it is nil.
func Encode(shares []Share) []byte {
	if len(shares) == 0 {
		return nil
	}
	var c coder
	c.shares(&shares)
	return append(make([]byte, 0, len(c.data)), c.data...)
}

// Decode is the inverse of [Encode].
func Decode(data []byte) ([]Share, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var shares []Share
	c := coder{data: data, reading: true}
	c.shares(&shares)
	if err := c.finish(); err != nil {
		return nil, err
	}
	return shares, nil
}

func (c *coder) shares(shares *[]Share) {
	layers := 0
	c.list(shares, MaxShares, func(s *Share) {
		c.bytes(s.Plan[:])
		c.point(&s.At, -maxCoordinate, maxCoordinate)
		filled := s.Cell != nil
		if c.flags(&filled); !filled {
			return
		}
		c.set(&s.Cell, new(picture.Cell))
		c.list(&s.Cell.Layers, MaxCellLayers-layers, func(t *picture.Tiles) {
			c.number(&t.Layer, 0, maxLayers-1)
			c.gids(&t.GIDs)
		})
		layers += len(s.Cell.Layers)
		c.list(&s.Cell.Stamps, maxItems, c.stamp)
	})
}

func (c *coder) stamp(s *picture.Stamp) {
	c.number(&s.Layer, 0, maxLayers-1)
	c.number(&s.Order, 0, math.MaxInt32)
	c.number(&s.Object, 0, math.MaxUint32)
	c.number(&s.GID, 0, math.MaxUint32)
	p := &s.Placement
	c.reals(&p.XX, &p.XY, &p.X, &p.YX, &p.YY, &p.Y, &s.Opacity)
}
