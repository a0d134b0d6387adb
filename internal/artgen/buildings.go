package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// building is the shape of a house, in pixels.
type building struct {
	id                grid.Tile
	name              string
	width, wall, roof int
	// windows are the distances of each pair from the door.
	windows []int
}

// fabric is what a house is made of.
type fabric struct {
	roof, shutters ramp
	walls          func(p *picture, x, y, w, h int)
}

// margin is the room beside a house for its eaves and its shadow.
const margin = 10

func addBuildings(s *sheet) {
	fabrics := []fabric{
		{red, teal, (*picture).timberFrame},
		{straw, blue, (*picture).timberFrame},
		{blue, red, (*picture).masonry},
		{teal, red, (*picture).timberFrame},
		{straw, teal, (*picture).masonry},
		{red, blue, (*picture).clapboard},
	}
	for _, b := range []building{
		{tiles.Hut, "hut", 48, 26, 28, []int{16}},
		{tiles.Cottage, "cottage", 80, 28, 36, []int{24}},
		{tiles.Townhouse, "townhouse", 80, 48, 30, []int{24}},
		{tiles.Inn, "inn", 112, 30, 38, []int{23, 43}},
	} {
		d := standing(b.name, b.width+2*margin, b.wall+b.roof+12, len(fabrics))
		d.footY -= 4
		s.upright(b.id, 0, d, func(p *picture, t take) { b.draw(p, fabrics[t.variant], t.variant) })
	}
	s.add(standing("door", 16, 22, 3), func(p *picture, t take) {
		r := [...]ramp{wood, teal, red}[t.variant]
		p.rect(2, 4, 12, 18, r[2])
		p.rect(4, 3, 8, 1, r[2])
		for x := 4; x < 13; x += 3 {
			p.rect(x, 4, 1, 18, r[1])
		}
		p.rect(2, 8, 5, 1, iron[1])
		p.rect(2, 18, 5, 1, iron[1])
		p.stamp(11, 13, tones(straw), "43 21")
		p.darken(2, 3, 12, 2, 30)
	})
}

func (b building) draw(p *picture, f fabric, variant int) {
	centre, foot := p.w/2, p.h-4
	eaves := foot - b.wall
	f.walls(p, margin, eaves, b.width, b.wall)
	for x := margin; x < margin+b.width; x += 8 {
		p.slab(x, foot-4, 8, 4, stone, 2)
	}
	for _, out := range b.windows {
		for _, x := range [...]int{centre - out, centre + out} {
			p.window(x, foot-20, f.shutters, b.width > 48, variant)
			if b.wall > 40 {
				p.window(x, eaves+7, f.shutters, true, variant+1)
			}
		}
	}
	if b.wall > 40 {
		p.slab(margin-1, foot-26, b.width+2, 3, wood, 2)
		p.window(centre, eaves+7, f.shutters, false, 0)
	}
	p.doorway(centre, foot)
	p.darken(margin, eaves, b.width, 4, 30)
	p.pitch(margin-4, eaves-b.roof, b.width+8, b.roof+1, f.roof)
	p.chimney(centre+(variant%2*2-1)*(b.width/2-15)-4, eaves-b.roof-5)
	switch {
	case b.id == tiles.Inn:
		p.gable(centre, eaves+3, 22, f)
		p.stamp(centre+9, foot-23, legend{'w': white}.with("01234", straw).with("abcde", wood), "aaaaaaa .a...a. bbbbbbb bwwwwbb b3332.b b33323b b3332bb bbbbbbb")
	case b.id == tiles.Cottage && variant%3 != 1:
		p.gable(centre, eaves+3, 17, f)
	case b.id != tiles.Hut:
		p.gable(centre, eaves-6, 11, f)
	}
	p.outline()
	eachIn(margin+2, eaves-b.roof/2, b.width+7, b.wall+b.roof/2+3, func(x, y int) {
		if x-margin-b.width < y-eaves+b.roof/2 && x-margin-b.width-3 < foot+3-y {
			p.behind(x, y, shadow)
		}
	})
}

func (p *picture) doorway(centre, foot int) {
	p.rect(centre-8, foot-20, 16, 20, wood[1])
	p.rect(centre-6, foot-21, 12, 1, wood[1])
	p.rect(centre-7, foot-19, 14, 19, wood[0])
	p.slab(centre-8, foot, 16, 3, stone, 3)
}

func (p *picture) timberFrame(x, y, w, h int) {
	eachIn(x, y, w, h, func(x, y int) { p.dot(x, y, plaster[2+speckle(x/3, y/2, 1)/78]) })
	for _, post := range [...]int{x, x + w - 3} {
		p.slab(post, y, 3, h, wood, 2)
	}
	p.rect(x, y+2, w, 2, wood[1])
	p.rect(x+3, y+h-9, w-6, 1, wood[2])
	for post := x + 7; post < x+w-4; post += 8 {
		p.rect(post, y+h-9, 2, 6, wood[2])
	}
	if w > 48 {
		p.rect(x+w/2-13, y, 2, h, wood[2])
		p.rect(x+w/2+11, y, 2, h, wood[2])
	}
}

