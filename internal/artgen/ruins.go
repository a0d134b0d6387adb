package main

import (
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
)

// addRuins draws old stonework, above ground and below.
func addRuins(s *sheet) {
	s.upright(tiles.RuinedWall, 0, sprite{name: "ruined-wall", w: 16, h: 34, footX: 8, footY: 22, variants: 3, poses: art.Sides}, ruinedWall)
	s.upright(tiles.Pillar, 0, standing("pillar", 20, 46, 4), pillar)
	s.upright(tiles.Statue, 0, standing("statue", 20, 40, 2), func(p *picture, t take) {
		p.slab(3, 27, 14, 9, stone, 2)
		p.slab(2, 24, 16, 4, stone, 3)
		p.stamp(4, 3, tones(stone), `
			....4433.... ...443332... ...431122... ...410012... ...431122... ..44322221.. .4433332221. .4323332121. .4324432121. .4332442211. .3333222211.
			..43323221.. ..43323221.. ..43323221.. ..43323211.. ..43232211.. ..43232121.. .443232121.. .4332321211. .4332321211. 433323221211 332222111111`)
		p.stamp(3+t.variant*8, 30, tones(limeLeaf), ".3... 332.. 2.23. ..2.. 3.32. 23221")
		p.finish(1, 31, 19, 8)
	})
	d := standing("vault", 60, 58, 0).lighting(0, 8, 2.5, sporeLight).shining(spore[3])
	d.footY -= 4
	s.upright(tiles.Vault, 0, d, vault)
	s.flat(tiles.VaultFloor, 0, square("vault-floor", 12).sounding("drips", "drips"), func(p *picture, t take) { slabs(p, stone, t) })
	s.floor("step-stone", caveLight, caveLight)
	s.flat(tiles.VaultTop, 0, square("vault-top", 0).posed(art.Sides), wallTop(caveWall))
	s.upright(tiles.Brazier, 0, standing("brazier", 18, 32, 0).animated(4, 7).burning(0, 0, 5).sounding("hearth", "hearth"), func(p *picture, t take) {
		p.stamp(3, 14, tones(iron), ".4444333332. 400000000002 443333332221 .3322222211. ..32222111.. ....3221.... .....31..... .....31..... .....31..... ...433221... ..43222211..")
		p.finish(3, 22, 14, 6)
		p.flames(9, 15, 8, 11, t.frame)
	})
	s.upright(tiles.Urn, 1, standing("urn", 16, 22, 2), func(p *picture, t take) {
		p.stamp(3, 3, twoTones(clay, [...]ramp{teal, red}[t.variant]), "..433322.. ..300001.. ...3221... ..332221.. .33322211. 3432222111 dcdcdcbcba 3322222111 .32222111. .22222110. ..221110.. ..111100..")
		p.finish(2, 12, 14, 6)
	})
	s.add(standing("treasure-chest", 22, 26, 0).posed(art.Looks).shining(goldLeaf[3], goldLeaf[4]).lighting(0, 0, 2, lamplight), func(p *picture, t take) {
		l := twoTones(red, goldLeaf)
		if t.pose == 0 {
			p.stamp(2, 7, l, "..de33333333de32.. .edd22222222dd221. edd2222222222dd21c dcc2222222222cc11b dcc1111edd111cc11b bbbbbbbdkcbbbbbbba")
		} else {
			p.stamp(2, 3, l, ".edddddddddddddcb. .d11111111111111b. .d10000000000001b. .d10000000000001b. .c11111111111111b. .cbbbbbbbbbbbbbba. dkkkkkkkkkkkkkkkkb dkkkkkkkkkkkkkkkkb dk00000000000000kb eddddddddddddccccb")
		}
		p.stamp(2, 13, l, "dc22222dkc22222cb1 dc22222ccb22221cb1 dc2222222222221cb1 dc1111111111111cb0 ddccccccccccbbbbba")
		p.finish(1, 15, 21, 6)
	})
}

