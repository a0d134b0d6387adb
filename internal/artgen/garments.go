package main

import (
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
)

// wearable is an asset of the avatar.
type wearable struct {
	name string
	cut  cut
	// fixed, if set, replaces the greys, so that it takes no dye.
	fixed *ramp
}

func wearables() []wearable {
	pine := ramp{wood[1], wood[3], wood[4], sand[2], wood[4]}
	return []wearable{
		{name: "shape"},
		{name: "skin", cut: skinCut()},
		{name: "skin-wood", cut: skinCut(), fixed: &pine},
		{name: "eyes", cut: eyesCut()},
		{name: "hair-short", cut: cut{hair: shortHair()}},
		{name: "hair-long", cut: cut{hair: longHair()}},
		{name: "hair-bun", cut: cut{hair: bunHair()}},
		{name: "hair-curly", cut: cut{hair: curlyHair()}},
		{name: "hair-ponytail", cut: cut{hair: ponytailHair()}},
		{name: "bald-cap", cut: baldCut()},
		{name: "tattoo", cut: cut{
			head:  views{below(10, "..2......... ..2........."), below(10, "......2..... .....22....."), ""},
			torso: views{". ....2..2.... .....22..... .....11.....", "", ". ....2222.... .....11..... .....2......"},
			arms:  ".. 2. .2 22", legs: ".. 2. .2",
		}},
		{name: "undershirt", cut: cut{torso: views{
			"...3....2... ...33..21... ...322221... ...222221... ...222211...",
			".....23..... ....2232.... ....12222... ....12222... ....12221...",
			"...3....2... ...332221... ...322221... ...222221... ...222211...",
		}}},
		{name: "underpants", cut: cut{hips: views{"...333332... ...222211...", "....23332... ....1221....", "...333332... ...221121..."}}},
		{name: "socks", cut: cut{legs: ".. 33 22 22 21"}},
		{name: "shirt", cut: cut{arms: "43 32 32 11", torso: views{
			"...34..32... ...234321... ...222w21... ...222221... ...122w11...",
			"....2344.... ....12232... ....12222... ....12222... ....11221...",
			"...344332... ...232221... ...222221... ...222221... ...122211...",
		}}},
		{name: "shirt-striped", cut: cut{arms: "32 wW 32", torso: views{
			"...33..22... ...wwwwwW... ...322221... ...wwwwwW... ...222211...",
			"....2332.... ....WwwwW... ....12222... ....WwwwW... ....12221...",
			"...333222... ...wwwwwW... ...322221... ...wwwwwW... ...222211...",
		}}},
		{name: "tunic", cut: cut{arms: "43 32 gG", torso: views{
			"...3g..g2... ...23gg21... ...232221... ...222221... ...llgGlL... ...322221... ...2g22G1...",
			"....233g.... ....12232... ....12222... ....12222... ....Llllg... ....12222... ...1G2g22...",
			"...3gggG2... ...232221... ...222221... ...222221... ...lllllL... ...322221... ...2g22G1...",
		}}},
		{name: "pants", cut: cut{legs: "32 32 22 21", hips: views{"...llgGlL... ...322221...", "....Llllg... ....1222....", "...lllllL... ...322221..."}}},
		{name: "shorts", cut: cut{legs: "32", hips: views{"...333332... ...322121...", "....23332... ....1222....", "...333332... ...322221..."}}},
		{name: "shoes", cut: cut{legs: ".. .. .. 33 21"}},
		{name: "boots", cut: cut{legs: ".. .. 43 22 11"}},
		{name: "gloves", cut: cut{arms: ".. .. .. 43 22"}},
		{name: "jacket", cut: cut{arms: "43 32 22 44", torso: views{
			"..344..332.. ...24..31... ...23..21... ...22..21... ...12..11... ...22..11...",
			"...2344..... ....1224.... ....1223.... ....1222.... ....1221.... ....1222....",
			"..34444332.. ...232221... ...222221... ...222221... ...122211... ...221221...",
		}}},
		{name: "uniform", cut: cut{arms: "gG 32 22 gG", torso: views{
			"...33gG22... ...2w2g21... ...22w221... ...222w21... ...kkgGkk... ...222121...",
			"....233g.... ....1222g... ....12222... ....1222g... ....kkkkg... ....12221...",
			"...3gggG2... ...2322W1... ...222W21... ...22W221... ...kkkkkk... ...221221...",
		}}},
		{name: "skirt", cut: cut{skirt: views{
			"...111110... ...322221... ..33232211.. ..32232121.. ..43343232..",
			"....11111... ....23222... ...2232221.. ...2322321.. ..23433432..",
			"...111110... ...322221... ..33222211.. ..32322121.. ..43433232..",
		}}},
		{name: "waistcoat", cut: cut{torso: views{
			"...33..22... ...32..21... ...222g21... ...222221... ...122g11... ...12..11...",
			"....23...... ....122..... ....1222g... ....12222... ....1122g... .......21...",
			"...333222... ...232221... ...222221... ...11gG11... ...122211...",
		}}},
		{name: "apron", cut: cut{
			torso: views{"....3..2.... ....3332.... ....3222.... ....3221.... ...111111...", "......3..... .......32... .......22... .......22... ....11111...", "....3332.... . . . ...114311..."},
			skirt: views{"...332221... ...321121... ...321121... ...332221...", "......322... ......222... ......222... ......221...", ".....32..... ....3..2...."},
		}},
		{name: "dress", cut: cut{
			arms: "43 wW",
			torso: views{
				"...3w..w2... ...23ww21... ...232221... ...222221... ...wwwwwW...",
				"....233w.... ....12232... ....12222... ....12222... ....Wwwww...",
				"...3wwwW2... ...232221... ...222221... ...222221... ...wwWWww...",
			},
			skirt: views{
				"...322221... ..33222211.. ..32232121.. .3322321211. .wwwwwwwWWW.",
				"....23222... ...2232221.. ...2322321.. ..22322321.. ..WWwwwwww..",
				"...32ww21... ..33w22w11.. ..32322121.. .3323221211. .wwwwwwwWWW.",
			},
		}},
		{name: "armband", cut: cut{leftArm: ".. 33 21"}},
		{name: "cape", cut: cut{cape: views{
			".2322222221. 321111111112 211111111111 211111111111 211111111111 211111111111 211000000111 210000000011 210000000011 gg00000000GG",
			"...233...... ..2321...... ..2321...... .23221...... .23211...... .23211...... .22211...... 232211...... 222111...... gggGGG......",
			"..34444332.. .3332222221. .3322222211. .3232222121. .3232222121. .3232212121. 332322121211 323222121211 323222121211 gggggggGGGGG",
		}}},
	}
}

