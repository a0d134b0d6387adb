package main

// Textures keep most variants nearly bare, so that the eye finds no grid.

func blades(p *picture, r ramp, t take) {
	tufts := [...]string{"1.1 .1.", "3.3 .3.", "..3.. 3.3.3 1.1.1 .111.", "3 1", ".3 31 1.", "1..1 .11."}
	for range t.variant % 4 {
		p.stamp(p.roll(0, 11), p.roll(0, 12), tones(r), tufts[p.roll(0, len(tufts)-1)])
	}
	p.dot(p.roll(0, 15), p.roll(0, 15), r[3])
	if t.variant == 30 {
		p.stamp(p.roll(1, 9), p.roll(1, 9), tones(r), "..4..3 3.3.3. .3131. .1101.")
	}
}

func daisies(p *picture, r ramp, t take) {
	blades(p, r, t)
	l := tones(r)
	l['p'], l['y'] = petals()[[]int{0, 0, 1, 0, 2, 3}[t.variant%6]], flame[2]
	switch {
	case t.variant >= 26:
		p.stamp(p.roll(0, 12), p.roll(0, 11), l, ".p. pyp .p. .1.")
	case t.variant >= 16:
		for range 2 {
			p.stamp(p.roll(0, 15), p.roll(0, 14), l, "p 1")
		}
	}
}

func sprigs(p *picture, r ramp, t take) {
	l := tones(r).with("abcde", violet)
	for range 1 + t.variant%3 {
		p.stamp(p.roll(0, 10), p.roll(0, 11), l, []string{"..e... .ded.e dcdcdd .cbcc. .1001.", ".e. dcd .c. .0.", "e..d dedc cdc. .00."}[p.roll(0, 2)])
	}
}

func leafMould(p *picture, r ramp, t take) {
	blades(p, r, t)
	if t.variant%3 == 0 {
		p.stamp(p.roll(0, 13), p.roll(0, 13), legend{'a': r[2].toward(amberLeaf[3], 60), 'b': r[1].toward(amberLeaf[1], 50)}, ".aa ab.")
	}
}

func grains(p *picture, r ramp, t take) {
	for range 2 + t.variant%3 {
		p.rect(p.roll(0, 13), p.roll(0, 15), p.roll(1, 3), 1, r[1+2*p.roll(0, 1)])
	}
	if t.variant%8 == 7 {
		p.stamp(p.roll(0, 12), p.roll(0, 12), tones(r), []string{"44. 331 .11", "4. 11", ".44. 4331 .001"}[p.roll(0, 2)])
	}
}

func gravel(p *picture, r ramp, t take) {
	grains(p, r, t)
	for range t.variant % 3 {
		p.stamp(p.roll(0, 12), p.roll(0, 13), tones(r), []string{"43 11", ".43. 3331 .11.", "4 1"}[p.roll(0, 2)])
	}
}

func rubble(p *picture, r ramp, t take) {
	grains(p, r, t)
	switch x, y := p.roll(0, 8), p.roll(0, 10); t.variant % 8 {
	case 4:
		p.stamp(x, y, tones(r), "11..... 3311... ..3311. ...1331 ..1....")
	case 5:
		p.stamp(x, y, tones(r), ".4443.. 4333331 3333311 .00001.")
	case 6:
		p.stamp(x, y, tones(r), "43.... 00..43 ....00")
	}
}

func furrows(p *picture, r ramp, _ take) {
	p.each(func(x, y int) {
		if tone := [8]int{1, 1, 2, 3, 2, 2, 2, 2}[y%8]; p.roll(0, 9) > 1 {
			p.dot(x, y, r[tone])
		}
	})
}

func cobbles(p *picture, r ramp, t take) {
	p.rect(0, 0, 16, 16, r[1])
	for row := range 4 {
		for _, span := range [2][][2]int{{{0, 5}, {5, 6}, {11, 5}}, {{-3, 6}, {3, 5}, {8, 5}, {13, 6}}}[row%2] {
			// A stone on the border is shared with any other variant.
			x, w, c := span[0], span[1], r[2]
			if x >= 0 && x+w <= 16 {
				c = [...]colour{r[2], r[2], r[3], r[3], r[2].toward(dirt[2], 35), r[2].toward(stone[2], 40)}[speckle(x, row, t.variant)%6]
			}
			p.rect(x, row*4, w-1, 3, c)
			p.rect(x+1, row*4, w-3, 1, c.toward(r[4], 55))
			p.dot(x+w-2, row*4+2, c.toward(r[1], 60))
			p.dot(x, row*4, c.toward(r[1], 60))
		}
	}
}

