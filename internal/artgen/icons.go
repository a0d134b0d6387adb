package main

// addGarmentIcons draws each wearable as it lies on the ground, in the colour
// that its record gives it.
func addGarmentIcons(s *sheet) {
	flesh := ramp{0x905848, 0xd09070, 0xf0bc90, 0xfcd4ac, 0xffe2c0}
	const figure = "...332... ..33221.. ..32221.. ...211... .3332221. 32.322.21 2..221..1 ..32.21.. ..21.21.. ..21.21.."
	for _, icon := range []struct {
		name          string
		first, second ramp
		pattern       string
	}{
		{"shape", stone, stone, figure},
		{"skin", flesh, flesh, figure},
		{"skin-wood", wood, wood, figure},
		{"hair-short", wood, flesh, "..233322.. .23443322. 2333322221 2322222211 221c21cc11 21ccccccb1 1cckcckcb1 .cccccccb. ..bcccbb.."},
		{"hair-long", wood, flesh, "..233322.. .23443322. 2333322221 2321cc1211 23ccccccb1 22ckcckc11 22cccccb11 221bccb111 221....111 .21....11."},
		{"hair-bun", wood, flesh, "....332... ...23221.. ..2eeed2.. .23443322. 2333322221 2321cc1211 2cckcckcb1 .cccccccb. ..bcccbb.."},
		{"hair-curly", wood, flesh, "..33.332.. .34323432. 2332233221 3223221221 231c2cc121 22ccccccb1 12ckcckc11 .1cccccb1. ..bcccbb.."},
		{"hair-ponytail", wood, flesh, "..233322... .23443322.. 2333322221. 2322222211e 221c21cc132 21ccccccb22 1cckcckcb21 .cccccccb21 ..bcccbb.1."},
		{"waistcoat", red, straw, ".33..22. .32..21. 332..221 3222d221 32222221 3112d111 32222221 .21..11."},
		{"apron", plaster, red, "..c..b.. ..3333.. ..3222.. ccccccbb .333222. .3bbbb2. .32bb21. .322221. .222111."},
		{"dress", teal, plaster, "..3w..w2.. .433ww221. .w.3221.w. ...wwwc... ..332221.. .33232121. .32232121. 3322322121 wwwwwwwccc"},
		{"eyes", blue, plaster, ".kkk...kkk. kw32k.kw32k ww2kw.ww2kw .c11...c11."},
		{"bald-cap", flesh, flesh, "...3332... .33w43221. .34432221. 3333222221 3222222211 21......11 1........1"},
		{"tattoo", plaster, teal, "3333333332 333cc33332 33c33c3332 333cc33332 3ccbbcc332 333bb33332 3b3bb3b332 33bbbb3332 2222222221"},
		{"shirt", blue, plaster, "..34..43.. 4332442321 33222w2221 3222222121 21.22w2.11 ...2221... ...22w1... ...1111..."},
		{"shirt-striped", red, plaster, "..33..22.. 3333222221 wwwwwwwwcb 21322221.1 ..wwwwcb.. ..322221.. ..wwwwcb.. ..222111.."},
		{"tunic", teal, straw, "..3d..d2.. 4333dd2221 3323222121 dd232221cc ..aadcaa.. ..322221.. .33222211. .d2d2c2c1."},
		{"undershirt", plaster, plaster, ".3....2. .3....2. .33..22. 33333221 33222221 32222221 32222221 22222111"},
		{"jacket", amberLeaf, wood, "..34..43.. 3324aa3221 3223aa2121 3222aa2121 3222aa2121 4412aa1133 ..22aa21.. ..11..11.."},
		{"uniform", ramp{0x1c2048, 0x242c68, 0x30448c, 0x4860b0, 0x7088d0}, straw, "..33dc22.. dd2w2d22cc 3222w22121 32222w2121 32222dw121 ddkkdckkcc ..222121.. ..111111.."},
		{"pants", iron, wood, "cccedccb 44333332 43333332 433..332 433..332 433..332 433..332 322..221"},
		{"shorts", dirt, wood, "33333332 32221221 32221221 322..221 211..110"},
		{"underpants", ramp{blue[2], blue[3], blue[4], 0xd0e0f0, white}, blue, "44444443 33333332 .233321. ..2221.."},
		{"skirt", violet, violet, "...1111... ..332221.. ..323221.. .33232121. .32232121. 3322322121 4433433232"},
		{"shoes", wood, plaster, ".....332... .....3d221. 332..322221 3d221.00000 322221..... 000000....."},
		{"boots", wood, straw, "443..443.. 321..321.. 321..321.. 3d1..3d1.. 321..321.. 3222.32221 3222.32221 0000.00000"},
		{"socks", plaster, red, "ccb..ccb. 332..332. ccb..ccb. 332..332. 332..332. 3332.3332 .221..221"},
		{"gloves", straw, wood, ".332...332. .3322.3322. 33322.33221 33221.32221 .3221.3221. .dccb.dccb."},
		{"armband", red, plaster, ".333332. 30000001 33333221 322ww221 322ww221 .222111."},
		{"cape", red, straw, "...3dc2... ..333221.. ..323221.. .33232121. .32232121. .32232121. 3322322121 3223222121 dddddcccbb"},
	} {
		s.add(carried(icon.name), func(p *picture, _ take) { p.lay(twoTones(icon.first, icon.second), icon.pattern) })
	}
}
