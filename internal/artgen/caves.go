package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
)

func addCaves(s *sheet) {
	d := standing("cave", 128, 80, 2).lighting(14, 6, 3.5, lamplight).shining(flame[:]...)
	d.footY -= 4
	s.upright(tiles.Cave, 0, d, caveMouth)
	s.last().Map = new(stone[0].described())
	s.add(standing("opening", 16, 22, 0), func(p *picture, _ take) {
		p.rect(1, 3, 14, 19, voidColour)
		for step := range 3 {
			p.rect(3-step, 14+step*3, 10+step*2, 2, caveWall[step+1])
		}
	})
	s.upright(tiles.Stalagmite, 1, standing("stalagmite", 22, 32, 4), func(p *picture, _ take) {
		rock := ramp{caveWall[1], caveWall[3], caveFloor[2], caveFloor[4], stone[4]}
		for _, spike := range [...][4]int{{11, 26, 5, p.roll(16, 23)}, {5, 28, 3, p.roll(7, 12)}, {16, 28, 3, p.roll(6, 10)}} {
			for up := range spike[3] {
				half := 1 + (spike[2]*(spike[3]-up)-1)/spike[3]
				for i := -half; i < half; i++ {
					p.dot(spike[0]+i, spike[1]-up, rock.tone(3-(i+half)*3/(2*half)-up%5/4))
				}
			}
		}
		p.finish(1, 24, 21, 7)
	})
	s.upright(tiles.Crystals, 1, standing("crystals", 20, 26, 4).lighting(0, 0, 3, crystalLight).shining(amethyst[1:]...), func(p *picture, _ take) {
		p.shards(10, 21, amethyst)
		p.finish(2, 18, 17, 6)
	})
	s.flat(tiles.Glowcaps, 3, square("glowcaps", 3).lighting(0, 0, 1.5, sporeLight).shining(spore[1:]...), func(p *picture, _ take) { p.caps(spore) })
	s.add(standing("crystal-vein", 26, 28, 2).posed(art.Looks).lighting(0, 0, 2.5, sporeLight).shining(spore[1:]...), func(p *picture, t take) {
		p.ball(3, 11, 20, 13, stone, 1)
		if t.pose == 0 {
			p.shards(13, 18, spore)
		} else {
			p.stamp(8, 14, twoTones(stone, spore), "...0b0.... 0b0.0..0b0 .0......0.")
		}
		p.ball(2, 18, 9, 7, stone, 2)
		p.ball(14, 19, 10, 6, stone, 2)
		p.finish(1, 20, 25, 8)
	})
}

// shards draws a cluster of crystals that grow from a point.
func (p *picture) shards(x, foot int, r ramp) {
	for _, shard := range [...][3]int{{-2, 0, p.roll(13, 16)}, {-5, -3, p.roll(7, 10)}, {2, 3, p.roll(8, 11)}} {
		for up := range shard[2] {
			row := [...]string{".4..", "443.", "4432", "4321"}[min(shard[2]-1-up, 3)]
			p.stamp(x+shard[0]+shard[1]*up/12, foot-up, tones(r), row)
		}
	}
}

// caveMouth is a knoll of split rock, shored up round its opening.
func caveMouth(p *picture, t take) {
	const centre, foot = 64, 76
	// Each row of stones is its foot, how far it reaches each way, and their height.
	for _, row := range [...][3]int{{42, 24, 34}, {56, 42, 34}, {68, 53, 30}, {foot, 57, 20}} {
		for x := centre - row[1]; x < centre+row[1]-8; {
			w := min(p.roll(15, 22), centre+row[1]-x)
			out := max(x+w/2-centre, centre-x-w/2)
			p.monolith(x, w, row[0]+p.roll(-2, 0), row[2]+p.roll(-3, 3)-out*10/row[1], t.variant)
			if p.roll(0, 2) == 0 && out < row[1]-12 {
				p.stamp(x+w/2-4, row[0]-row[2]+out*10/row[1]+3, tones(limeLeaf), "..3443... .33333332 3323322.2 2..22.... ...2.....")
			}
			x += w - 3
		}
	}
	eachInOval(centre-15, foot-34, 30, 68, func(x, y int) {
		if y < foot {
			p.dot(x, y, caveWall[0])
		}
	})
	p.slab(centre-11, foot-22, 4, 23, wood, 2)
	p.slab(centre+7, foot-22, 4, 23, wood, 2)
	p.slab(centre-14, foot-24, 31, 5, wood, 3)
	p.stamp(centre+12, foot-19, twoTones(iron, flame), "..2.. .332. 3ddc1 3eed1 3dec1 .221.")
	p.finish(4, foot-16, 124, 20)
}
