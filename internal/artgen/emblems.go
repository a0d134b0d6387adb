package main

// addEmblems draws the sprites that stand for no thing in the world.
func addEmblems(s *sheet) {
	s.add(sprite{name: "unknown", w: 16, h: 16, footX: 8, footY: 11}, func(p *picture, _ take) {
		p.slab(3, 2, 11, 11, violet, 2)
		p.stamp(6, 4, legend{'w': white}, ".www. w...w ...w. ..w.. ..... ..w..")
		p.finish(2, 11, 14, 5)
	})
	s.add(sprite{name: "icon", w: 32, h: 32, footX: 16, footY: 16}, func(p *picture, _ take) {
		view := newPicture(p.w, p.h)
		for y := range view.h {
			view.rect(0, y, view.w, 1, water[2].toward(flame[4], min(y/3*18, 100)))
		}
		view.ball(17, 7, 10, 10, flame, 3)
		view.oval(8, 15, 40, 24, grass[3])
		view.oval(-14, 17, 44, 30, grass[1])
		for y := 16; y < view.h; y++ {
			view.rect(21-(y-16)*2/3, y, 2+(y-16)*3/4, 1, dirt[3])
		}
		view.rect(7, 16, 2, 7, wood[1])
		view.crown(2, 6, 13, 13, oakLeaf)
		eachIn(1, 1, 30, 30, func(x, y int) {
			if min(x, 31-x)+min(y, 31-y) > 3 {
				p.dot(x, y, view.at(x, y))
			}
		})
		p.outline()
	})
}