// weaveCut covers all that any garment of the upper and lower body, skirt and cape
// can cover.
func weaveCut() cut {
	all := func(rows int) views {
		pattern := strings.Repeat("222222222222 ", rows)
		return views{pattern, pattern, pattern}
	}
	const limb = "22 22 22 22 22"
	return cut{head: all(13), hair: all(17), torso: all(7), hips: skinCut().hips, skirt: all(5), cape: all(10), arms: limb, legs: limb, leftArm: limb}
}

// stacking says how the bakes go together in one direction.
func stacking(d appearance.Direction) appearance.DirectionDescription {
	out := appearance.DirectionDescription{
		Order: []string{"aux1", "lower", "left-leg", "skirt", "upper", "left-arm", "head", "eyes", "hair", "aux2", "aux3"},
		Broad: [][]int{{-2, 1}, {-3, 2}}, Slim: [][]int{{-1, 0}},
	}
	switch d {
	case appearance.North:
		out.Order = []string{"lower", "left-leg", "skirt", "upper", "left-arm", "aux1", "head", "eyes", "hair", "aux2", "aux3"}
	case appearance.East:
		out.Broad, out.Slim = [][]int{{1}, {-2}}, [][]int{{1}}
	case appearance.West:
		out.Broad, out.Slim = [][]int{{-2}, {1}}, [][]int{{-2}}
	}
	return out
}
