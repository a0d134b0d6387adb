package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

// addProps draws what stands about in a village.
func addProps(s *sheet) {
	s.upright(tiles.Well, 0, standing("well", 30, 38, 0), well)
	s.upright(tiles.Stall, 0, standing("stall", 40, 40, 3).wide(), stall)
	s.upright(tiles.Lamp, 0, standing("lamp", 16, 38, 0).animated(2, 3), func(p *picture, t take) {
		p.slab(7, 12, 2, 20, iron, 3)
		p.slab(5, 30, 6, 4, stone, 2)
		l := tones(iron).with("abcde", flame)
		l['f'] = flame[4-t.frame]
		p.stamp(4, 2, l, "...33... ..3322.. 33322221 .2dddc1. .2dffd1. .2deed1. .2deed1. .2cddc1. ..2211.. ...21...")
		p.finish(4, 31, 12, 5)
	})
	s.upright(tiles.Signpost, 0, standing("signpost", 22, 30, 0), func(p *picture, _ take) {
		p.slab(10, 2, 3, 24, wood, 2)
		p.stamp(4, 4, tones(wood), "44444444444444.. 331131113113333. 3333333333333333 333113131113332. 22222222222222..")
		p.stamp(2, 11, tones(wood), "..4444444444444 .33113111311333 333333333333333 ..2222222222222")
		p.finish(6, 23, 13, 5)
	})
	s.upright(tiles.Bench, 0, standing("bench", 32, 22, 0).wide(), func(p *picture, _ take) {
		p.slab(5, 3, 2, 15, wood, 1)
		p.slab(25, 3, 2, 15, wood, 1)
		p.slab(3, 4, 26, 4, wood, 3)
		p.slab(2, 10, 28, 5, wood, 3)
		p.finish(2, 15, 30, 6)
	})
	s.upright(tiles.Haystack, 1, standing("haystack", 26, 26, 0), func(p *picture, _ take) {
		eachInOval(3, 3, 20, 30, func(x, y int) {
			if y < 22-arith.Abs(x-13)/5 {
				p.dot(x, y, straw.tone(thatch(x, 30-y)+(12-x)/6))
			}
		})
		p.rect(12, 1, 1, 3, wood[2])
		p.finish(2, 17, 24, 8)
	})
	s.upright(tiles.Scarecrow, 0, standing("scarecrow", 22, 36, 0), func(p *picture, _ take) {
		p.slab(10, 18, 2, 14, wood, 2)
		p.stamp(2, 2, legend{'k': ink, 'f': plaster[2]}.with("01234", straw).with("abcde", blue).with("vwxyz", wood).with("mnopq", red), `
			.......yyyx....... ......yyyyxx...... ......oooonn...... ...yyyyyyyxxxxx... ......3ffff2...... ......fkffkf......
			......ffffff...... .......fkkf....... 4.ddddcooooccccc.4 33dccccconcccccb33 4.bbbbcccccbbbbb.3 ......cpccbb......
			......cocccb...... ......cccccb...... ......3.43.2......`)
		p.finish(6, 29, 12, 5)
	})
}

func well(p *picture, _ take) {
	wall := newPicture(p.w, p.h)
	wall.masonry(0, 0, p.w, p.h)
	for drop := range 7 {
		eachInOval(4, 19+drop, 22, 11, func(x, y int) { p.dot(x, y, wall.at(x, y).toward(stone[0], 10+x)) })
	}
	p.oval(4, 19, 22, 11, stone[4])
	p.oval(7, 21, 16, 7, stone[0])
	p.oval(8, 24, 14, 4, deep[0])
	p.rect(12, 25, 3, 1, deep[3])
	p.slab(5, 10, 2, 15, wood, 2)
	p.slab(23, 10, 2, 15, wood, 2)
	p.rect(7, 15, 16, 1, wood[1])
	p.stamp(13, 15, tones(wood), ".44. ..4. ..4. 3332 3221 .21.")
	eachIn(2, 2, 26, 11, func(x, y int) {
		if inset := (12 - y) / 3; x >= 2+inset && x < 28-inset {
			p.dot(x, y, red[roofTile(x, 12-y)])
		}
	})
	p.rect(5, 2, 20, 1, red[4])
	p.finish(4, 28, 26, 10)
}

func stall(p *picture, t take) {
	cloth := [...]ramp{red, teal, blue}[t.variant]
	p.slab(4, 12, 2, 24, wood, 2)
	p.slab(34, 12, 2, 24, wood, 2)
	p.clapboard(4, 28, 32, 8)
	p.darken(4, 28, 32, 8, 18)
	p.slab(3, 23, 34, 6, wood, 3)
	for i, fruit := range [...]ramp{red, limeLeaf, flame} {
		p.rect(6+i*10, 22, 9, 5, wood[1])
		p.stamp(6+i*10, 20, tones(fruit), "..43.43.. .43243243 432432432 32132132.")
	}
	eachIn(2, 3, 36, 14, func(x, y int) {
		r, stripe := cloth, (x-2)/4
		if stripe%2 == 1 {
			r = plaster
		}
		switch scallop := (x-2)%4%3 == 0; {
		case y < 12:
			p.dot(x, y, r[3].toward(r[2], (11-y)*10))
		case y == 12:
			p.dot(x, y, r[4])
		case y < 16 || !scallop:
			p.dot(x, y, r[2])
		}
	})
	p.finish(2, 30, 38, 10)
}
