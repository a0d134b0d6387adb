package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

func addPlants(s *sheet) {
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
	s.upright(tiles.Shrub, 2, standing("shrub", 26, 22, 4), shrub(oakLeaf, limeLeaf))
	s.upright(tiles.RussetShrub, 2, standing("russet-shrub", 26, 22, 4), shrub(redLeaf, amberLeaf))
	s.upright(tiles.Reeds, 4, standing("reeds", 16, 22, 3).animated(4, 2).sounding("", "frogs"), reeds)
	s.flat(tiles.Lily, 3, square("lily", 4).animated(2, 1), func(p *picture, t take) {
		p.oval(3, 7+t.frame, 9, 6, faint)
		p.stamp(3, 5+t.frame, tones(limeLeaf), "..3333... .33333.3. 3333323.. 233223333 .2333332. ..22222..")
		p.stamp(p.roll(9, 11), p.roll(0, 1)*11+1, tones(limeLeaf), ".333. 33.33 .222.")
		if t.variant < 2 {
			p.stamp(4, 3+t.frame, legend{'y': flame[3]}.with("01234", pinkLeaf), "..4.. 43434 34y43 .222.")
		}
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
	s.add(standing("herb-patch", 22, 22, 0).posed(art.Looks), func(p *picture, t take) {
		p.oval(2, 11, 18, 8, soil[2])
		l := twoTones(limeLeaf, violet)
		for _, at := range [...][2]int{{8, 2}, {2, 5}, {13, 5}, {7, 8}} {
			if t.pose == 0 {
				p.stamp(at[0], at[1], l, "...w... ..ede.. ...c... .4.3.4. .34343. 4.232.3 3322232 ..121..")
			} else {
				p.stamp(at[0]+2, at[1]+7, l, "3.3 .2.")
			}
		}
		p.finish(2, 14, 20, 6)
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

func shrub(leaves ...ramp) func(*picture, take) {
	return func(p *picture, t take) {
		w := p.roll(17, 22)
		p.crown(13-w/2, 4, w, 14, leaves[t.variant%len(leaves)])
		p.finish(3, 14, 22, 7)
	}
}
