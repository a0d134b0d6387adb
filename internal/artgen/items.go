package main

import "strings"

// addItems draws the things that can be carried. In a pattern, the digits are
// the tones of its first ramp, a to e those of its second, and w is white.
func addItems(s *sheet) {
	for _, item := range []struct {
		name          string
		first, second ramp
		pattern       string
	}{
		{"apple", apple, limeLeaf, "....0dd. ...0dc.. .332022. 3w322221 34222221 32222221 .222211. ..1.11.."},
		{"mushroom", red, plaster, "..3332.. .3w322w. 33222221 2w22w221 .111111. ...cb... ..ddcb.. ..dccb.."},
		{"stick", wood, limeLeaf, "........43 ..dd...32. ..dc3.32.. ....332... ...432.... ..32...... .32....... 32........"},
		{"pebble", stone, stone, "..4433.. .443332. 43333221 33322221 .222111."},
		{"feather", blue, plaster, "......ww3 ....www43 ...ww4b32 ..ww4b32. ..w4b33.. .ww.b3... ..bb..... .b....... b........"},
		{"acorn", straw, wood, "...b... .ccccb. cdcdcbb bbbbbba .43321. .43221. ..321.. ...1..."},
		{"shell", pinkLeaf, plaster, "..w4w43.. .w3w3432. w4w343423 .43434232 ..434323. ...332... ..d332c.."},
		{"crystal", violet, water, "....w.... ...w43... ...w32... e..432.4. ed.43243. dd3432321 .d343221. ..23211.."},
		{"bread", straw, wood, "...33333... .334d34d32. 334d34d3322 2332232222c .cccccccbb."},
		{"cheese", flame, straw, "......44.. ...444444. 4444444444 33c333333c 333333c33c 3c3333333c cccccccccb"},
		{"candle", flame, plaster, "...3... ..343.. ..242.. ...a... ..edc.. ..edc.. ..edc.. 3222221 .22111."},
		{"coin", straw, straw, "..443.. .43332. 4334132 4334132 3334122 .33221. ..211.."},
		{"berries", ramp{0x5e2a34, 0xa82848, 0xe8405a, 0xf07888, 0xffe2e0}, oakLeaf, "...ddc... ..dcb.dd. .42.b.c.. 322142... .113221.. .42.1142. 3221.3221 .11...11."},
		{"marble", water, flame, "..332.. .ww322. 3w3cd21 33cd221 2cd2231 .22231. ..111.."},
		{"parcel", sand, red, ".3333cb33332 33333cb33332 44ddddcccc32 2222dcbc2221 2ww22cb22221 2ww22cb22221 22222cb22221 11111ba11110"},
		{"letter", plaster, red, "2444444442 4244444424 4424444244 4442dc2444 4444cb4444 4444444443 3333333332"},
		{"herb", limeLeaf, violet, ".d...e... dc..ede.d .3.4.c.dc 433.3.43. .23432332 ..23221.. ...cb.... ..2.21..."},
		{"gem", spore, spore, "..w4433.. .w443332. 444433221 .3433221. ..33221.. ...321... ....2...."},
		{"whistle", stone, red, "...cc..... ..c..b.... ..c443w443 ..4433kk32 .43333221. .43k3221.. ..32221..."},
		{"bag", wood, straw, "..43.432.. ...4332... ...dccb... ..433322.. .43333222. 4333333221 4333dc3221 3333cb2221 .32222211. ..111111.."},
	} {
		s.add(carried(item.name), func(p *picture, _ take) { p.lay(twoTones(item.first, item.second), item.pattern) })
	}
	const bottle = "...cb... ...cb... ..wwww.. ...ww... ..w332.. .w43322. .4322221 .3222211 ..21110."
	for _, dye := range []struct {
		name string
		ramp ramp
	}{
		{"dye", violet}, {"dye-red", apple}, {"dye-orange", amberLeaf}, {"dye-yellow", goldLeaf}, {"dye-green", oakLeaf},
		{"dye-blue", deep}, {"dye-purple", violet}, {"dye-pink", pinkLeaf}, {"dye-black", iron}, {"dye-white", snow},
	} {
		s.add(carried(dye.name), func(p *picture, _ take) { p.lay(twoTones(dye.ramp, wood), bottle) })
	}
}

// carried describes a sprite that is both a thing on the ground and its icon.
func carried(name string) sprite { return sprite{name: name, w: 16, h: 16, footX: 8, footY: 11} }

func twoTones(first, second ramp) legend {
	return legend{'w': white, 'k': ink}.with("01234", first).with("abcde", second)
}

// lay puts a pattern on the ground of a [carried] sprite.
func (p *picture) lay(l legend, pattern string) {
	rows := strings.Fields(pattern)
	w := len(rows[0])
	p.stamp(8-w/2, 13-len(rows), l, pattern)
	p.finish(7-w/2, 11, w+3, 5)
}
