package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

func addRocks(s *sheet) {
	s.upright(tiles.Boulder, 1, standing("boulder", 26, 24, 6), boulder(stone, &limeLeaf))
	s.upright(tiles.SnowBoulder, 1, standing("snow-boulder", 26, 24, 4), boulder(stone, &snow))
	s.upright(tiles.Sandstone, 1, standing("sandstone", 26, 24, 4), boulder(ramp{red[0], clay[0], clay[1], clay[2], clay[4]}, nil))
	s.upright(tiles.Crag, 1, standing("crag", 32, 40, 4), crag)
	s.upright(tiles.Menhir, 1, standing("menhir", 22, 38, 4), func(p *picture, t take) {
		p.monolith(5, 12, 34, p.roll(22, 30), t.variant)
		p.stamp(8, 17, tones(stone), []string{"111. 1..1 1.11 1... .111", ".1.. 111. .1.1 .1..", "1.1 .1. 1.1 .1.", ""}[t.variant])
		p.finish(3, 29, 19, 8)
	})
	s.flat(tiles.Rubble, 3, square("rubble", 4), func(p *picture, _ take) {
		for _, at := range [...][2]int{{2, 2}, {8, 5}, {3, 9}} {
			p.stamp(at[0]+p.roll(0, 2), at[1]+p.roll(0, 1), legend{'s': shadow}.with("01234", stone), []string{".443. 43321 .2110 ..sss", "43. 21s .ss", "4433. 3221s .ssss"}[p.roll(0, 2)])
		}
	})
	s.flat(tiles.SteppingStone, 1, square("stepping-stone", 4).animated(2, 2), func(p *picture, t take) {
		p.oval(0, 3+t.frame, 16, 11, water[3+t.frame])
		w := p.roll(11, 13)
		p.oval(8-w/2, 4, w, 9, stone[1])
		p.ball(8-w/2, 2, w, 9, stone, 3)
	})
	s.last().Step = "step-stone"
}

// boulder draws one of a stone, which something may grow or lie on.
func boulder(r ramp, coat *ramp) func(*picture, take) {
	return func(p *picture, t take) {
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
				p.dot(px, py, r[tone])
				if coat == &snow && tone > 2 {
					p.dot(px, py, snow[tone-1])
				}
			})
		}
		w, h := p.roll(15, 19), p.roll(12, 16)
		rock(13-w/2, 20-h, w, h)
		if t.variant%2 == 0 {
			rock(2+t.variant*3, 16, 8, 6)
		}
		if coat != nil && t.variant%3 == 1 {
			p.stamp(9, 21-h, tones(*coat), ".3333. 333223 32..2.")
		}
		p.finish(3, 16, 23, 8)
	}
}

// crag draws a cluster of split pillars, the tallest at the back.
func crag(p *picture, t take) {
	for _, pillar := range [...][4]int{{10, 13, 34, p.roll(24, 30)}, {3, 10, 36, p.roll(12, 19)}, {18, 10, 37, p.roll(9, 15)}} {
		p.monolith(pillar[0], pillar[1], pillar[2], pillar[3], t.variant)
	}
	p.stamp(5+t.variant*4, 33, tones(limeLeaf), "3..3.. 233232 .2221.")
	p.finish(3, 30, 29, 10)
}

// monolith draws an upright stone, and its shade on what is behind it.
func (p *picture) monolith(left, w, foot, h, salt int) {
	ridge := left + w/2 + p.roll(-1, 1)
	p.darken(left-1, foot-h+2, w+2, h, 25)
	for x := left; x < left+w; x++ {
		top := foot - h + (arith.Abs(x-ridge)+1)*arith.Abs(x-ridge)*3/(2*w)
		for y := top; y < foot-arith.Abs(x-ridge)/4; y++ {
			tone := 3 - min(max(x-ridge+(y-top)/9+1, 0), 2)
			if y < top+3 {
				tone++
			} else if (y+x/4+left)%7 == 0 && speckle(x/3, y, salt) < 70 {
				tone--
			}
			p.dot(x, y, stone[tone])
		}
	}
}
