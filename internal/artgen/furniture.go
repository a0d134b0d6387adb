package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
)

func addFurniture(s *sheet) {
	s.upright(tiles.Hearth, 0, standing("hearth", 32, 48, 0).wide().animated(4, 7).burning(8, 8, 5).sounding("hearth", "hearth"), hearth)
	s.upright(tiles.Bed, 0, standing("bed", 18, 36, 4), func(p *picture, t take) {
		quilt := [...]ramp{red, blue, teal, violet}[t.variant]
		p.slab(1, 1, 16, 8, wood, 2)
		p.rect(2, 7, 14, 10, plaster[2])
		p.slab(4, 7, 10, 5, plaster, 4)
		eachIn(1, 15, 16, 15, func(x, y int) { p.dot(x, y, quilt[2+((x-1)/4+(y-15)/4)%2]) })
		p.rect(1, 14, 16, 2, white)
		p.darken(15, 14, 2, 16, 20)
		p.slab(1, 29, 16, 5, wood, 2)
		p.finish(1, 30, 17, 6)
	})
	s.upright(tiles.Table, 0, standing("long-table", 32, 24, 3).wide(), func(p *picture, t take) {
		p.slab(3, 15, 3, 7, wood, 1)
		p.slab(26, 15, 3, 7, wood, 1)
		p.slab(1, 4, 30, 13, wood, 3)
		p.rect(1, 15, 30, 2, wood[1])
		p.slab(10, 4, 12, 14, [...]ramp{plaster, teal, red}[t.variant], 3)
		p.stamp(3, 8, tones(stone), ".4444. 443344 .4444.")
		p.stamp(24, 7, tones(blue), "444. 3323 332.")
		p.stamp(13, 1, legend{'p': petals()[t.variant+1], 'g': oakLeaf[3]}.with("01234", blue), ".p..p. pgppgp .pgg.. ..gg.. ..32.. .4322. .3221. ..21..")
		p.finish(1, 16, 31, 8)
	})
	s.flat(tiles.Stool, 1, square("stool", 0), func(p *picture, _ take) {
		p.stamp(4, 3, tones(wood), ".444443. 44333333 33333332 .222221. .2....1. .2....1.")
		p.finish(3, 7, 11, 5)
	})
	s.upright(tiles.Bookcase, 0, standing("bookcase", 16, 36, 3), func(p *picture, _ take) {
		p.slab(1, 2, 14, 28, wood, 2)
		for y := 6; y < 24; y += 8 {
			p.rect(2, y, 12, 6, wood[0])
			for x := 2; x < 13; x += 2 {
				h := p.roll(4, 6)
				p.slab(x, y+6-h, 2, h, [...]ramp{red, blue, teal, straw, violet}[p.roll(0, 4)], 3)
			}
		}
		p.finish(0, 27, 16, 6)
	})
	s.upright(tiles.Dresser, 0, standing("dresser", 16, 30, 2), func(p *picture, t take) {
		r := [...]ramp{wood, teal}[t.variant]
		p.slab(1, 11, 14, 13, r, 1)
		p.slab(1, 7, 14, 5, wood, 3)
		for y := 13; y < 22; y += 5 {
			p.slab(2, y, 12, 4, r, 2)
			p.rect(7, y+1, 2, 1, straw[4])
		}
		p.stamp(3, 3, tones(plaster).with("abcde", red), ".43....... .433...... 4332..dddc 4332..dccb .32....cb.")
		p.finish(0, 21, 16, 6)
	})
	s.upright(tiles.Barrel, 0, standing("barrel", 16, 22, 0), func(p *picture, _ take) {
		p.stamp(2, 3, tones(wood).with("abcde", stone), `
			...333333... .3344444433. 334333333432 233444444321 .2233333221. cd23232221ba 3cddcccbbba1 343232322121
			343232322121 343232322121 c4323232212a 3cddcccbbba1 .3323232211. ..22222111..`)
		p.finish(1, 14, 15, 6)
	})
	s.upright(tiles.Crate, 0, standing("crate", 16, 22, 0), func(p *picture, _ take) {
		p.slab(2, 3, 12, 5, wood, 4)
		p.slab(2, 8, 12, 10, wood, 3)
		p.rect(4, 10, 8, 6, wood[1])
		p.line(4, 15, 10, 10, wood[3])
		p.line(5, 15, 11, 10, wood[2])
		p.finish(1, 15, 15, 6)
	})
	s.upright(tiles.Sacks, 0, standing("sacks", 18, 22, 0), func(p *picture, _ take) {
		for _, at := range [...][2]int{{7, 5}, {1, 8}} {
			p.ball(at[0], at[1], 10, 11, sand, 1)
			p.stamp(at[0]+3, at[1]-2, legend{'r': wood[1]}.with("01234", sand), "2321 .21. .rr.")
		}
		p.finish(1, 14, 17, 7)
	})
	s.upright(tiles.PotPlant, 0, standing("pot-plant", 18, 28, 2), func(p *picture, _ take) {
		p.stamp(5, 17, tones(red), "44444332 33333221 .332221. .332221. .332211. ..2211..")
		p.crown(2, 4, 14, 13, limeLeaf)
		p.finish(3, 20, 13, 5)
	})
	s.add(standing("chest", 18, 20, 0), func(p *picture, _ take) {
		p.stamp(2, 4, tones(wood).with("abcde", straw), `
			.4e44444444e3. 43d33333333d32 33d33333333d32 22c22222222c21 22c222ed222c21 00b000dc000b00
			32c22d00c22c21 32c222cb222c21 21c11111111c11 32c22222222c21 11b11111111b10`)
		p.finish(1, 12, 17, 6)
	})
}

func hearth(p *picture, t take) {
	p.masonry(5, 0, 22, 20)
	p.masonry(1, 20, 30, 20)
	p.darken(24, 0, 3, 20, 25)
	p.darken(1, 20, 30, 3, 30)
	p.slab(0, 17, 32, 4, wood, 2)
	p.slab(1, 39, 30, 4, stone, 3)
	p.rect(8, 27, 16, 13, ink)
	p.rect(10, 25, 12, 2, ink)
	p.oval(9, 31, 14, 9, red[0])
	p.flames(16, 37, 10, 10, t.frame)
	p.slab(10, 38, 12, 2, wood, 1)
	p.stamp(7, 12, legend{'w': white, 'f': flame[2]}.with("01234", teal), "f................. w..............32. w.............4322 w.............3321 w..............21.")
	p.outline()
	eachInOval(2, 38, 28, 10, func(x, y int) { p.behind(x, y, 0xd0000000|flame[3]) })
}
