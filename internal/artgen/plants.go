package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

func addPlants(s *sheet) {
	s.upright(tiles.Boulder, 1, standing("boulder", 26, 24, 6), boulder)
	s.upright(tiles.Crag, 1, standing("crag", 32, 40, 4), crag)
	s.flat(tiles.Ling, 4, square("ling", 4), func(p *picture, t take) {
		p.oval(2, 10, 13, 4, faint)
		p.oval(3, 8, 10, 5, heath[0])
		for i := range 7 {
			p.stamp(2+i*5%11, 2+i*2/3+arith.Abs(i*5%11-5)/2+p.roll(0, 1), tones([...]ramp{violet, violet, pinkLeaf}[(i+t.variant)%3]), "4. 33 32 21")
		}
	})
	s.upright(tiles.Stump, 1, standing("stump", 20, 18, 0), func(p *picture, _ take) {
		p.trunk(10, 6, 14, 5, wood)
		p.oval(5, 2, 10, 7, wood[4])
		p.oval(7, 3, 6, 4, wood[3])
		p.rect(9, 4, 2, 2, wood[4])
		p.stamp(4, 10, tones(limeLeaf), ".3.. 3322 22..")
		p.finish(2, 10, 18, 7)
	})
	s.upright(tiles.Gorse, 2, standing("gorse", 24, 22, 4), func(p *picture, _ take) {
		p.crown(3, 4, 18, 14, pineLeaf)
		p.dapple(5, 5, tones(flame), ".4. 432")
		p.finish(2, 14, 22, 7)
	})
	s.upright(tiles.Shrub, 2, standing("shrub", 26, 22, 4), func(p *picture, t take) {
		w := p.roll(17, 22)
		p.crown(13-w/2, 4, w, 14, [...]ramp{oakLeaf, limeLeaf}[t.variant%2])
		p.finish(3, 14, 22, 7)
	})
	s.flat(tiles.LongGrass, 4, square("long-grass", 4).animated(4, 2), func(p *picture, t take) {
		p.oval(2, 11, 12, 3, faint)
		for i := range 7 {
			x, top := 3+i*3/2, p.roll(2, 5)+arith.Abs(i-3)
			tip := x + (i-3)*2/3 + sway(t.frame+i/4)
			p.line(x, 12, tip, top, grass[0].toward(grass[1], i%2*60))
			p.line((x+tip)/2, (12+top)/2-1, tip, top-1, grass[3+i%2])
		}
	})
	s.flat(tiles.Fern, 4, square("fern", 4), fern)
	s.upright(tiles.Reeds, 4, standing("reeds", 16, 22, 3).animated(4, 2), reeds)
	s.flat(tiles.Lily, 3, square("lily", 4).animated(2, 1), func(p *picture, t take) {
		p.oval(3, 7+t.frame, 9, 6, faint)
		p.stamp(3, 5+t.frame, tones(limeLeaf), "..3333... .33333.3. 3333323.. 233223333 .2333332. ..22222..")
		p.stamp(p.roll(9, 11), p.roll(0, 1)*11+1, tones(limeLeaf), ".333. 33.33 .222.")
		if t.variant < 2 {
			p.stamp(4, 3+t.frame, legend{'y': flame[3]}.with("01234", pinkLeaf), "..4.. 43434 34y43 .222.")
		}
	})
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
	s.flat(tiles.Flowers, 1, square("flowers", 5), func(p *picture, t take) {
		l := tones(oakLeaf)
		l['p'], l['y'] = petals()[t.variant], flame[2+2*(t.variant/4)]
		l['q'] = l['p'].toward(violet[1], 25)
		for _, at := range [...][2]int{{3, 0}, {9, 3}, {2, 7}} {
			p.stamp(at[0]+p.roll(-1, 0), at[1]+p.roll(0, 1), l, "..pp.. .pyyp. .pyyq. 2.qq.2 321123 .2112.")
		}
	})
	s.add(standing("berry-bush", 24, 24, 2).posed(art.Looks), func(p *picture, t take) {
		p.crown(3, 4, 19, 16, oakLeaf)
		if t.pose == 0 {
			p.dapple(5, 6, legend{'w': pinkLeaf[4], 'r': 0xe8405a, 'd': 0xa82848}, "wr. rrd .d.")
		}
		p.finish(2, 16, 22, 7)
	})
	s.add(standing("mushroom-log", 24, 22, 0).posed(art.Looks), func(p *picture, t take) {
		p.slab(4, 10, 17, 8, wood, 2)
		p.rect(8, 14, 7, 1, wood[1])
		p.oval(2, 10, 6, 8, wood[4])
		p.oval(4, 12, 2, 4, wood[2])
		p.stamp(9, 9, tones(limeLeaf), ".334433... 3333333322 .22.232.2.")
		for i := range 2 * (1 - t.pose) {
			p.stamp(7+i*7, 4+i*2, legend{'w': white, 's': plaster[2]}.with("01234", red), ".3w32. 3222w2 122221 ..ss.. ..ss..")
		}
		p.finish(1, 14, 23, 7)
	})
}

