package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
)

func addFarming(s *sheet) {
	s.upright(tiles.Wheat, 0, standing("wheat", 20, 24, 4).animated(4, 2), wheat)
	s.flat(tiles.Cabbage, 1, square("cabbage", 4), func(p *picture, t take) {
		if t.variant == 3 {
			p.ball(3, 5, 10, 8, amberLeaf, 3)
			p.stamp(5, 3, tones(amberLeaf).with("abcde", oakLeaf), "...cd. ..cb.. ..b... .2..2. 2...2. 2...2. 2...2. .1.1..")
		} else {
			p.stamp(2, 3, tones(oakLeaf).with("abcde", limeLeaf), `
				...33..33... .3332222332. 3432deed2332 332deeddc232 .32dedddc22. 3431dddc1332 344311113321 .3332323221. ..22.22.11..`)
		}
		p.finish(2, 10, 14, 6)
	})
	s.upright(tiles.Lavender, 0, standing("lavender", 18, 22, 4), func(p *picture, _ take) {
		p.oval(1, 10, 16, 8, willowLeaf[1])
		for i := range 13 {
			p.stamp(1+i*7%15, 3+i*2/3+p.roll(0, 1), twoTones(amethyst, willowLeaf), "4. 33 32 21 c.")
		}
		p.finish(1, 14, 17, 7)
	})
	s.upright(tiles.Sunflowers, 1, standing("sunflowers", 20, 32, 4).animated(4, 2), func(p *picture, t take) {
		l := twoTones(goldLeaf, oakLeaf).with("vxyz", wood)
		for i := range 2 {
			x, top := 2+i*8, p.roll(2, 6)+i*4
			p.rect(x+3, top+6, 1, 19+i*3-top, oakLeaf[3])
			p.stamp(x, top+10, l, "dd..... .ccd.dd ...dcc.")
			p.stamp(x+sway(t.frame+i), top, l, "..434.. .43332. 43yxx32 33xxv22 43xvv21 .32221. ..212..")
		}
		p.finish(3, 24, 15, 6)
	})
	s.upright(tiles.Beehive, 0, standing("beehive", 18, 24, 0), func(p *picture, _ take) {
		p.stamp(3, 4, twoTones(straw, wood), `
			....4433.... ...433332... ..22222111.. .4443333322. .2222221111. 444333333221 22222kk11110 44333kk33221
			dddddddccccb .cb......cb. .cb......cb. .ba......ba.`)
		p.finish(2, 13, 15, 6)
	})
}

func wheat(p *picture, t take) {
	for row := range 3 {
		for x := 2 + row%2; x < 18; x += 3 {
			foot, lean := 13+row*5, sway(t.frame+x/6)
			top := foot - p.roll(9, 11)
			p.rect(x, top+4, 3, foot-top-5, straw[1])
			p.line(x+1, foot-1, x+1, top+3, straw[2])
			p.stamp(x+lean, top, tones(straw), ".4 43 43 32")
			p.dot(x, foot-2, straw[0])
		}
	}
}
