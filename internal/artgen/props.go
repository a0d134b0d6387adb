package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

// addProps draws what stands about in a village.
func addProps(s *sheet) {
	s.upright(tiles.Well, 0, standing("well", 30, 38, 0), well)
	s.upright(tiles.Stall, 0, standing("stall", 40, 40, 3).wide(), stall)
	s.upright(tiles.Lamp, 0, standing("lamp-post", 16, 38, 0).animated(2, 3).lighting(0, -4, 4.5, lamplight).shining(flame[:]...), func(p *picture, t take) {
		p.slab(7, 12, 2, 20, iron, 3)
		p.slab(5, 30, 6, 4, stone, 2)
		l := tones(iron).with("abcde", flame)
		l['f'] = flame[4-t.frame]
		p.stamp(4, 2, l, "...33... ..3322.. 33322221 .2dddc1. .2dffd1. .2deed1. .2deed1. .2cddc1. ..2211.. ...21...")
		p.finish(4, 31, 12, 5)
	})
	s.add(standing("signpost", 22, 30, 0), func(p *picture, _ take) {
		p.slab(10, 2, 3, 24, wood, 2)
		p.stamp(4, 4, tones(wood), "44444444444444.. 331131113113333. 3333333333333333 333113131113332. 22222222222222..")
		p.stamp(2, 11, tones(wood), "..4444444444444 .33113111311333 333333333333333 ..2222222222222")
		p.finish(6, 23, 13, 5)
	})
	s.upright(tiles.Postbox, 0, standing("postbox", 16, 28, 0), func(p *picture, _ take) {
		p.stamp(3, 3, twoTones(apple, iron).with("vxyz", straw), `
			...3322... .33422221. 3333222211 .11111110. .32222221. .3kkkkkk1. .32222221. .32wwww21. .32wwww21. .32222221.
			.322zy221. .322yx221. .32222221. .32222221. .32222211. .22221111. cdcccccbbb cccbbbbbaa`)
		p.finish(2, 18, 14, 6)
	})
	s.upright(tiles.Fountain, 0, standing("fountain", 52, 48, 0).animated(4, 7).sounding("water", "water"), fountain)
	s.upright(tiles.Campfire, 0, standing("campfire", 22, 26, 0).animated(4, 7).burning(0, 0, 5).sounding("hearth", "hearth"), func(p *picture, t take) {
		p.oval(3, 14, 16, 8, iron[1])
		for _, at := range [...][2]int{{5, 13}, {12, 13}, {1, 15}, {16, 15}, {3, 19}, {14, 19}, {8, 20}} {
			p.ball(at[0], at[1], 5, 4, stone, 2)
		}
		p.stamp(6, 16, tones(wood), "32......32 .2332.321. ..123321.. 321..1221.")
		p.finish(1, 17, 21, 8)
		p.flames(11, 17, 10, 12, t.frame)
	})
	s.upright(tiles.Tent, 0, standing("tent", 52, 42, 3), tent)
	s.upright(tiles.Woodpile, 0, standing("woodpile", 20, 24, 0), func(p *picture, _ take) {
		for _, at := range [...][2]int{{7, 4}, {4, 8}, {10, 8}, {1, 12}, {7, 12}, {13, 12}} {
			p.stamp(at[0], at[1], tones(wood), ".2221. 122211 .1441. 143341 143341 .1441.")
		}
		p.finish(1, 15, 19, 6)
	})
	s.upright(tiles.Snowman, 0, standing("snowman", 22, 30, 0), func(p *picture, _ take) {
		p.line(2, 11, 7, 16, wood[1])
		p.line(19, 12, 15, 16, wood[1])
		p.ball(4, 14, 14, 12, snow, 2)
		p.ball(6, 6, 10, 9, snow, 2)
		p.stamp(6, 2, twoTones(iron, red).with("vxyz", flame), "..3221.... ..3221.... ..cccb.... .3322211.. .......... .......... ...k..k... ....yyx... .......... .......... .......... ddccccccb. ......cb.. ....k.cb.. .......... ....k.....")
		p.finish(3, 22, 18, 6)
	})
	s.flat(tiles.PlotLine, 0, sprite{name: "plot-line", w: 16, h: 20, footX: 8, footY: 12, poses: art.Sides}, plotLine)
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
	p.awning(2, 3, 36, 14, cloth)
	p.finish(2, 30, 38, 10)
}

