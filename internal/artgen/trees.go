package main

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

func addTrees(s *sheet) {
	s.upright(tiles.Oak, 3, standing("oak", 48, 56, 12), func(p *picture, t take) {
		leaf := oakLeaf
		switch t.variant {
		case 8, 9, 10:
			leaf = limeLeaf
		case 11:
			leaf = amberLeaf
		}
		w, h := p.roll(32, 41), p.roll(28, 35)
		p.trunk(24, 34, 52, 3, wood)
		p.crown(24-w/2, 41-h, w, h, leaf)
		p.finish(9, 44, 34, 12)
	})
	s.upright(tiles.Blossom, 2, standing("blossom", 40, 48, 4), func(p *picture, t take) {
		w, h := p.roll(29, 34), p.roll(24, 27)
		p.trunk(20, 26, 44, 2, wood)
		if t.variant == 3 {
			p.crown(20-w/2, 33-h, w, h, limeLeaf)
			for i := range 7 {
				p.stamp(8+i*7%22+p.roll(0, 2), 12+i*5%16, tones(red), "43 21")
			}
		} else {
			p.crown(20-w/2, 33-h, w, h, pinkLeaf)
		}
		p.finish(8, 38, 28, 10)
	})
	s.upright(tiles.Birch, 3, standing("birch", 32, 56, 6), func(p *picture, t take) {
		leaf := limeLeaf
		if t.variant == 5 {
			leaf = straw
		}
		w, h := p.roll(21, 26), p.roll(28, 35)
		p.rect(14, 30, 3, 22, plaster[4])
		p.rect(17, 30, 1, 22, stone[3])
		for y := 39; y < 51; y += p.roll(3, 4) {
			p.rect(14+p.roll(0, 2), y, 2, 1, iron[2])
		}
		p.darken(14, 30, 4, 10, 30)
		p.crown(16-w/2, 38-h, w, h, leaf)
		p.finish(7, 47, 22, 8)
	})
	s.upright(tiles.Pine, 3, standing("pine", 36, 60, 6), pine)
}

func (p *picture) trunk(centre, top, bottom, half int, r ramp) {
	for y := top; y < bottom; y++ {
		flare := half + max(0, y-bottom+4)*2/3
		for x := centre - flare; x < centre+flare; x++ {
			tone := 2
			switch {
			case y < bottom-9 || x >= centre+flare-2 || speckle(x, y/3, top) < 14:
				tone = 1
			case x == centre-flare+1:
				tone = 3
			}
			p.dot(x, y, r[tone])
		}
	}
	p.rect(centre-1, bottom, 3, 1, r[1])
}

// crown fills an oval with overlapping clumps of leaves. Each takes its tone
// from where it sits in the whole, and has a lit and a shaded side of its own.
func (p *picture) crown(x, y, w, h int, leaf ramp) {
	type clump struct{ x, y, size, light int }
	var clumps []clump
	step := min(5, max(3, w/5))
	for row, cy := 0, y+step-1; cy <= y+h-step+1; row, cy = row+1, cy+step-1 {
		for cx := x + row%2*step/2; cx < x+w; cx += step {
			px, py := cx+p.roll(-1, 1), cy+p.roll(-1, 1)
			u, v := 100*(2*(px-x)-w)/(w-step), 100*(2*(py-y)-h)/(h-step)
			// The crown is broader below than above.
			if narrowed := u * (420 - v) / 400; narrowed*narrowed+v*v <= 100*100 {
				clumps = append(clumps, clump{px, py, step + p.roll(2, 4), -u*2/5 - v*3/4 + p.roll(-14, 14)})
			}
		}
	}
	slices.SortStableFunc(clumps, func(a, b clump) int { return cmp.Compare(a.light, b.light) })
	p.oval(x+2, y+3, w-4, h-4, leaf[1])
	for _, c := range clumps {
		tone := min(max((c.light+160)/64, 1), 3)
		left, top := c.x-c.size/2, c.y-c.size/2
		eachInOval(left, top+1, c.size, c.size-1, func(x, y int) {
			if (x+y/2)%3 != 0 || !p.at(x, y).opaque() {
				p.dot(x, y, leaf[tone-1].toward(leaf[tone], 25))
			}
		})
		p.oval(left, top, c.size-1, c.size-2, leaf[tone])
		if c.light > 45 || tone < 3 && p.roll(0, 2) > 0 {
			p.stamp(left+1, top+1, legend{'x': leaf[tone+1]}, []string{".xx xx.", ".xxx x..x", "xx. ..x"}[p.roll(0, 2)])
		}
	}
}

func pine(p *picture, t take) {
	const centre = 18
	p.trunk(centre, 44, 56, 2, wood)
	tiers := 4 + t.variant%2
	for tier := range tiers {
		bottom, half := 48-tier*8, 15-tier*11/(tiers-1)+p.roll(-1, 0)
		p.darken(0, bottom-2, p.w, 4, 22*min(tier, 1))
		for x := centre - half; x < centre+half; x++ {
			out := arith.Abs(2*(x-centre)+1) / 2
			// Boughs hang in points, and the tier curves away at its sides.
			hem := bottom - out*out*3/(half*half) - [4]int{0, 1, 2, 1}[(x+tier*3+t.variant)%4]
			for y := bottom - 14 + out*11/half; y <= hem; y++ {
				light := (centre-x)*60/half + speckle(x+(x-centre)*(bottom-y)/14, y/3, tier)/2 + (y-bottom)*2 + tier*5
				tone := min(max((light+105)/48, 1), 3)
				if y == hem-1 && light > 25 {
					tone = 4
				}
				p.dot(x, y, pineLeaf[tone])
			}
		}
	}
	p.finish(5, 50, 29, 10)
}