// ruinedWall is seen from above and in front, and steps down where it ends.
func ruinedWall(p *picture, t take) {
	const height = 14
	left, right, back := 2, 14, 5
	if t.pose&art.West != 0 {
		left = 0
	}
	if t.pose&art.East != 0 {
		right = 16
	}
	p.ashlar(left, 15, right-left, height, stone, t.variant)
	p.darken(left, 25, right-left, 4, 18)
	top := func(x, y, w, h int) {
		eachIn(x, y, w, h, func(x, y int) {
			tone := 3 + speckle(x/4, y/5, t.variant)/70
			if (x+y/5*4)%8 == 7 || y%5 == 4 {
				tone = 2
			}
			p.dot(x, y, stone[tone].toward(stone[3], 35))
		})
	}
	top(left, back, right-left, 15-back)
	if t.pose&art.North != 0 {
		top(2, 0, 12, back)
	}
	if t.pose&art.South != 0 {
		top(2, 15, 12, 3)
	}
	// A loose end has lost its top courses.
	if x := map[int]int{art.East: left, art.West: right - 6, 0: right - 6}[t.pose]; x > 0 {
		eachIn(x, back, 6, 6, func(x, y int) { p.pixels[y*p.w+x] = none })
		top(x, back+6, 6, 9)
		p.darken(x, back+6, 6, 9, 12)
	}
	if t.variant > 0 {
		p.stamp(3+t.variant*2, 11, tones(limeLeaf), []string{".333. 33432 .2332 ..22. ..3.. .32.. ..2.. ..23.", "..33 3332 .22."}[t.variant-1])
	}
	p.outline()
	p.rect(left, 30, 16-left, 3, shadow)
}

func pillar(p *picture, t take) {
	top := [...]int{6, 6, 18, 26}[t.variant]
	p.slab(3, 37, 14, 5, stone, 2)
	p.slab(4, 35, 12, 3, stone, 3)
	for i, tone := range [...]int{3, 4, 3, 4, 3, 2, 3, 2, 1, 1} {
		from := top + t.variant/2*(i*3/7+speckle(i/2, t.variant, 3)%3)
		p.rect(5+i, from, 1, 36-from, stone[tone])
		p.rect(5+i, from-2, 1, 2, stone[4])
	}
	p.darken(5, 30, 10, 1, 25)
	if t.variant < 2 {
		p.darken(5, 19, 10, 1, 25)
		p.darken(5, 9, 10, 2, 25)
		p.slab(3, 6, 14, 3, stone, 2)
		p.slab(3, 2, 14, 5, stone, 4)
	}
	if t.variant%2 == 1 {
		p.stamp(4, 27, tones(limeLeaf), "....33. ..332.. .32.... 33..... .23.3.. ..2332. ....23. ..332.. 3322...")
	}
	p.finish(2, 37, 18, 8)
}

func vault(p *picture, _ take) {
	const centre, foot = 30, 54
	p.ashlar(6, 26, 48, foot-26, stone, 0)
	p.darken(6, 26, 48, 5, 30)
	for x := 3; x < 57; x++ {
		out := max(x-centre, centre-1-x)
		verge := 15 + out*2/5
		for y := verge - 13; y < verge; y++ {
			p.dot(x, y, oldPaving[3-x/centre].toward(oldPaving[0], min(out%7/6+(y-verge+13)%5/4, 1)*45))
		}
		p.rect(x, verge, 1, 28-verge, stone[2])
		p.rect(x, verge, 1, 2, stone[4])
		p.rect(x, 27, 1, 2, stone[3])
	}
	for _, x := range [...]int{centre - 13, centre + 8} {
		p.slab(x, 31, 5, foot-31, stone, 4)
	}
	p.slab(centre-14, 29, 28, 4, stone, 4)
	p.rect(centre-8, 33, 16, foot-33, caveWall[0])
	p.slab(centre-10, foot, 20, 3, stone, 3)
	p.stamp(centre-3, 20, tones(spore), "..33.. .3..3. 3.33.3 .3..3. ..33..")
	p.crown(2, 13, 15, 12, oakLeaf)
	p.crown(44, 43, 14, 12, oakLeaf)
	p.finish(6, 44, 54, 14)
}
