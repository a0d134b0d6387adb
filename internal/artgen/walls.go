package main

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

func (p *picture) logs(x, y, w, h int) {
	eachIn(x, y, w, h, func(px, py int) {
		tone := [5]int{3, 2, 2, 1, 0}[(py-y)%5]
		if tone == 2 && speckle(px/4, py, 5) < 18 {
			tone = 3
		}
		p.dot(px, py, wood[tone])
	})
}

func (p *picture) barnBoards(x, y, w, h int) {
	eachIn(x, y, w, h, func(px, py int) {
		p.dot(px, py, red[2-(px-x)%4/3].toward(wood[1], speckle((px-x)/4, 0, 6)/4))
	})
	p.slab(x, y, 3, h, plaster, 3)
	p.slab(x+w-3, y, 3, h, plaster, 3)
}

func (p *picture) adobe(x, y, w, h int) {
	eachIn(x, y, w, h, func(px, py int) {
		c := plaster[2].toward(clay[3], 35+speckle(px/4, py/2, 7)/85*40)
		// The render has fallen from the bricks here and there.
		if speckle(px/9, py/6, 8) < 9 {
			c = clay[2-min((px+py/3*2)%5/4+py%3/2, 1)]
		}
		p.dot(px, py, c)
	})
}

// ashlar draws dressed stone, which joins up from tile to tile.
func (p *picture) ashlar(x, y, w, h int, r ramp, variant int) {
	eachIn(x, y, w, h, func(px, py int) {
		row := (py - y) / 5
		along := px + row%2*4
		c := r[2]
		// A stone on the border is shared with any other variant.
		if row%2 == 0 || along/8 == 1 {
			c = c.toward(r[1+speckle(along/8, row, variant)%3], 45)
		}
		switch {
		case (py-y)%5 == 4 || along%8 == 7:
			c = r[1].toward(r[0], 40)
		case (py-y)%5 == 0:
			c = c.toward(r[4], 35)
		}
		p.dot(px, py, c)
	})
}
