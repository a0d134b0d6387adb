package main

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

func addTrees(s *sheet) {
	tree := func(name string, w, h, variants int) sprite {
		return standing(name, w, h, variants).sounding("birds", "")
	}
	s.upright(tiles.Oak, 3, tree("oak", 48, 56, 9), broadleaf(oakLeaf, oakLeaf, limeLeaf))
	s.upright(tiles.Maple, 3, tree("maple", 48, 56, 10), broadleaf(amberLeaf, redLeaf, amberLeaf, redLeaf, goldLeaf))
	s.upright(tiles.Blossom, 2, tree("blossom", 40, 48, 4), func(p *picture, t take) {
		p.fruitTree([...]ramp{pinkLeaf, pinkLeaf, pinkLeaf, {pinkLeaf[1], pinkLeaf[2], pinkLeaf[3], pinkLeaf[4], white}}[t.variant])
		p.finish(8, 38, 28, 10)
	})
	s.add(tree("apple-tree", 40, 48, 2).posed(art.Looks), func(p *picture, t take) {
		p.fruitTree(limeLeaf)
		for _, at := range [...][2]int{{15, 11}, {23, 13}, {9, 18}, {18, 19}, {27, 21}, {12, 25}, {21, 26}} {
			if t.pose == 0 {
				p.stamp(at[0]+p.roll(0, 1), at[1], tones(apple), ".32. 3422 2221 .11.")
			}
		}
		p.finish(8, 38, 28, 10)
	})
	s.upright(tiles.Birch, 3, tree("birch", 32, 56, 5), birch(limeLeaf))
	s.upright(tiles.GoldenBirch, 3, tree("golden-birch", 32, 56, 4), birch(goldLeaf))
	s.upright(tiles.Pine, 3, tree("pine", 36, 60, 6), pine(false))
	s.upright(tiles.SnowPine, 3, standing("snow-pine", 36, 60, 6), pine(true))
	s.upright(tiles.Willow, 3, standing("willow", 52, 56, 4), willow)
	s.upright(tiles.DeadTree, 3, standing("dead-tree", 36, 48, 5), func(p *picture, _ take) {
		bark := ramp{wood[0], mud[1], scree[0], scree[1], scree[2]}
		p.bough(18, 30, p.roll(-2, 2), 3, bark)
		p.trunk(18, 29, 44, 2, bark)
		p.finish(9, 40, 22, 7)
	})
	s.upright(tiles.Palm, 3, standing("palm", 48, 60, 4), palm)
	s.upright(tiles.Cactus, 3, standing("cactus", 24, 34, 4), cactus)
}

func broadleaf(leaves ...ramp) func(*picture, take) {
	return func(p *picture, t take) {
		w, h := p.roll(32, 41), p.roll(28, 35)
		p.trunk(24, 34, 52, 3, wood)
		p.crown(24-w/2, 41-h, w, h, leaves[t.variant%len(leaves)])
		p.finish(9, 44, 34, 12)
	}
}

func (p *picture) fruitTree(leaf ramp) {
	w, h := p.roll(29, 34), p.roll(24, 27)
	p.trunk(20, 26, 44, 2, wood)
	p.crown(20-w/2, 33-h, w, h, leaf)
}

func birch(leaf ramp) func(*picture, take) {
	return func(p *picture, _ take) {
		w, h := p.roll(21, 26), p.roll(28, 35)
		p.rect(14, 30, 3, 22, plaster[4])
		p.rect(17, 30, 1, 22, stone[3])
		for y := 39; y < 51; y += p.roll(3, 4) {
			p.rect(14+p.roll(0, 2), y, 2, 1, iron[2])
		}
		p.darken(14, 30, 4, 10, 30)
		p.crown(16-w/2, 38-h, w, h, leaf)
		p.finish(7, 47, 22, 8)
	}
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

func pine(snowy bool) func(*picture, take) {
	return func(p *picture, t take) {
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
					if snowy && y < hem-1-speckle(x/3, tier, t.variant)%3 {
						p.dot(x, y, snow[min(tone, 3)])
					}
				}
			}
		}
		p.finish(5, 50, 29, 10)
	}
}

