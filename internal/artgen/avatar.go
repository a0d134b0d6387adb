package main

import "github.com/farfield-engine/farfield/assets/art"

// The directions and gaits of [art.Gaits].
const (
	south, east, north, west = 0, 1, 2, 3
	idle, walking, running   = 0, 1, 2
)

// outfit is one variant of the avatar.
type outfit struct {
	coat, hair, scarf ramp
	skin              [2]colour
}

// In these patterns the digits are the coat, a to e the hair, m to q the scarf,
// v to z leather, and S and s the skin in light and shade.
const (
	headFront = `
		...cdddcc... ..cdeeddcc.. .cddddccccb. .cdccccccbb. .ccbScbSSbb. .cbSSSSSSsb. .bSSkSSkSsb. ..SSkSSkSs.. ..SrSSSSrs.. ...sSSSss...`
	headSide = `
		...cdddcc... ..cdeedddc.. .cddddccccc. .cdcccccccb. .ccccbbScSb. .cccbSSSSS.. .bcbsSSSkS.. .bbbsSSSkSS. ..bbsSSrSS.. ....ssSSs...`
	headBack = `
		...cdddcc... ..cdeeddcc.. .cddddccccb. .cddcdccccb. .cdcccccbcb. .cccccbccbb. .bccbcccbbb. ..bbcbbbbb.. ..sbbbbbbs.. ....ssss....`
	bodyFront = "...ppoooo... ...y3on22... ...3y2n21... ...32yx21... ...wwzwxx... ...3222yx..."
	bodySide  = "...oppooo... ..yx3322n... .yyx32221... .yxx32221... .xxwwwwzw... ....22211..."
	bodyBack  = "...ppooon... ...yyyyyx... ...yxzzxx... ...yxxxxw... ...xxxxww... ...222211..."
)

func addAvatar(s *sheet) {
	fair, tan, brown := [2]colour{0xfcd4ac, 0xe4a888}, [2]colour{0xe0a878, 0xbc8060}, [2]colour{0xa87050, 0x845240}
	outfits := []outfit{
		{blue, wood, red, fair}, {red, iron, straw, tan}, {teal, amberLeaf, straw, fair}, {violet, straw, teal, fair},
		{straw, iron, red, brown}, {plaster, wood, blue, tan}, {pinkLeaf, soil, plaster, brown}, {amberLeaf, soil, teal, tan},
	}
	d := sprite{name: "player", w: 18, h: 28, footX: 9, footY: 24, variants: len(outfits), poses: art.Gaits, ghost: true}
	s.add(d.animated(4, 9), func(p *picture, t take) {
		direction := t.pose / 3
		outfits[t.variant].draw(p, direction, t.pose%3, t.frame)
		p.finish(3, 22, 12, 5)
		if direction == west {
			p.mirror()
		}
	})
}

func (o outfit) draw(p *picture, direction, gait, frame int) {
	l := legend{'S': o.skin[0], 's': o.skin[1], 'k': ink, 'r': o.skin[0].toward(red[2], 30)}.
		with("01234", o.coat).with("abcde", o.hair).with("mnopq", o.scarf).with("vwxyz", wood)
	// The body is highest as the legs pass, except in a run, which leaps.
	stride, top, breath := [4]int{1, 0, -1, 0}[frame]*gait, 4, 0
	switch gait {
	case idle:
		breath = frame / 2
	case walking:
		top -= frame % 2
	case running:
		top -= 2 * (1 - frame%2)
	}
	if direction == east || direction == west {
		lean := gait / running
		for _, leg := range [...]struct{ reach, tone int }{{-stride, 1}, {stride, 2}} {
			x, y := 8+leg.reach*2, min(23, top+20)-min(max(-leg.reach, 0), 1)
			p.line(8, top+15, x, y-1, iron[leg.tone+1])
			p.line(9, top+15, x+1, y-1, iron[leg.tone+1])
			p.stamp(x, y, legend{'b': wood[leg.tone]}, "bb. bbb")
		}
		p.stamp(3, top+10, l, bodySide)
		p.stamp(3+lean, top+breath, l, headSide)
		hand := 9 - stride*3/2 - stride%2
		p.line(8, top+11, hand-1, top+13-lean, o.coat[4])
		p.line(9, top+11, hand, top+13-lean, o.coat[3])
		p.stamp(hand-1, top+14-lean, l, "SS")
		return
	}
	head, body := headFront, bodyFront
	if direction == north {
		head, body = headBack, bodyBack
	}
	for side, forward := range [...]int{stride, -stride} {
		sole := min(24, top+20) + min(forward, 0)
		p.rect(6+side*4, top+15, 2, sole-top-15, iron[3-side])
		p.stamp(6+side*4, sole-1, l, "xx ww")
		arm := 3 - min(max(forward, -1), 1)
		p.rect(4+side*8, top+11, 2, arm, o.coat[3-side*2])
		p.stamp(4+side*8, top+11+arm, l, "Ss")
	}
	p.rect(8, top+16, 2, 1, iron[2])
	p.stamp(3, top+10, l, body)
	p.stamp(3, top+breath, l, head)
}