// flames draws a fire that stands on a row.
func (p *picture) flames(centre, foot, w, h, frame int) {
	for x := centre - w/2; x < centre+w/2; x++ {
		out := arith.Abs(2*(x-centre) + 1)
		height := h - out*h*3/(4*w) - 2 + speckle(x, frame, 1)%4
		for up := range height {
			p.dot(x, foot-up, flame.tone(min(height-up, 5-out*3/w)))
		}
	}
}

func fountain(p *picture, t take) {
	for drop := range 7 {
		p.oval(2, 19-drop+1, 48, 26, stone[1+drop/3])
	}
	p.oval(2, 13, 48, 26, stone[4])
	p.oval(6, 16, 40, 20, stone[1])
	p.oval(6, 19, 40, 17, water[1])
	p.oval(17-t.frame*2, 24-t.frame, 18+t.frame*4, 6+t.frame*2, water[3].toward(water[1], t.frame*22))
	p.oval(19-t.frame*2, 25-t.frame, 14+t.frame*4, 4+t.frame*2, water[2])
	p.slab(23, 14, 6, 14, stone, 3)
	p.oval(17, 10, 18, 9, stone[2])
	p.oval(17, 9, 18, 7, stone[4])
	p.oval(19, 10, 14, 4, water[2])
	p.finish(3, 26, 49, 22)
	for _, x := range [...]int{18, 22, 30, 33} {
		for y := 14; y < 27; y++ {
			p.dot(x+(x-26)*(y-12)/40, y, water[3+(y+x+8-t.frame)%4/2])
		}
	}
	p.stamp(23, 2+t.frame%2, tones(water), "..44.. .4334. 4.43.4 3.43.3 ..43.. ..43.. ..43.. .4444.")
}

func tent(p *picture, t take) {
	cloth := [...]ramp{plaster, teal, amberLeaf}[t.variant]
	for x := 4; x < 48; x++ {
		out := arith.Abs(2*x-51) / 2
		ridge, tone := 14+out, 3-x/26*2
		p.rect(x, ridge-11, 1, 11, cloth[tone].toward(cloth[2], out%6/5*50))
		p.rect(x, ridge, 1, 38-ridge, cloth[2])
		p.dot(x, ridge, cloth[4])
		if flap := 19 + out*5/2; flap < 38 {
			p.rect(x, flap-2, 1, 2, cloth[3])
			p.rect(x, flap, 1, 38-flap, wood[0])
		}
	}
	p.slab(25, 11, 2, 4, wood, 2)
	p.finish(4, 30, 48, 12)
}

// plotLine is a cord on the ground, with a flagged stake where it turns.
func plotLine(p *picture, t take) {
	for side, step := range map[int][2]int{art.North: {0, -1}, art.East: {1, 0}, art.South: {0, 1}, art.West: {-1, 0}} {
		for i := 2; t.pose&side != 0 && i <= 6; i++ {
			p.dot(8+i*step[0]+step[1]*step[1], 12+i*step[1]+step[0]*step[0], shadow)
			p.dot(8+i*step[0], 12+i*step[1], plaster[2])
		}
	}
	if t.pose != art.North|art.South && t.pose != art.East|art.West {
		stake := newPicture(p.w, p.h)
		stake.stamp(7, 2, twoTones(wood, apple), "43dd... 32dccc. 32cccbb 32bb... 32..... 32..... 32..... 32..... 32..... 32..... 21.....")
		stake.finish(5, 11, 8, 4)
		p.paste(0, 0, stake)
	}
}