func (p *picture) masonry(x, y, w, h int) {
	eachIn(x, y, w, h, func(px, py int) {
		row := (py - y) / 4
		along := px + row*4 + speckle(row, 0, 2)%3
		c := [...]colour{paving[2], paving[3], paving[4], stone[3]}[speckle(along/7, row, 3)%4]
		if (py-y)%4 == 3 || along%7 == 0 {
			c = paving[1]
		}
		p.dot(px, py, c)
	})
}

func (p *picture) clapboard(x, y, w, h int) {
	eachIn(x, y, w, h, func(px, py int) {
		tone := [4]int{4, 3, 3, 2}[(py-y)%4]
		if speckle(px, (py-y)/4, 4) < 4 {
			tone = 2
		}
		p.dot(px, py, wood[tone])
	})
	p.slab(x, y, 3, h, wood, 2)
	p.slab(x+w-3, y, 3, h, wood, 2)
}

func (p *picture) window(centre, top int, shutters ramp, dressed bool, bloom int) {
	p.stamp(centre-4, top, legend{'f': wood[0], 'w': plaster[4]}.with("01234", blue), `
		fffffffff f111w111f f243w232f f432w322f fwwwwwwwf f232w243f f322w432f fffffffff`)
	if !dressed {
		p.rect(centre-5, top+8, 11, 1, wood[3])
		return
	}
	p.slab(centre-7, top, 3, 8, shutters, 2)
	p.slab(centre+5, top, 3, 8, shutters, 2)
	p.slab(centre-5, top+9, 11, 3, wood, 2)
	p.stamp(centre-5, top+7, legend{'p': petals()[[]int{4, 2, 1}[bloom%3]]}.with("01234", oakLeaf), ".p3.p.3p.p. 3p2p33p23p3 2..2...2..2")
}

// pitch draws a hipped roof, of thatch if it is straw and otherwise of tiles.
func (p *picture) pitch(x, y, w, h int, r ramp) {
	for j := range h {
		up := h - 1 - j
		inset := up * 7 / h
		for i := inset; i < w-inset; i++ {
			tone := roofTile(i, up)
			if r == straw {
				tone = thatch(i, up)
			}
			c := r.tone(tone)
			switch hip := up * 15 / h; {
			case j < 3:
				c = r[[3]int{4, 3, 1}[j]]
			case up == 0:
				c = r[0]
			case i == hip || i == hip+1:
				c = r[4-i+hip]
			case i < hip:
				c = c.toward(r[4], 30)
			case i == w-1-hip:
				c = r[3]
			case i > w-1-hip:
				c = c.toward(r[0], 45)
			default:
				c = c.toward(r[4], up*22/h)
			}
			p.dot(x+i, y+j, c)
		}
	}
}

func roofTile(along, up int) int {
	row, rise := up/5, up%5
	along += row * 3
	switch side := along % 6; {
	case rise == 0 || side == 0 && rise < 4 || rise == 1 && side == 5:
		return 1
	case speckle(along/6, row, 5) < 22 || rise == 1 && side < 3:
		return 3
	}
	return 2
}

func thatch(along, up int) int {
	up += speckle(along/2, 0, 6) % 2
	switch streak := speckle(along, up/9*2+up%9/5, 7); {
	case up%9 == 0 || up%9 == 8 && streak < 50:
		return 1
	case up%9 < 4 && streak < 65 || streak < 18:
		return 3
	}
	return 2
}

func (p *picture) chimney(x, y int) {
	p.darken(x+2, y+6, 9, 10, 25)
	p.masonry(x, y+3, 8, 11)
	p.darken(x+6, y+3, 2, 11, 30)
	p.slab(x-1, y, 10, 4, stone, 3)
	p.rect(x+1, y+1, 6, 1, ink)
}

// gable draws a pointed front that stands out from the roof.
func (p *picture) gable(centre, base, half int, f fabric) {
	for i := -half; i < half; i++ {
		out := arith.Abs(2*i+1) / 2
		verge := base - (half-out)*4/5 - 4
		for y := verge - 9 + out*5/half; y < verge; y++ {
			tone := 3
			if i >= 0 {
				tone = 1
			}
			c := f.roof[tone]
			if out%4 == 3 {
				c = c.toward(f.roof[tone-1], 60)
			}
			p.dot(centre+i, y, c)
		}
		p.darken(centre+i, verge-10+out*5/half, 1, 1, 35)
		if out < half-2 {
			p.rect(centre+i, verge, 1, base-verge, plaster[2])
			p.darken(centre+i, verge+3, 1, 2, 25)
			p.rect(centre+i, base-1, 1, 2, wood[1])
		}
		p.dot(centre+i, verge, f.roof[4])
		p.rect(centre+i, verge+1, 1, 2, wood[1])
	}
	p.stamp(centre-3, base-half/4-5, legend{'f': wood[0]}.with("01234", blue), ".ffff. f4322f f3222f f2223f .ffff.")
}
