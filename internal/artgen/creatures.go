package main

import (
	"strings"

	"github.com/farfield-engine/farfield/assets/art"
)

// creature is an animal seen from the side, facing east. In its pattern, the
// digits are the tones of its coat.
type creature struct {
	name  string
	coats []ramp
	// legs are the columns that they hang from.
	legs      []int
	legLength int
	// legColour is a letter of the pattern's legend.
	legColour rune
	// hop is how high it bounds.
	hop int
	// neck is the first column of the head, which dips when it is idle.
	neck    int
	pattern string
}

func addCreatures(s *sheet) {
	fleece := ramp{0x8a7c80, 0xc4b8b0, 0xe8e0d0, 0xf8f2e2, white}
	ginger := ramp{0x6e3428, 0xb4562c, 0xdc7c34, 0xf0a04c, 0xfcc878}
	fawn := ramp{0x5a3a30, 0x8e5e3c, 0xb8824e, 0xd0a068, 0xecd0a0}
	for _, c := range []creature{
		{"hen", []ramp{fleece, ginger}, []int{3, 5}, 2, 'y', 0, 6, `
			......rr.. ......333. 3.....3k3y 33...333r. 233333332. 232223332. .2311232.. ..22221...`},
		{"duck", []ramp{fleece, fawn}, []int{3, 5}, 1, 'y', 0, 6, `
			......ggg.. ......gkgyy ......ggg.. 3......w... 333333333.. 2322223332. .231113322. ..222221...`},
		{"rabbit", []ramp{fawn, fleece, stone}, []int{2, 7}, 1, '2', 3, 6, `
			.....3.3.. .....3p3.. .....3p3.. ......333. ..333333k3 w33333333p w3233332w. .222222...`},
		{"cat", []ramp{ginger, stone, fleece}, []int{2, 4, 7, 9}, 2, '2', 0, 8, `
			.3......3..3. 3.......3333. 3.......3k3k3 3.......33wp3 .3323232333w. ..333333333.. ..22222222w..`},
		{"fox", []ramp{ginger}, []int{6, 8, 11, 13}, 3, 'd', 1, 12, `
			............d..d.. ............3333.. w33.........33k33. ww332.33333333333k .w222333333333www. ..11.222222222w... ......1111122w....`},
		{"dog", []ramp{fawn, fleece, straw}, []int{3, 5, 9, 11}, 3, '2', 1, 10, `
			...........333.. ..........1333.. w.........113k3. 3.........113wwk .3........r33ww. ..33113333rr.p.. ..33113333wy.... ..222222222w....`},
		{"sheep", []ramp{fleece}, []int{3, 5, 9, 11}, 3, 'd', 0, 12, `
			...44.443........ .4444443433.443.. 444344333333443d. 43443332333dddddd 343323333332ddwdd 333333323322dddd. 2332333333221ddd. .22232223221..... ..11.1111.1......`},
		{"deer", []ramp{fawn}, []int{2, 4, 9, 11}, 5, '1', 1, 10, `
			.........4...4.. .........44.44.. ..........4.4... .........23332.. ..........33k33. ..........33333k ..........3344.. w.333333333334.. w33w33w333334...
			.3333w33w3334... .223333333324... ..2244444222....`},
	} {
		s.add(sprite{name: c.name, w: 22, h: 24, footX: 11, footY: 20, variants: len(c.coats), poses: art.Strides}.animated(4, 8), c.draw)
	}
}

func (c creature) draw(p *picture, t take) {
	l := legend{'w': white, 'k': ink, 'd': iron[2], 'r': red[2], 'y': flame[2], 'p': pinkLeaf[2], 'g': teal[2]}.with("01234", c.coats[t.variant])
	rows := strings.Fields(c.pattern)
	w, walking := len(rows[0]), t.pose%2 == 1
	left, hips, dip := (p.w-w)/2, 21-c.legLength, t.frame/3
	if walking {
		hips, dip = hips-c.hop*[4]int{0, 2, 3, 1}[t.frame]/3, t.frame%2
	}
	for i, x := range c.legs {
		swing := 0
		if walking {
			swing = [4]int{1, 0, -1, 0}[(t.frame+i%2*2)%4]
		}
		p.line(left+x, hips-1, left+x+swing, hips+c.legLength-1, l[c.legColour])
	}
	for y, row := range rows {
		p.stamp(left, hips-len(rows)+y, l, row[:c.neck])
		p.stamp(left+c.neck, hips-len(rows)+y+dip, l, row[c.neck:])
	}
	p.finish(left, 19, w, 5)
	if t.pose >= 2 {
		p.mirror()
	}
}
