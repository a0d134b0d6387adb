package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

// sailAngles are the cosine and sine, in thousandths, of each frame of a
// quarter turn. A table draws the same pixels on every CPU.
var sailAngles = [...][2]int{{1000, 0}, {981, 195}, {924, 383}, {831, 556}, {707, 707}, {556, 831}, {383, 924}, {195, 981}}

func addWindmill(s *sheet) {
	d := standing("windmill", 76, 96, 0).animated(len(sailAngles), 6).glazed().lighting(0, 10, 2.5, lamplight)
	d.footY -= 4
	s.upright(tiles.Windmill, 0, d, func(p *picture, t take) {
		const centre, foot, top = 38, 92, 40
		p.turret(centre, top, foot, 14, 25)
		p.doorway(centre, foot)
		p.window(centre, foot-36, red, false, 0)
		p.darken(0, top, p.w, 5, 30)
		eachInOval(centre-17, top-20, 34, 42, func(x, y int) {
			if y <= top+1 {
				p.dot(x, y, red.tone(roofTile(x, top+1-y)-max(0, x-centre)/9))
			}
		})
		sails := newPicture(p.w, p.h)
		sails.sails(centre, top-3, sailAngles[t.frame])
		sails.each(func(x, y int) {
			if sails.at(x, y).opaque() {
				p.darken(x+2, y+3, 1, 1, 25)
			}
		})
		p.outline()
		p.paste(0, 0, sails)
		eachInOval(centre-22, foot-18, 58, 22, func(x, y int) { p.behind(x, y, shadow) })
	})
}

func (p *picture) sails(hubX, hubY int, angle [2]int) {
	p.each(func(x, y int) {
		dx, dy := x-hubX, y-hubY
		along, across := dx*angle[0]+dy*angle[1], dy*angle[0]-dx*angle[1]
		for range 4 {
			switch {
			case along < 0 || along > 34_000:
			case arith.Abs(across) <= 1000:
				p.dot(x, y, wood[2])
			case along > 9000 && across > 0 && across < 9000:
				p.dot(x, y, plaster[4-along/1000%6/5*3])
			}
			along, across = across, -along
		}
	})
	p.ball(hubX-3, hubY-3, 7, 7, wood, 2)
	p.outline()
}

// turret draws a round wall of pale stone, given its half widths at the top and the foot.
func (p *picture) turret(centre, top, foot, narrow, broad int) {
	wall := newPicture(p.w, p.h)
	wall.masonry(0, 0, p.w, p.h)
	for y := top; y < foot; y++ {
		half := narrow + (y-top)*(broad-narrow)/(foot-top)
		for x := centre - half; x < centre+half; x++ {
			p.dot(x, y, wall.at(x, y).toward(white, 35))
		}
		p.darken(centre+half/3, y, half, 1, 14)
		p.darken(centre+half*3/4, y, half, 1, 18)
	}
}

func addTower(s *sheet) {
	d := standing("tower", 68, 100, 3).glazed().lighting(0, 10, 2.5, lamplight)
	d.footY -= 4
	s.upright(tiles.Tower, 0, d, func(p *picture, t take) {
		const centre, foot, eaves = 34, 96, 42
		roof := [...]ramp{blue, red, teal}[t.variant]
		p.turret(centre, eaves-4, foot, 19, 24)
		p.doorway(centre, foot)
		p.darken(0, eaves-4, p.w, 8, 30)
		p.window(centre-8, eaves+7, roof, false, 0)
		p.window(centre+7, eaves+19, roof, false, 0)
		eachIn(centre-25, 8, 50, eaves-7, func(x, y int) {
			out := arith.Abs(2*(x-centre)+1) / 2
			if up := eaves - y - out*out/120; up >= 0 && out <= (y-8)*25/(eaves-13) {
				p.dot(x, y, roof.tone(roofTile(x, up)).toward(roof[0], max(0, x-centre)*45/(y-6)).toward(roof[4], max(0, centre-x)*40/(y-6)))
			}
		})
		p.stamp(centre-1, 1, twoTones(straw, red), "4ddd... 3dccccb 3cbb... 3...... 3...... 43..... 32.....")
		p.outline()
		eachInOval(centre-22, foot-18, 56, 22, func(x, y int) { p.behind(x, y, shadow) })
	})
}
