package main

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/internal/arith"
)

// picture is a small canvas that ignores what falls outside it.
type picture struct {
	w, h   int
	pixels []colour
	random *rand.PCG
}

func newPicture(w, h int) *picture {
	return &picture{w, h, slices.Repeat([]colour{none}, w*h), rand.NewPCG(0, 0)}
}

func (p *picture) seed(name string, variant int) {
	h := fnv.New64a()
	h.Write([]byte(name))
	p.random.Seed(h.Sum64(), uint64(variant)*0x9e3779b97f4a7c15)
}

// roll returns a random number that includes both ends.
func (p *picture) roll(lo, hi int) int { return lo + int(p.random.Uint64()>>33)%(hi-lo+1) }

// speckle returns a number from 0 to 99 that depends only on its arguments.
func speckle(x, y, salt int) int {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(salt)*0xc2b2ae3d + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return int((h ^ h>>16) % 100)
}

func (p *picture) inside(x, y int) bool { return x >= 0 && y >= 0 && x < p.w && y < p.h }

func (p *picture) at(x, y int) colour {
	if !p.inside(x, y) {
		return none
	}
	return p.pixels[y*p.w+x]
}

func (p *picture) dot(x, y int, c colour) {
	if p.inside(x, y) && c != none {
		p.pixels[y*p.w+x] = c
	}
}

func (p *picture) each(visit func(x, y int)) { eachIn(0, 0, p.w, p.h, visit) }

func eachIn(x, y, w, h int, visit func(x, y int)) {
	for j := range h {
		for i := range w {
			visit(x+i, y+j)
		}
	}
}

// eachInOval visits the oval that fills a rectangle.
func eachInOval(x, y, w, h int, visit func(x, y int)) {
	eachIn(x, y, w, h, func(px, py int) {
		if dx, dy := (2*(px-x)+1-w)*h, (2*(py-y)+1-h)*w; dx*dx+dy*dy <= w*w*h*h {
			visit(px, py)
		}
	})
}

func (p *picture) rect(x, y, w, h int, c colour) {
	eachIn(x, y, w, h, func(x, y int) { p.dot(x, y, c) })
}

func (p *picture) oval(x, y, w, h int, c colour) {
	eachInOval(x, y, w, h, func(x, y int) { p.dot(x, y, c) })
}

// slab is a rectangle lit from the upper left.
func (p *picture) slab(x, y, w, h int, r ramp, tone int) {
	p.rect(x, y, w, h, r.tone(tone-1))
	p.rect(x, y, w-1, h-1, r.tone(tone))
	p.rect(x, y, w-1, 1, r.tone(tone+1))
}

// ball is an oval lit from the upper left.
func (p *picture) ball(x, y, w, h int, r ramp, tone int) {
	eachInOval(x, y, w, h, func(px, py int) {
		u, v := 100*(2*(px-x)+1-w)/w+30, 100*(2*(py-y)+1-h)/h+42
		switch d := u*u + v*v; {
		case d < 42*42:
			p.dot(px, py, r.tone(tone+1))
		case d < 104*104:
			p.dot(px, py, r.tone(tone))
		default:
			p.dot(px, py, r.tone(tone-1))
		}
	})
}

func (p *picture) line(x0, y0, x1, y1 int, c colour) {
	steps := max(arith.Abs(x1-x0), arith.Abs(y1-y0), 1)
	for i := 0; i <= steps; i++ {
		p.dot((2*(x0*steps+(x1-x0)*i)+steps)/(2*steps), (2*(y0*steps+(y1-y0)*i)+steps)/(2*steps), c)
	}
}

// darken shades what is already drawn in a rectangle.
func (p *picture) darken(x, y, w, h, percent int) {
	eachIn(x, y, w, h, func(x, y int) {
		if c := p.at(x, y); c.opaque() {
			p.dot(x, y, c.toward(0x34284a, percent))
		}
	})
}

// outline surrounds the drawing with a dark shade of whatever it touches.
func (p *picture) outline() {
	before := &picture{w: p.w, h: p.h, pixels: slices.Clone(p.pixels)}
	p.each(func(x, y int) {
		for _, c := range [...]colour{before.at(x, y-1), before.at(x-1, y), before.at(x+1, y), before.at(x, y+1)} {
			if c.opaque() && !before.at(x, y).opaque() {
				p.dot(x, y, c.toward(0x241c2c, 68))
				return
			}
		}
	})
}

func (p *picture) behind(x, y int, c colour) {
	if p.at(x, y) == none {
		p.dot(x, y, c)
	}
}

// finish outlines the drawing and puts an oval shadow behind it.
func (p *picture) finish(x, y, w, h int) {
	p.outline()
	eachInOval(x, y, w, h, func(x, y int) { p.behind(x, y, shadow) })
}

// legend gives the colours of the letters in a pattern.
type legend map[rune]colour

// with adds five letters for the tones of a ramp, darkest first.
func (l legend) with(letters string, r ramp) legend {
	for i, letter := range letters {
		l[letter] = r[i]
	}
	return l
}

// stamp draws a pattern whose rows are separated by white space. Letters that
// the legend lacks, such as full stops, are left clear.
func (p *picture) stamp(x, y int, l legend, pattern string) {
	for j, row := range strings.Fields(pattern) {
		for i, letter := range row {
			if c, ok := l[letter]; ok {
				p.dot(x+i, y+j, c)
			}
		}
	}
}

func (p *picture) paste(x, y int, from *picture) {
	from.each(func(i, j int) { p.dot(x+i, y+j, from.at(i, j)) })
}

func (p *picture) mirror() {
	for row := range slices.Chunk(p.pixels, p.w) {
		slices.Reverse(row)
	}
}
