package main

import (
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
)

// addUndergrowth draws the low plants that tell one landscape from another.
func addUndergrowth(s *sheet) {
	s.flat(tiles.LongGrass, 4, square("long-grass", 4).animated(4, 2), tuft(grass))
	s.flat(tiles.Sedge, 4, square("sedge", 4).animated(4, 2), tuft(rushes))
	s.flat(tiles.Marram, 4, square("marram", 4).animated(4, 2), tuft(ramp{heath[0], heath[1], heath[1], heath[1], heath[2]}))
	s.flat(tiles.Fern, 4, square("fern", 4), fern(oakLeaf, limeLeaf))
	s.flat(tiles.Bracken, 4, square("bracken", 4), fern(amberLeaf, redLeaf))
	s.flat(tiles.Bluebells, 4, square("bluebells", 3), func(p *picture, _ take) {
		l := twoTones(oakLeaf, ramp{blue[0], amethyst[1], 0x7c88e8, 0xa8c4f4, white})
		for _, at := range [...][2]int{{5, 0}, {0, 5}, {9, 6}} {
			p.stamp(at[0]+p.roll(0, 1), at[1]+p.roll(0, 2), l, ".dd.. dc4d. cb3cb ..3b. 4.3.4 .232.")
		}
	})
	s.flat(tiles.Toadstools, 4, square("toadstools", 3), func(p *picture, t take) {
		p.caps([...]ramp{clay, wood, plaster}[t.variant])
	})
	s.flat(tiles.SnowTwigs, 4, square("snow-twigs", 4), func(p *picture, t take) {
		p.oval(3, 11, 10, 3, snow[1])
		for i := range 4 {
			x, y := 3+i*3+p.roll(-1, 0), p.roll(3, 7)
			p.line(6+i, 12, x, y, wood[1+i%2])
			p.dot(x, y, [...]colour{white, apple[2]}[t.variant%2])
		}
		p.rect(5, 12, 6, 1, snow[4])
	})
}

func tuft(r ramp) func(*picture, take) {
	return func(p *picture, t take) {
		p.oval(2, 11, 12, 3, faint)
		for i := range 7 {
			x, top := 3+i*3/2, p.roll(2, 5)+arith.Abs(i-3)
			tip := x + (i-3)*2/3 + sway(t.frame+i/4)
			p.line(x, 12, tip, top, r[0].toward(r[1], i%2*60))
			p.line((x+tip)/2, (12+top)/2-1, tip, top-1, r[3+i%2])
		}
	}
}

// caps draws a few small fungi.
func (p *picture) caps(r ramp) {
	l := twoTones(r, plaster)
	p.oval(2, 10, 12, 4, faint)
	p.stamp(p.roll(2, 4), p.roll(5, 6), l, ".443. 43332 21111 ..c.. ..c.. ..b..")
	p.stamp(p.roll(9, 11), p.roll(7, 10), l, "443 321 .c. .b.")
}

func fern(leaves ...ramp) func(*picture, take) {
	return func(p *picture, t take) {
		leaf := leaves[t.variant%len(leaves)]
		p.oval(3, 10, 11, 4, faint)
		p.stamp(1, 3, tones(leaf), `
		......4......
		..4..343..4..
		.343..3..343.
		..232343232..
		43.2.232.2.34
		.33212321233.
		2.2211211222.
		...1.111.1...
		......1......`)
		if t.variant > 1 {
			p.mirror()
		}
	}
}