func ripples(p *picture, r ramp, t take) {
	if t.variant%4 == 0 {
		return
	}
	// A wavelet swells, breaks and fades.
	wave := [8]string{"", "..33...", ".3333.. ..11...", "..443.. 33..33. .1111..", "..344.. .33..33 ..1111.", "...333. .3....3 ...11..", "....33.", ""}
	p.stamp(p.roll(0, 9), p.roll(0, 13), tones(r), wave[t.frame])
	p.rect(p.roll(0, 10)+[8]int{0, 0, 1, 1, 2, 2, 1, 1}[t.frame], p.roll(0, 15), 3, 1, r[1])
}

// current draws streaks that run south, and fade before they leave the tile.
func current(p *picture, r ramp, t take) {
	for i := range 2 {
		age := (t.frame + i*4) % 8
		length := [8]int{1, 2, 3, 4, 4, 3, 2, 1}[age]
		x, y := p.roll(0, 14), p.roll(0, 2)+age*3/2
		p.rect(x, y, 1, length, r[3])
		p.rect(x+1, y+1, 1, length-1, r[1])
		if length == 4 && t.variant%2 == i {
			p.dot(x, y+3, r[4])
		}
	}
}

func cracks(p *picture, r ramp, t take) {
	if t.variant%2 == 0 {
		p.stamp(p.roll(0, 9), p.roll(0, 10), tones(r), []string{"...4.4 ..4.4. .4.4.. 4.....", "11.... ..11.. ...1.1 ...1..", "..3 .3. 3.."}[p.roll(0, 2)])
	}
}

func sparkle(p *picture, r ramp, t take) {
	for range t.variant % 3 {
		p.stamp(p.roll(0, 9), p.roll(0, 13), tones(r), []string{"4", ".444. 1...1", "44 .1", "..333.. 33...11"}[p.roll(0, 3)])
	}
}

func windrows(p *picture, r ramp, t take) {
	for i := range 1 + t.variant%2 {
		p.stamp(p.roll(0, 5), i*8+p.roll(0, 4), tones(r), []string{"...3333.... .33111133.. 311....1133 1........11", "33....333 1133331.. ..1111...", "..333.. 3311133 11...11"}[p.roll(0, 2)])
	}
}

func fallenLeaves(p *picture, r ramp, t take) {
	blades(p, r, take{variant: t.variant % 2})
	for range 1 + t.variant%4 {
		leaf := [...]ramp{amberLeaf, amberLeaf, redLeaf, goldLeaf}[p.roll(0, 3)]
		l := legend{'a': leaf[3].toward(r[2], 20), 'b': leaf[2].toward(r[2], 20), 's': r[1]}
		p.stamp(p.roll(0, 13), p.roll(0, 13), l, []string{".aa abs", "ab. .bs", "aa ss", ".a. aab .s."}[p.roll(0, 3)])
	}
}

func fallenNeedles(p *picture, r ramp, t take) {
	for range 2 + t.variant%3 {
		p.stamp(p.roll(0, 13), p.roll(0, 13), tones(r), []string{"3. .3", ".1 1.", "44", "1.1 .1."}[p.roll(0, 3)])
	}
	if t.variant%8 == 5 {
		p.stamp(p.roll(0, 12), p.roll(0, 12), tones(wood), ".32 321 10.")
	}
}

// slabs are large and worn, with moss between them.
func slabs(p *picture, r ramp, t take) {
	p.rect(0, 0, 16, 16, r[1])
	for row := range 2 {
		cut := p.roll(5, 11)
		for _, span := range [...][2]int{{0, cut}, {cut, 16 - cut}} {
			c := r[2].toward(r[p.roll(1, 4)], 35)
			p.rect(span[0], row*8, span[1]-1, 7, c)
			p.rect(span[0]+1, row*8, span[1]-3, 1, c.toward(r[4], 60))
			p.dot(span[0]+span[1]-2, row*8+6, r[1])
		}
	}
	if t.variant%3 == 0 {
		p.stamp(p.roll(0, 10), p.roll(0, 11), tones(r), "1.... .11.. ...1. ...11")
	}
	if t.variant%4 == 1 {
		p.stamp(p.roll(0, 9), 6, tones(moss), "..34.3. 2333332 .22..2.")
	}
}

// strata are the lumps of a cave's wall. Those on the border are the same in every variant.
func strata(p *picture, r ramp, _ take) {
	p.rect(0, 0, 16, 16, r[1])
	for _, at := range [...][2]int{{-4, 8}, {12, 8}, {-4, -8}, {12, -8}} {
		p.ball(at[0], at[1], 8, 10, r, 2)
	}
	cut := p.roll(5, 11)
	p.ball(4, p.roll(6, 8), 8, 8, r, p.roll(1, 3))
	p.ball(0, 0, cut, p.roll(7, 11), r, p.roll(2, 3))
	p.ball(cut, 0, 16-cut, p.roll(7, 11), r, 2)
}
