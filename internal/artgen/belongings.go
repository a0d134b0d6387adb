package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/internal/arith"
)

// addBelongings draws a plot's marker, and what players set out that no room has.
func addBelongings(s *sheet) {
	s.add(standing("plot", 22, 34, 0).posed(art.Looks), func(p *picture, t take) {
		p.slab(10, 3+7*(1-t.pose), 3, 27-7*(1-t.pose), wood, 2)
		p.slab(3, 12, 17, 11, [...]ramp{plaster, wood}[t.pose], 3)
		p.stamp(7, 13, twoTones(red, [...]ramp{teal, plaster}[t.pose]), "....3.... ..33222.. 333222211 .ccccccb. .cc00ccb. .cc00ccb. .bb00bbb.")
		if t.pose == 1 {
			p.stamp(13, 3, tones(apple), "333.... 3222221 22211.. 11.....")
		}
		p.finish(6, 27, 13, 5)
	})
	s.add(standing("table", 20, 22, 0), func(p *picture, _ take) {
		p.slab(3, 12, 3, 7, wood, 1)
		p.slab(14, 12, 3, 7, wood, 1)
		p.slab(1, 3, 18, 11, wood, 3)
		p.rect(1, 13, 18, 2, wood[1])
		p.slab(6, 3, 8, 13, plaster, 3)
		p.stamp(8, 5, tones(blue), "444. 3323 332.")
		p.finish(1, 15, 19, 6)
	})
	s.add(standing("fence-post", 18, 24, 0), func(p *picture, _ take) {
		for _, y := range [...]int{9, 14} {
			p.slab(1, y, 16, 3, wood, 3)
		}
		p.slab(7, 5, 4, 15, wood, 3)
		p.finish(2, 17, 15, 5)
	})
	s.add(standing("flower-box", 20, 20, 3), func(p *picture, t take) {
		p.crown(2, 4, 16, 9, oakLeaf)
		for i := range 4 {
			p.stamp(2+i*4, 3+i%2*3, legend{'p': petals()[(t.variant+i%2*2)%5], 'y': flame[2]}, ".p. pyp .p.")
		}
		p.slab(2, 11, 16, 6, wood, 2)
		p.slab(1, 10, 18, 3, wood, 3)
		p.finish(1, 14, 19, 6)
	})
	// Its anchor is at its north edge, so that whoever stands on it is drawn over it.
	s.add(sprite{name: "rug", w: 30, h: 18, footX: 15, footY: 1, variants: 3}, func(p *picture, t take) {
		r := [...]ramp{red, blue, teal}[t.variant]
		p.each(func(x, y int) {
			c := r[[6]int{4, 3, 1, 2, 2, 2}[(arith.Abs(2*x-29)+arith.Abs(2*y-17))/2%6]]
			if rim := min(x-2, p.w-3-x, y, p.h-1-y); rim < 0 {
				c = [...]colour{plaster[2], none}[y%2]
			} else if rim < 4 {
				c = [...]colour{r[0], r[2], straw[3], r[1]}[rim]
			}
			p.dot(x, y, c)
		})
	})
}
