package main

import (
	"strings"

	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// addWorkshops draws the furniture that shows a household's trade.
func addWorkshops(s *sheet) {
	bench := func(name string, variants int) sprite { return standing(name, 32, 34, variants).wide() }
	s.upright(tiles.Counter, 0, bench("counter", 3), func(p *picture, t take) {
		p.clapboard(0, 22, 32, 9)
		p.darken(0, 22, 32, 9, 50)
		p.rect(0, 15, 32, 8, wood[2])
		p.rect(0, 15, 32, 6, wood[4])
		p.stamp(4+t.variant*7, 13, twoTones(straw, stone), []string{"www. 3322 332.2 2212", "...4... ..ddc.. .edccb. bbbbbbb", "wwwww..3. wcccw.332 wwwww.221"}[t.variant])
		p.finish(0, 28, 32, 6)
	})
	s.upright(tiles.Workbench, 0, bench("workbench", 0), func(p *picture, _ take) {
		p.trestle()
		p.stamp(4, 13, twoTones(wood, stone), "..ddc.......eeeeeed11 ..ccb........d.d.dc11 ...1................. ...1....44.4......... ...1...4..4..........")
		p.slab(7, 26, 18, 2, wood, 2)
		p.finish(1, 27, 31, 7)
	})
	s.upright(tiles.Desk, 0, bench("desk", 0).burning(16, -6, 2.5), func(p *picture, _ take) {
		p.trestle()
		p.slab(19, 23, 10, 7, wood, 2)
		p.stamp(4, 8, twoTones(flame, plaster).with("vxyz", blue), `
			......................3. ......................4. .................w....2. ................ww...wwc ................w....wwc
			.wwwwwcwwwww...w.....wwc .wbbbwcwbbbw..yx....bbbb .wwwwwcwwwww..xv........ .wbbwwcwbbww............ .cccccbccccc............`)
		p.finish(1, 27, 31, 7)
	})
	s.upright(tiles.Oven, 0, standing("oven", 32, 44, 0).wide().animated(4, 7).burning(8, 6, 3.5), func(p *picture, t take) {
		bricks := newPicture(p.w, p.h)
		bricks.ashlar(0, 0, p.w, p.h, red, 0)
		p.slab(12, 1, 8, 14, iron, 3)
		eachInOval(1, 11, 30, 40, func(x, y int) {
			if y < 33 {
				p.dot(x, y, bricks.at(x, y).toward(clay[1], 35).toward(red[0], max(0, x-16)*3))
			}
		})
		p.oval(8, 21, 16, 20, ink)
		p.flames(16, 31, 10, 6, t.frame)
		p.slab(1, 35, 30, 6, stone, 2)
		p.slab(0, 32, 32, 4, stone, 3)
		p.finish(0, 38, 32, 6)
	})
	s.upright(tiles.Loom, 0, bench("loom", 3), func(p *picture, t take) {
		cloth := [...]ramp{red, teal, violet}[t.variant]
		for x := 6; x < 26; x += 2 {
			p.rect(x, 5, 1, 12, plaster[3])
			p.rect(x+1, 5, 1, 12, wood[1])
		}
		eachIn(6, 16, 20, 10, func(x, y int) { p.dot(x, y, [...]colour{cloth[2], cloth[3], cloth[2], straw[3]}[(y+x%4/2)%4]) })
		p.slab(2, 2, 3, 29, wood, 2)
		p.slab(27, 2, 3, 29, wood, 2)
		for _, y := range [...]int{3, 13, 25} {
			p.slab(1, y, 30, 3, wood, 3)
		}
		p.finish(1, 27, 31, 7)
	})
	s.upright(tiles.Kegs, 0, bench("kegs", 0), func(p *picture, _ take) {
		p.slab(1, 27, 30, 4, wood, 1)
		for _, at := range [...][2]int{{9, 3}, {1, 15}, {16, 15}} {
			p.oval(at[0], at[1]-2, 15, 14, wood[1])
			p.oval(at[0], at[1], 15, 14, stone[2])
			p.ball(at[0]+1, at[1]+1, 13, 12, wood, 3)
			p.stamp(at[0]+5, at[1]+2, twoTones(wood, straw), "2...2 2...2 2...2 2...2 2.e.2 2dcb2 2.b.2 2...2 2...2")
		}
		p.finish(0, 27, 32, 7)
	})
	s.upright(tiles.Millstone, 0, bench("millstone", 0).animated(4, 4), func(p *picture, t take) {
		p.oval(1, 17, 30, 14, wood[1])
		for drop := range 5 {
			p.oval(3, 15-drop, 26, 13, stone[1+drop/2])
		}
		p.line(16, 17, 16+[...]int{11, 8, 0, -8}[t.frame], 17+[...]int{0, 4, 5, 4}[t.frame], stone[1])
		p.line(16, 17, 16-[...]int{11, 8, 0, -8}[t.frame], 17-[...]int{0, 4, 5, 4}[t.frame], stone[1])
		p.slab(14, 1, 4, 18, wood, 2)
		p.finish(0, 25, 32, 9)
	})
	s.upright(tiles.Anvil, 0, standing("anvil", 18, 22, 0), func(p *picture, _ take) {
		p.stamp(1, 4, twoTones(iron, wood), "..44444444444433 4444333333333321 ..33222222222211 .....3222211.... ......32211..... ....33222211.... ...dddddccccb... ...ccbccbcbba... ...ccbccbcbba... ...bbbbbbbaaa...")
		p.finish(2, 11, 15, 6)
	})
	s.upright(tiles.Cauldron, 0, standing("cauldron", 18, 22, 2).animated(4, 3), func(p *picture, t take) {
		brew := [...]ramp{limeLeaf, violet}[t.variant]
		p.rect(4, 15, 10, 3, iron[1])
		p.ball(2, 6, 14, 11, iron, 2)
		p.oval(2, 4, 14, 6, iron[4])
		p.oval(3, 5, 12, 4, brew[2])
		p.rect(5+t.frame*5%7, 6-t.frame%2, 2, 2, brew[4])
		p.finish(1, 14, 17, 6)
	})
	s.upright(tiles.Clock, 0, standing("clock", 16, 38, 0).animated(4, 3), func(p *picture, t take) {
		p.slab(4, 12, 8, 18, wood, 2)
		p.slab(3, 28, 10, 5, wood, 2)
		p.slab(2, 2, 12, 12, wood, 2)
		p.oval(4, 4, 8, 8, white)
		p.stamp(7, 5, legend{'k': ink}, "k.. k.. kkk")
		p.rect(5, 16, 5, 10, wood[0])
		x := [...]int{6, 7, 8, 7}[t.frame]
		p.line(7, 16, x, 23, straw[2])
		p.rect(x-1, 23, 3, 2, straw[3])
		p.finish(1, 30, 15, 6)
	})
	for _, shelf := range []struct {
		id          grid.Tile
		name, wares string
		ramps       []ramp
	}{
		{tiles.JarShelf, "jar-shelf", ".b. .w. 432 321 221", []ramp{teal, violet, amberLeaf, limeLeaf}},
		{tiles.PotShelf, "pot-shelf", "4332. .21.. 43321 33221 .211.", []ramp{clay, red, blue}},
		{tiles.BreadShelf, "bread-shelf", "..... ..... .343. 34342 22221", []ramp{straw, clay}},
		{tiles.ClothShelf, "cloth-shelf", "..... 44332 22211 ddccb bbbba", []ramp{red, teal, violet, blue}},
		{tiles.Pigeonholes, "pigeonholes", "...b ww.b w3wb 3wwb wwwb", []ramp{plaster, red}},
	} {
		s.upright(shelf.id, 0, standing(shelf.name, 16, 36, 3), func(p *picture, _ take) {
			p.slab(1, 2, 14, 28, wood, 2)
			step := strings.Index(shelf.wares, " ") + 1
			if shelf.id == tiles.Pigeonholes {
				step--
			}
			for y := 6; y < 24; y += 8 {
				p.rect(2, y, 12, 6, wood[0])
				for x := 2; x+step <= 14; x += step {
					p.stamp(x, y+1, twoTones(shelf.ramps[p.roll(0, len(shelf.ramps)-1)], clay), shelf.wares)
				}
			}
			p.finish(0, 27, 16, 6)
		})
	}
}

// trestle draws a bare table, two tiles wide.
func (p *picture) trestle() {
	p.slab(3, 22, 3, 9, wood, 1)
	p.slab(26, 22, 3, 9, wood, 1)
	p.slab(1, 12, 30, 11, wood, 3)
	p.rect(1, 22, 30, 2, wood[1])
}