// dapple spreads flowers or fruit over a bush.
func (p *picture) dapple(x, y int, l legend, pattern string) {
	for _, at := range [...][2]int{{3, 0}, {8, 0}, {0, 4}, {6, 4}, {11, 4}, {3, 8}, {9, 8}} {
		p.stamp(x+at[0]+p.roll(0, 1), y+at[1]+p.roll(0, 1), l, pattern)
	}
}

func boulder(p *picture, t take) {
	rock := func(x, y, w, h int) {
		ridge := x + w*p.roll(50, 65)/100
		eachInOval(x, y, w, h+3, func(px, py int) {
			tone := 2
			switch brow := y + h/2 - arith.Abs(px-ridge)/3; {
			case py >= y+h:
				return
			case py == brow-1 && px <= ridge:
				tone = 4
			case py < brow:
				tone = 3
			case px > ridge+(py-brow)/3 || py == y+h-1:
				tone = 1
			}
			p.dot(px, py, stone[tone])
		})
	}
	w, h := p.roll(15, 19), p.roll(12, 16)
	rock(13-w/2, 20-h, w, h)
	if t.variant%2 == 0 {
		rock(2+t.variant*3, 16, 8, 6)
	}
	if t.variant%3 == 1 {
		p.stamp(9, 21-h, tones(limeLeaf), ".3333. 333223 32..2.")
	}
	p.finish(3, 16, 23, 8)
}

// crag draws a cluster of split pillars, the tallest at the back.
func crag(p *picture, t take) {
	for _, pillar := range [...][4]int{{10, 13, 34, p.roll(24, 30)}, {3, 10, 36, p.roll(12, 19)}, {18, 10, 37, p.roll(9, 15)}} {
		left, w, foot, h := pillar[0], pillar[1], pillar[2], pillar[3]
		ridge := left + w/2 + p.roll(-1, 1)
		p.darken(left-1, foot-h+2, w+2, h, 25)
		for x := left; x < left+w; x++ {
			top := foot - h + (arith.Abs(x-ridge)+1)*arith.Abs(x-ridge)/8
			for y := top; y < foot-arith.Abs(x-ridge)/4; y++ {
				tone := 3 - min(max(x-ridge+(y-top)/9+1, 0), 2)
				if y < top+3 {
					tone++
				} else if (y+x/4+left)%7 == 0 && speckle(x/3, y, t.variant) < 70 {
					tone--
				}
				p.dot(x, y, stone[tone])
			}
		}
	}
	p.stamp(5+t.variant*4, 33, tones(limeLeaf), "3..3.. 233232 .2221.")
	p.finish(3, 30, 29, 10)
}

func fern(p *picture, t take) {
	leaf := [...]ramp{oakLeaf, limeLeaf}[t.variant%2]
	p.oval(3, 10, 11, 4, faint)
	p.stamp(1, 3, tones(leaf), `
		......4......
		..4..343..4..
		.343..3..343.
		..232343232..
		43.2.232.2.34
		.33212321233.
		2.2211211222.
		...1.111.1...
		......1......`)
	if t.variant > 1 {
		p.mirror()
	}
}

func sway(frame int) int { return [4]int{0, 1, 1, 0}[frame%4] }

func reeds(p *picture, t take) {
	p.oval(3, 14, 11, 4, faint)
	for i := range 6 {
		x, top := 4+i*3/2, p.roll(3, 10)
		tip := x + (i-3)*2/3 + sway(t.frame+i/3)
		p.line(x, 15+i%2, tip, top, limeLeaf[1+i%3])
		if i%2 == 1 {
			p.rect(tip, top-1, 2, 4, wood[1])
			p.rect(tip, top-1, 1, 3, wood[2])
		}
	}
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
