package main

import (
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
)

// addTailoring draws what stands by the tailor and cannot be carried.
func addTailoring(s *sheet) {
	s.add(standing("trunk", 22, 22, 0), func(p *picture, _ take) {
		p.stamp(2, 4, twoTones(violet, straw), `
			..4e4444444444e3.. .43d3333333333d32. 433d3333333333d322 333d3333333333d321 222c2222ed2222c221 000b0ww0dc0000b000
			322c2wwd00c222c221 322c22w2cb2222c221 322c2222222222c221 d22c2222222222c22c dc1b1111111111b1cb`)
		p.finish(1, 12, 21, 6)
	})
	s.add(sprite{name: "cart", w: 28, h: 24, footX: 14, footY: 16, poses: art.Facings}, cart)
}

// cart is low and open, since its rider is drawn over it.
func cart(p *picture, t take) {
	direction, l := appearance.Direction(t.pose), twoTones(wood, iron).with("mnopq", red)
	if viewOf(direction) == side {
		p.slab(4, 10, 20, 6, wood, 3)
		p.rect(5, 13, 18, 1, wood[2])
		p.slab(4, 4, 3, 8, wood, 3)
		p.slab(7, 10, 9, 2, red, 2)
		p.line(23, 10, 20, 5, iron[3])
		p.rect(19, 4, 3, 1, iron[4])
		for _, x := range [...]int{4, 18} {
			p.stamp(x, 13, l, ".dccb. d.44.b c4ed3b c3dc2a b.22.a .bbaa.")
		}
		p.finish(2, 15, 25, 6)
	} else {
		for _, x := range [...]int{2, 23} {
			p.stamp(x, 10, l, ".e. edc dcb edc dcb dcb cba cba .a.")
		}
		p.rect(5, 14, 18, 1, iron[3])
		p.slab(6, 8, 16, 9, wood, 3)
		p.rect(8, 9, 12, 5, wood[1])
		p.slab(9, 10, 10, 4, red, 2)
		if direction == appearance.South {
			p.slab(7, 3, 2, 6, wood, 2)
			p.slab(19, 3, 2, 6, wood, 2)
			p.slab(6, 3, 16, 3, wood, 3)
			p.stamp(11, 15, l, "..dc.. ..dc.. ..dc.. eeddcc")
		} else {
			p.slab(6, 14, 16, 4, wood, 2)
		}
		p.finish(3, 15, 23, 7)
	}
	if direction == appearance.West {
		p.mirror()
	}
}