func willow(p *picture, t take) {
	w := p.roll(38, 44)
	left := 26 - w/2
	p.trunk(26, 28, 52, 3, wood)
	p.crown(left, p.roll(4, 7), w, 26, willowLeaf)
	// Withies hang in two rows, and part in front of the trunk.
	for row := range 2 {
		for x := left + 1 + row*2; x < left+w-2; x += 3 {
			out := arith.Abs(x - 25)
			top := 21 - row*5 + speckle(x, row, t.variant)%4 + row*out/6
			bottom := 33 - row*6 + min(out, 11) + speckle(x, row+2, t.variant)%5 - max(0, out-15)
			tone := 2 + row - max(0, x-24)/9
			for y := top; y < bottom; y++ {
				p.dot(x, y, willowLeaf.tone(tone+(y+x)%4/3))
				p.dot(x+1, y-1, willowLeaf.tone(max(tone-1, 1)))
			}
		}
	}
	p.finish(6, 44, 42, 12)
}

// bough draws a bare branch that forks as often as it is thick.
func (p *picture) bough(x, y, lean, thick int, bark ramp) {
	toX, toY := x+lean, y-p.roll(5, 8)-thick/2
	for i := range thick {
		p.line(x+i-thick/2, y, toX+i-thick/2, toY, bark[3-i])
	}
	if thick > 1 {
		p.bough(toX, toY+p.roll(0, 3), lean/2-p.roll(3, 6), thick-1, bark)
		p.bough(toX, toY, lean/2+p.roll(2, 6), thick-1, bark)
	}
}

func palm(p *picture, t take) {
	lean, top := [...]int{5, -4, 2, -6}[t.variant], p.roll(15, 21)
	for y := 55; y >= top; y-- {
		up := 55 - y
		x, band := 22+lean*up*up/((55-top)*(55-top)), min(y%4, 1)
		p.rect(x, y, 4+max(0, 4-up)/2, 1, wood[1+band])
		p.rect(x, y, 2, 1, wood[2+band])
	}
	hubX := 24 + lean
	// Each frond is a reach, and how far it rises before it droops.
	for i, frond := range [...][2]int{{-7, 20}, {8, 21}, {-14, 16}, {15, 15}, {-16, 8}, {16, 7}, {-8, 1}, {7, 0}} {
		const steps = 24
		for step := range steps {
			x, y := hubX+frond[0]*step/steps, top-frond[1]*step/steps+11*step*step/(steps*steps)
			depth := 1 + min(step, steps-step)/3 - x%2
			p.rect(x, y, 2, depth+1, limeLeaf[2-i%2].toward(oakLeaf[2], 40))
			p.rect(x, y-1, 2, 1, limeLeaf[4-i%2])
		}
	}
	p.stamp(hubX-3, top+1, tones(wood), "21.21 10.10 ..21. ..10.")
	p.finish(12+lean, 51, 30, 9)
}

func cactus(p *picture, t take) {
	limb := func(x, top, w, bottom int) {
		for i := range w {
			p.rect(x+i, top+1-min(i, w-1-i, 1), 1, bottom-top-1+min(i, w-1-i, 1), willowLeaf[[...]int{3, 4, 2, 3, 2, 1}[i*6/w+(6-w)/2*min(i, 1)]])
		}
	}
	top := 4 + t.variant*3
	for _, arm := range [...][3]int{{3, 6, p.roll(3, 6)}, {17, 14, p.roll(5, 8)}} {
		p.slab(arm[1]-2, top+arm[2]+6, 6, 3, willowLeaf, 2)
		limb(arm[0], top+arm[2], 4, top+arm[2]+8)
	}
	limb(9, top, 6, 30)
	if t.variant%2 == 1 {
		p.stamp(10, top-2, tones(pinkLeaf), "3.3. 2432 .21.")
	}
	p.finish(6, 26, 17, 6)
}
