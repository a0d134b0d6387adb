package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
)

// addStructures draws the things that join up with their neighbours.
func addStructures(s *sheet) {
	s.upright(tiles.Fence, 0, standing("fence", 16, 26, 0).posed(art.Sides), fence)
	deck := sprite{w: 32, h: 36, footX: 16, footY: 16, poses: art.Sides, variants: 2}
	deck.name = "bridge-east-west"
	s.flat(tiles.BridgeEastWest, 0, deck, bridgeEastWest)
	s.last().Step = "step-wood"
	deck.name = "bridge-north-south"
	s.flat(tiles.BridgeNorthSouth, 0, deck, bridgeNorthSouth)
	s.last().Step = "step-wood"
}

func fence(p *picture, t take) {
	if t.pose&art.North != 0 {
		p.rect(7, 0, 2, 10, wood[3])
	}
	for side, x := range map[int]int{art.West: 0, art.East: 8} {
		if t.pose&side != 0 {
			for _, y := range [...]int{11, 16} {
				p.rect(x, y, 8, 1, wood[4])
				p.rect(x, y+1, 8, 1, wood[2])
			}
			p.rect(x, 21, 8, 2, faint)
		}
	}
	p.stamp(6, 8, tones(wood), ".44. 4443 3332 3322 3322 3322 3222 3322 3322 3322 3321 3221 2221")
	if t.pose&art.South != 0 {
		p.rect(10, 21, 2, 5, faint)
	}
	p.finish(5, 19, 9, 5)
}

// planks covers the tile in the middle of a bridge's picture.
func (p *picture) planks(variant int, turned bool) {
	eachIn(0, 0, 16, 16, func(across, along int) {
		c := wood[3].toward(wood[4], 15+across/4%2*25)
		switch {
		case across%4 == 3:
			c = wood[2].toward(wood[1], 20)
		case speckle(across, along/4, variant) < 14:
			c = c.toward(wood[2], 30)
		}
		if turned {
			across, along = along, across
		}
		p.dot(8+across, 8+along, c)
	})
}

func bridgeEastWest(p *picture, t take) {
	p.planks(t.variant, false)
	rail := func(y int) {
		p.rect(8, y-1, 16, 4, wood[0])
		p.rect(8, y, 16, 1, wood[4])
		p.rect(8, y+1, 16, 1, wood[2])
		p.rect(14, y-2, 4, 9, wood[0])
		p.slab(15, y-1, 2, 7, wood, 3)
	}
	if t.pose&art.North == 0 {
		p.rect(8, 7, 16, 1, wood[0])
		p.darken(8, 8, 16, 2, 22)
		rail(3)
	}
	if t.pose&art.South == 0 {
		p.rect(8, 27, 16, 6, shadow)
		p.rect(8, 24, 16, 2, wood[1])
		p.rect(8, 26, 16, 1, wood[0])
		p.slab(15, 26, 3, 5, wood, 1)
		rail(20)
	}
}

func bridgeNorthSouth(p *picture, t take) {
	p.planks(t.variant, true)
	if t.pose&art.East == 0 {
		p.rect(25, 8, 5, 16, shadow)
	}
	for side, x := range map[int]int{art.West: 7, art.East: 23} {
		if t.pose&side == 0 {
			p.rect(x-1, 8, 4, 16, wood[0])
			p.rect(x, 8, 1, 16, wood[4])
			p.rect(x+1, 8, 1, 16, wood[3])
			p.rect(x-2, 11, 6, 9, wood[0])
			p.slab(x-1, 12, 4, 7, wood, 3)
		}
	}
}
