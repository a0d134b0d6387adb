package backdrop

import (
	"cmp"
	"image"
	"slices"

	"github.com/farfield-engine/farfield/assets/art"
)

// paintGround paints the blending tiles of the bottom layer. Each picture is
// centred on a corner where four tiles meet, which needs only 16 shapes for
// each kind of ground, whatever it borders.
func (b *Backdrop) paintGround(shown image.Rectangle) {
	b.fillVoid(b.Canvas.Rect)
	for y := shown.Min.Y; y <= shown.Max.Y; y++ {
		northWest, southWest := b.blending(shown.Min.X-1, y-1), b.blending(shown.Min.X-1, y)
		for x := shown.Min.X; x <= shown.Max.X; x++ {
			northEast, southEast := b.blending(x, y-1), b.blending(x, y)
			b.paintCorner(x, y, [4]*art.Tile{northWest, northEast, southWest, southEast})
			northWest, southWest = northEast, southEast
		}
	}
	// Those pictures spill half a tile into places with no ground.
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			if b.window.at(0, x, y) == 0 {
				b.fillVoid(image.Rect(x*tile, y*tile, (x+1)*tile, (y+1)*tile))
			}
		}
	}
}

// paintCorner takes tiles in the order of the bits of [art.Corners].
func (b *Backdrop) paintCorner(x, y int, meeting [4]*art.Tile) {
	kinds := make([]*art.Tile, 0, len(meeting))
	for _, t := range meeting {
		if t != nil && !slices.Contains(kinds, t) {
			kinds = append(kinds, t)
		}
	}
	slices.SortStableFunc(kinds, func(p, q *art.Tile) int { return cmp.Compare(p.Rank, q.Rank) })
	at, variety := image.Pt(x*tile, y*tile), hash(x, y)
	for i, kind := range kinds {
		if i == 0 {
			b.stamp(kind.Sprite.Picture(variety, 0, b.now), at)
			continue
		}
		// Ground continues under whatever outranks it, so that no gap opens
		// between two edges.
		pose := 0
		for bit, t := range meeting {
			if slices.Contains(kinds[i:], t) {
				pose |= 1 << bit
			}
		}
		b.stamp(kind.Edge.Picture(variety, pose, b.now), at)
	}
}

// blending returns the ground to draw at a tile, or nil if it does not blend.
func (b *Backdrop) blending(x, y int) *art.Tile {
	t := b.art.Tile(b.window.at(0, x, y))
	switch {
	case t == nil || t.Edge == nil:
		return nil
	case t.Patch != nil && patchy(x, y) && b.window.surrounded(x, y):
		return t.Patch
	}
	return t
}

// patchy marks about a third of all tiles, in blobs a few tiles across.
func patchy(x, y int) bool {
	return 2*smooth(x+y>>1, y, 3)+smooth(x+1, y-x>>1, 2) > 430
}

// smooth returns value noise from 0 to 255, on a lattice of 1<<shift tiles.
func smooth(x, y int, shift uint) int {
	i, j, side := x>>shift, y>>shift, 1<<shift
	u, v := x&(side-1), y&(side-1)
	row := func(j int) int { return int(hash(i, j)>>24)*(side-u) + int(hash(i+1, j)>>24)*u }
	return (row(j)*(side-v) + row(j+1)*v) >> (2 * shift)
}
