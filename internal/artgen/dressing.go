package main

import (
	"image"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
)

// views are a pattern from the front, the side and the back.
type views [3]string

// cut is the shape of a wearable. In its patterns the digits are the tones that
// take a dye, and letters are trim.
type cut struct {
	// head, eyes and hair start three rows above the crown.
	head, eyes, hair views
	torso            views
	// hips and skirt start at the waist, and cape at the neck.
	hips, skirt, cape views
	// These have a row for each joint of a limb.
	arms, legs, leftArm string
}

// greys are the tones that the compositor dyes.
func greys() ramp { return ramp{0x333333, 0x666666, 0x999999, 0xcccccc, 0xffffff} }

func trim() legend {
	return legend{'w': white, 'W': plaster[1], 'k': ink, 'g': straw[3], 'G': straw[1], 'l': wood[1], 'L': wood[0]}.with("01234", greys())
}

// brush draws one pixel of a part of the body. u and v place it on that part, and
// a full stop is a pixel that the garment leaves bare.
type brush func(at image.Point, u, v int, letter byte)

// stampOn draws a pattern, each row of which may be shifted sideways.
func stampOn(paint brush, corner image.Point, pattern string, shift func(row int) int) {
	for v, row := range strings.Fields(pattern) {
		for u := range len(row) {
			if row[u] != '.' {
				paint(corner.Add(image.Pt(u+shift(v), v)), u-2, v, row[u])
			}
		}
	}
}

func still(int) int { return 0 }

// drawLimb leaves bare what the pattern does not cover, so that a sleeveless arm
// shows in front of a shirt. A shaded limb is a tone darker.
func drawLimb(paint brush, l limb, pattern string, u int, shaded, toe bool) {
	rows := strings.Fields(pattern)
	for v, joint := range l {
		row := ".."
		if v < len(rows) {
			row = rows[v]
		}
		width, depth := 2, 1
		if toe && v == len(l)-1 {
			width = 3
		}
		if v < 2 {
			depth = 2
		}
		eachIn(0, 0, width, depth, func(x, y int) {
			letter := row[min(x, 1)]
			if shaded && letter > '1' && letter <= '4' {
				letter--
			}
			paint(joint.Add(image.Pt(x, y)), u+x, v+1, letter)
		})
	}
}

func (c cut) drawUpper(paint brush, r rig) {
	arm := func(i int) {
		u := 6 * i
		if r.view == side {
			u = 3
		}
		drawLimb(paint, r.arms[i], c.arms, u, (i == 0) == (r.view == side), false)
	}
	if r.view == side {
		arm(0)
	}
	// The body hides the far arm even where this garment does not cover it.
	stampOn(func(at image.Point, u, v int, _ byte) { paint(at, u, v, '.') }, r.torso, skinCut().torso[r.view], still)
	if r.view == side {
		stampOn(func(at image.Point, u, v int, _ byte) { paint(at, u, v, '.') }, r.waist(), skinCut().hips[side], still)
	}
	stampOn(paint, r.torso, c.torso[r.view], still)
	if r.view != side {
		arm(0)
	}
	arm(1)
}

func (r rig) waist() image.Point { return r.torso.Add(image.Pt(0, 5)) }

func (c cut) drawLower(paint brush, r rig) {
	leg := func(i int) {
		// From behind, the seat hides a sitter's legs.
		if !r.sitting || r.view != back {
			below := func(at image.Point, u, v int, letter byte) { paint(at, u, v+1, letter) }
			drawLimb(below, r.legs[i], c.legs, 1+4*i, (i == 0) == (r.view == side), r.view == side)
		}
	}
	leg(0)
	leg(1)
	stampOn(paint, r.waist(), c.hips[r.view], still)
}

func (c cut) drawLeftArm(paint brush, r rig) {
	if r.view != side || r.left() == 1 {
		drawLimb(paint, r.arms[r.left()], c.leftArm, 0, false, false)
	}
}

func (c cut) drawSkirt(paint brush, r rig) {
	pattern := c.skirt[r.view]
	if rows := strings.Fields(pattern); r.sitting && len(rows) > 2 {
		// It rides up, and from the side lies along the lap.
		pattern = strings.Join([]string{rows[0], rows[len(rows)-2], rows[len(rows)-1]}, " ")
		if r.view == side {
			stampOn(paint, r.waist().Add(image.Pt(2, 0)), rows[1]+" "+rows[2], still)
		}
	}
	stampOn(paint, r.waist(), pattern, func(row int) int { return r.trail(row - 1) })
}

// trail returns how far behind the wearer a row of loose cloth is.
func (r rig) trail(row int) int {
	if r.view != side {
		return 0
	}
	return -r.sway * max(row, 0) / 4
}

// draw paints a wearable's part of one slot.
func (c cut) draw(paint brush, r rig, slot appearance.Slot) {
	crown := r.head.Sub(image.Pt(0, 3))
	switch slot {
	case appearance.Head:
		stampOn(paint, crown, c.head[r.view], still)
	case appearance.Eyes:
		stampOn(paint, crown, c.eyes[r.view], still)
	case appearance.Hair:
		stampOn(paint, crown, c.hair[r.view], func(row int) int { return r.trail(row - 11) })
	case appearance.Upper:
		c.drawUpper(paint, r)
	case appearance.Lower:
		c.drawLower(paint, r)
	case appearance.Skirt:
		c.drawSkirt(paint, r)
	case appearance.LeftArm:
		c.drawLeftArm(paint, r)
	case appearance.Aux1:
		rows := strings.Fields(c.cape[r.view])
		if lift := r.sway; r.view != side && len(rows) > 4 {
			rows = append(rows[:4], rows[min(4+lift, len(rows)):]...)
		}
		stampOn(paint, r.torso, strings.Join(rows, " "), r.trail)
	}
}

// inking returns a brush that paints letters in the colours of a legend.
func (p *picture) inking(l legend) brush {
	return func(at image.Point, _, _ int, letter byte) {
		if c, ok := l[rune(letter)]; ok {
			p.dot(at.X, at.Y, c)
		} else if p.inside(at.X, at.Y) {
			p.pixels[at.Y*p.w+at.X] = none
		}
	}
}

// weaving returns a brush that paints where each pixel is in a texture.
func (p *picture) weaving() brush {
	return func(at image.Point, u, v int, letter byte) {
		const side = appearance.TexturePixels
		if letter != '.' {
			p.dot(at.X, at.Y, colour((u+side)%side*256/side<<16|v%side*256/side<<8))
		}
	}
}
