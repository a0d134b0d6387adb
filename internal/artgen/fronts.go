package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

// These finish the front of a building, given the middle of its eaves.

func dormerFront(p *picture, x, y int, f fabric, _ int) { p.gable(x, y-6, 11, f) }

func cottageFront(p *picture, x, y int, f fabric, variant int) {
	if variant%3 == 1 {
		dormerFront(p, x, y, f, variant)
	} else {
		p.gable(x, y+3, 17, f)
	}
}

func innFront(p *picture, x, y int, f fabric, _ int) {
	p.gable(x, y+3, 22, f)
	p.innSign(x+9, y+7)
}

func (p *picture) innSign(x, y int) {
	p.stamp(x, y, twoTones(straw, wood), "aaaaaaa .a...a. bbbbbbb bwwwwbb b3332.b b33323b b3332bb bbbbbbb")
}

func shopFront(p *picture, x, y int, f fabric, _ int) {
	for _, side := range [...]int{-24, 24} {
		p.gable(x+side*2/3, y-9, 9, f)
		p.darken(x+side-11, y+8, 23, 3, 25)
		p.awning(x+side-12, y+1, 24, 8, f.shutters)
	}
}

// awning draws striped cloth with a scalloped hem.
func (p *picture) awning(left, top, w, h int, cloth ramp) {
	eachIn(0, 0, w, h, func(x, y int) {
		r := cloth
		if x/4%2 == 1 {
			r = plaster
		}
		switch fold := h * 2 / 3; {
		case y < fold:
			p.dot(left+x, top+y, r[3].toward(r[2], (fold-1-y)*10))
		case y == fold:
			p.dot(left+x, top+y, r[4])
		case y < h-1 || x%4%3 != 0:
			p.dot(left+x, top+y, r[2])
		}
	})
}

func postFront(p *picture, x, y int, f fabric, _ int) {
	p.gable(x, y+3, 22, f)
	p.slab(x-9, y-9, 18, 13, red, 2)
	p.stamp(x-7, y-7, twoTones(red, plaster), "bwwwwwwwwwwwb wbbwwwwwwwbbw wwwbbwwwbbwww wwwwwb2bwwwww wwwww221wwwww wwwwwwwwwwwww wwwwwwwwwwwww bbbbbbbbbbbbb")
}

func barnFront(p *picture, x, y int, f fabric, _ int) {
	p.gable(x, y+3, 24, f)
	p.rect(x-6, y-9, 12, 11, wood[0])
	p.stamp(x-5, y-3, tones(straw), "..4..3.4.. .434433432 4333323322 3232232221 .2..1..2..")
	for _, left := range [...]int{x - 30, x + 14} {
		p.rect(left, y+8, 16, 18, plaster[3])
		p.rect(left+1, y+9, 14, 16, red[1])
		p.line(left, y+8, left+15, y+25, plaster[3])
		p.line(left+15, y+8, left, y+25, plaster[3])
	}
}

// addClayHouses draws those of the dunes, whose flat roofs are seen from above.
func addClayHouses(s *sheet) {
	for _, kind := range []struct {
		id   grid.Tile
		name string
		building
	}{
		{tiles.ClayHut, "clay-hut", building{48, 28, 22, []int{16}}},
		{tiles.ClayCottage, "clay-cottage", building{80, 30, 32, []int{24}}},
		{tiles.ClayInn, "clay-inn", building{112, 32, 34, []int{23, 43}}},
	} {
		s.upright(kind.id, 0, kind.sprite(kind.name, 3), func(p *picture, t take) {
			cloth := [...]ramp{teal, red, blue}[t.variant]
			centre, foot := p.w/2, p.h-4
			eaves := foot - kind.wall
			p.adobe(margin, eaves, kind.width, kind.wall)
			p.slab(margin, foot-4, kind.width, 4, clay, 1)
			p.terrace(margin-1, eaves-kind.roof, kind.width+2, kind.roof, cloth, t.variant)
			for _, out := range kind.windows {
				p.window(centre-out, foot-19, cloth, kind.width > 48, t.variant)
				p.window(centre+out, foot-19, cloth, kind.width > 48, t.variant)
			}
			p.doorway(centre, foot)
			p.awning(centre-10, foot-28, 20, 7, cloth)
			if kind.id == tiles.ClayInn {
				p.innSign(centre+9, foot-20)
			}
			kind.finish(p)
		})
		s.last().Map = new(clay[1].described())
	}
}

// terrace draws a flat roof within a parapet, on beams that stick out below it.
func (p *picture) terrace(x, y, w, h int, cloth ramp, variant int) {
	p.slab(x, y, w, h, plaster, 3)
	eachIn(x+3, y+3, w-6, h-7, func(px, py int) {
		p.dot(px, py, clay[2].toward(clay[1], 20+min((px+py/5*4)%8/7+py%5/4, 1)*45))
	})
	p.darken(x+3, y+3, w-6, 3, 30)
	p.darken(x+3, y+6, 2, h-10, 20)
	p.darken(x+1, y+h, w-2, 2, 22)
	for beam := x + 5; beam < x+w-5; beam += 10 {
		p.stamp(beam, y+h+1, tones(wood), "332 321 110")
	}
	side := x + 8 + min(variant, 1)*(w-24)
	p.stamp(side, y+h-15, tones(red), ".4332. ..21.. .4332. 433221 332211 .2211.")
	if w > 60 && variant != 1 {
		left := x + 9 + (1-variant/2)*(w-48)
		p.darken(left+4, y+h-17, 30, 9, 22)
		p.slab(left-1, y+h-16, 32, 6, plaster, 3)
		dome := newPicture(30, 16)
		dome.ball(0, 0, 30, 30, cloth, 2)
		p.paste(left, y+h-31, dome)
		p.stamp(left+14, y+h-35, tones(straw), "4. 43 32 21")
	}
}
