package main

import (
	"maps"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
)

// attachment is a thing with art for the ground and for the body.
type attachment struct {
	name   string
	legend legend
	ground string
	worn   views
	// rise is how many rows of the worn patterns are above the point, and ahead
	// how far forward the side view is.
	rise, ahead int
	// lit, if set, replaces some colours in look 1.
	lit  legend
	pair bool
	// fine things are worn without an outline, which would smother them.
	fine bool
}

func attachments() []attachment {
	const (
		strawHat  = "....344332.... ...34433322... ...33333221... ...ccccccbb... 44443433333322 .222222221111."
		topHat    = "...433332... ...432221... ...432221... ...432221... ...322221... ...cccccb... 443333332221 .1111111111."
		wizardHat = "......332..... .....33221.... .....322.1.... ....33221..... ....3e221..... ...332222d.... ...3222221.... ...ddccccb.... 44333322222211 .111111111110."
		garland   = ".d..w..d.. dzd3z3dzd3 3d3.w.3d.3"
		lantern   = ".33. 4332 dccb dccb 3221"
		stool     = ".44444433. 4444333332 .22222211. .32....21. .32dccb21. .32....21. .21....10."
	)
	return []attachment{
		{name: "straw-hat", legend: twoTones(straw, red), ground: strawHat, worn: views{strawHat, strawHat, strawHat}, rise: 4},
		{name: "top-hat", legend: twoTones(iron, red), ground: topHat, worn: views{topHat, topHat, topHat}, rise: 6},
		{name: "wizard-hat", legend: twoTones(blue, goldLeaf), ground: wizardHat, worn: views{wizardHat, wizardHat, wizardHat}, rise: 8},
		{name: "flower-crown", legend: twoTones(oakLeaf, pinkLeaf).with("vxyz", goldLeaf), ground: ".d..z..d.. dzd3w3dzd. 3d.....d3w w3......3. .3d.3w3d3. .dzd3.dzd. ..d....d..", worn: views{garland, garland, garland}, rise: 1},
		{
			name: "courier-cap", legend: twoTones(apple, goldLeaf), ground: "..333322... .33333221.. .322de221.. .222cd211.. .kkkkkkkkkk ...kkkkkkk.",
			worn: views{".33333322. 3332de2221 .222cd211. .kkkkkkkk. ..kkkkkk..", "..3333332... .33322222e.. ..2222221d.. ..kkkkkkkkkk", ".33333322. 3332222221 .22222211. .kkkkkkkk."}, rise: 3,
		},
		{
			name: "satchel", legend: twoTones(wood, straw), ground: "..222222.. .2......1. .2......1. 4444443332 4333333322 3222dc2221 3333cb3221 3333333221 .22222111.",
			worn: views{"......21 .....21. ...221.. ..21.... 4432.... 3d21.... 2211....", "...2. ..21. ..2.. .21.. 44332 33d21 22211", ".............. . . . ..........4432 ..........3321 ..........2211"}, rise: 5,
		},
		{
			name: "scarf", legend: twoTones(teal, plaster), ground: "..33d321.. .3d....d1. .32....21. ..d2332c.. ...3221... ..dd..dc.. .332..221. .ddc..ddc. .2.1..2.1.",
			worn: views{"33d32d21 .222321. ....dc.. ....21..", "..33d321 3d22221. 21......", "33d32d21 .222211."},
		},
		{
			name: "spectacles", legend: twoTones(straw, ice), ground: "2.........2 .333...333. 3edc333edc2 3dcc2.3dcc2 .222...222.",
			worn: views{".kk..kk. ke.kk.ek kd.kk.dk .kk..kk.", "....kk. kkkke.k ...kd.k ....kk.", ".."}, rise: 2, ahead: -2, fine: true,
		},
		{
			name: "lantern", legend: twoTones(iron, glass), lit: legend{}.with("abcde", ramp{flame[1], flame[2], flame[4], flame[3], flame[3]}),
			ground: "..443.. .4...2. ..332.. .43322. 3edccb1 3dcccb1 3dcccb1 3dccbb1 4333221",
			worn:   views{lantern, lantern, lantern}, ahead: 2,
		},
		{
			name: "backpack", legend: twoTones(wood, teal),
			ground: ".dddddccb. .ccccccbb. .44333332. 4433333321 3222ww2211 3333ww3221 3344443221 3332222221 .22222111.",
			worn: views{
				"ddddddccccbb cccccccbbbba .3333333322. .3333333322. .2222222211.",
				".ddc. dcbcb .4332 43332 32w22 33321 33321 .221.",
				"dddddcccbb ccccccbbba .44333332. .43333321. .222ww211. .33333321. .33222221. ..222111..",
			}, rise: 3, ahead: -2,
		},
		{
			name: "camp-stool", legend: twoTones(wood, wood), ground: stool,
			worn: views{"32........21 .32......21. ..33333322.. .32......21. 32........21", "...43 33333 ...32 ...32 ...32 22232 ...21", "3......2 .344332. .443332. .433322. .333221. .322211. 2......1"},
			rise: 2, ahead: -2,
		},
		{
			name: "step-counter", legend: twoTones(stone, limeLeaf), ground: "...43... .444332. 43333321 3eeeeed1 3ekekek1 3eeeedd1 32222221 .221111.",
			worn: views{"432 ede 221", "43 ed 21", "432 322 221"}, rise: 1,
		},
		{
			name: "compass", legend: twoTones(straw, red), ground: "...43.... ..44332.. .4wwcww2. 4wwwcwww1 3wwckbww1 3wwwkwww1 .3wwkww1. ..22111..",
			worn: views{".43. 4cw1 3wk1 .21.", "4 3 2 1", ".43. 4331 3321 .21."}, rise: 1,
		},
		{
			name: "spyglass", legend: twoTones(straw, wood), ground: "........43w ......dc332 ....ddcc221 ..43dccbb.. 4332cbb.... 3221.......",
			worn: views{"43 dc cb cb 43 w2", "...dd4w 433cb21", "43 dc cb cb 43 21"}, rise: 1, ahead: 2,
		},
		{
			name: "skates", legend: twoTones(red, plaster), ground: ".eed...... .332...... .3w2...... .32w22.... .3222221.. .1111111.. ..ec..ec.. ..cb..cb..",
			worn: views{"32 21 ec", "32.. 3221 e..e", "32 21 ec"}, rise: 1, ahead: 1, pair: true,
		},
		{
			name: "metronome", legend: twoTones(wood, straw), ground: "...43..e ...32.d. ..3002c. ..30c2.. .330d021 .30c0021 33333221 22222111",
			worn: views{"......e. .....4d3 .....3c2 .....221", ".e. 4d3 3c2 221", ".3...... 433..... 332..... 221....."}, ahead: 1,
		},
	}
}

func addAttachments(s *sheet) {
	for _, a := range attachments() {
		onGround := carried(a.name)
		onGround.worn, onGround.pair = a.name+"-worn", a.pair
		worn := sprite{name: onGround.worn, w: 18, h: 18, footX: 9, footY: 10, poses: art.Facings}
		if a.lit != nil {
			onGround.poses, worn.poses = art.Looks, art.FacingLooks
			onGround, worn = onGround.shining(flame[:]...), worn.shining(flame[:]...)
		}
		s.add(onGround, func(p *picture, t take) { p.lay(a.colours(t.pose), a.ground) })
		s.add(worn, func(p *picture, t take) {
			direction := appearance.Direction(t.pose % 4)
			pattern := a.worn[viewOf(direction)]
			x := worn.footX - len(strings.Fields(pattern)[0])/2
			if viewOf(direction) == side {
				x += a.ahead
			}
			p.stamp(x, worn.footY-a.rise, a.colours(t.pose/4), pattern)
			if !a.fine {
				p.outline()
			}
			if direction == appearance.West {
				p.mirror()
			}
		})
	}
}

func (a attachment) colours(look int) legend {
	l := maps.Clone(a.legend)
	if look > 0 {
		maps.Copy(l, a.lit)
	}
	return l
}
