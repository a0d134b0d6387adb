package main

import (
	"github.com/farfield-engine/farfield/internal/arith"
)

// pitch draws a hipped roof, which is of tiles unless it is straw or snow.
func (p *picture) pitch(x, y, w, h int, r ramp) {
	for j := range h {
		up := h - 1 - j
		inset := up * 7 / h
		for i := inset; i < w-inset; i++ {
			tone := roofTile(i, up)
			switch r {
			case straw:
				tone = thatch(i, up)
			case snow:
				tone = 2 - speckle((i+up*3)/7, up, 8)/93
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
	for i := 1; r == snow && i < w-1; i += 2 + speckle(i, 0, 9)%4 {
		p.rect(x+i, y+h-1, 1, 2+speckle(i, 1, 9)%3, ice[3])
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
	p.stamp(centre-3, base-half/4-5, legend{'f': wood[0]}.with("01234", glass), ".ffff. f4322f f3222f f2223f .ffff.")
}
