package scenery

import (
	"image"
	"math"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
)

// EncodePlan returns the hash of a plan, and the parts that a client needs for it:
// the plan itself and each of its tilesets.
func EncodePlan(plan *picture.Plan) (hash blob.Hash, parts map[blob.Hash][]byte) {
	parts = map[blob.Hash][]byte{}
	add := func(c *coder) blob.Hash {
		hash := blob.Of(c.data)
		parts[hash] = c.data
		return hash
	}
	var c coder
	c.plan(plan, func(r *picture.Range) {
		var part coder
		part.tileset(r.Tileset)
		hash := add(&part)
		c.bytes(hash[:])
	})
	return add(&c), parts
}

// DecodePlan is the inverse of [EncodePlan], except that the plan's ranges have no
// tilesets yet. It returns their hashes, in order, for [DecodeTileset].
func DecodePlan(data []byte) (plan *picture.Plan, tilesets []blob.Hash, err error) {
	c, plan := coder{data: data, reading: true}, new(picture.Plan)
	c.require(len(data) <= MaxPartBytes)
	c.plan(plan, func(*picture.Range) {
		var hash blob.Hash
		c.bytes(hash[:])
		tilesets = append(tilesets, hash)
	})
	if err := c.finish(); err != nil {
		return nil, nil, err
	}
	// Drawing visits every tile within reach of the screen.
	far := plan.TileSize.Mul(MaxReachTiles)
	for i := range plan.Layers {
		reach := &plan.Layers[i].Reach
		*reach = reach.Intersect(image.Rectangle{Min: far.Mul(-1), Max: far})
	}
	return plan, tilesets, nil
}

// DecodeTileset decodes a part that [DecodePlan] names.
func DecodeTileset(data []byte) (*picture.Tileset, error) {
	c, set := coder{data: data, reading: true}, new(picture.Tileset)
	c.require(len(data) <= MaxPartBytes)
	c.tileset(set)
	if err := c.finish(); err != nil {
		return nil, err
	}
	return set, nil
}

func (c *coder) plan(p *picture.Plan, tileset func(*picture.Range)) {
	c.point(&p.TileSize, 1, maxImageSide)
	c.rectangle(&p.Bounds)
	c.flags(&p.Leftward, &p.Upward)
	c.colour(&p.Background)
	c.vec(&p.ParallaxOrigin)
	c.list(&p.Tilesets, maxTilesets, func(r *picture.Range) {
		c.number(&r.First, 0, math.MaxUint32)
		tileset(r)
	})
	c.list(&p.Layers, maxLayers, c.layer)
}

// layer leaves out the name, which nothing draws.
func (c *coder) layer(l *picture.Layer) {
	c.number(&l.Level, 0, int64(picture.Above))
	c.flags(&l.Collision, &l.RepeatX, &l.RepeatY)
	c.vec(&l.Offset)
	c.reals(&l.Opacity)
	c.colour(&l.Tint)
	c.vec(&l.Parallax)
	c.rectangle(&l.Reach)
	c.image(&l.Image)
	c.list(&l.Stamps, maxItems, c.stamp)
}

func (c *coder) tileset(t *picture.Tileset) {
	c.image(&t.Sheet)
	c.point(&t.TileSize, 0, maxImageSide)
	for _, n := range []*int{&t.Margin, &t.Spacing, &t.Columns, &t.Count} {
		c.number(n, -maxCoordinate, maxCoordinate)
	}
	c.vec(&t.Offset)
	c.flags(&t.GridSized, &t.KeepAspect)
	c.table(&t.Sprites, c.sprite)
	c.table(&t.Animations, func(frames *[]picture.Frame) {
		c.list(frames, maxItems, func(f *picture.Frame) {
			c.sprite(&f.Sprite)
			c.number(&f.Duration, -maxFrameNanoseconds, maxFrameNanoseconds)
		})
	})
}

func (c *coder) sprite(s *picture.Sprite) {
	c.image(&s.Image)
	c.rectangle(&s.Source)
}
