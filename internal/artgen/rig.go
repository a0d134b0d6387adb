package main

import (
	"image"

	"github.com/farfield-engine/farfield/assets/appearance"
)

// A frame of the avatar's art, and the row of a standing avatar's crown.
const (
	avatarWidth, avatarHeight = 18, 28
	avatarFeetX, avatarFeetY  = 9, 26
	crownY                    = 5
)

// view picks among a garment's patterns. West is the side view mirrored.
type view int

const (
	front view = iota
	side
	back
)

func viewOf(d appearance.Direction) view { return [...]view{front, side, back, side}[d] }

// limb is five joints, each two pixels wide, from the shoulder or the hip. A
// later joint covers an earlier one, which is how a limb is foreshortened.
type limb [5]image.Point

func joints(xs, ys [5]int) (l limb) {
	for i := range l {
		l[i] = image.Pt(xs[i], ys[i])
	}
	return l
}

// straight returns a limb that hangs for three to five pixels.
func straight(length int) limb {
	return joints([5]int{}, [...][5]int{{0, 0, 0, 1, 2}, {0, 1, 1, 2, 3}, {0, 1, 2, 3, 4}}[length-3])
}

func (l limb) from(x, y int) limb {
	for i := range l {
		l[i] = l[i].Add(image.Pt(x, y))
	}
	return l
}

// rig is where the body is in one frame, before any mirroring. Every garment is
// drawn on it, so all of them move together.
type rig struct {
	direction appearance.Direction
	view      view
	// head and torso are the corners of patterns twelve pixels wide.
	head, torso image.Point
	// Of two limbs, the first is on the left of the picture or further away.
	arms, legs [2]limb
	// sway is how far loose cloth trails.
	sway    int
	sitting bool
}

func newRig(d appearance.Direction, a appearance.Action, step int) rig {
	r, top := rig{direction: d, view: viewOf(d), sitting: a == appearance.Sit}, crownY
	// The body is highest as the legs pass, except in a run, which leaps.
	switch passing := step % 2; a {
	case appearance.Idle:
		r.head.Y = step
	case appearance.Walk:
		top, r.sway = top+1-passing, 1-passing
	case appearance.Run:
		top, r.sway = top-1+2*passing, 2-passing
	case appearance.Sit:
		top += 2
	}
	r.head, r.torso = r.head.Add(image.Pt(3, top)), image.Pt(3, top+10)
	for i := range 2 {
		// The two sides are half a cycle apart, and each arm opposes its leg.
		phase := (step + 2*i) % 4
		if r.view == side {
			arm, leg := sideLimbs(a, phase)
			if i == 0 && (a == appearance.Idle || r.sitting) {
				// The far leg shows a little.
				leg = leg.from(1, 0)
			}
			r.arms[i], r.legs[i] = arm.from(8, top+11), leg.from(8, top+17)
			continue
		}
		arm, leg := frontLimbs(a, phase, 1-2*i)
		r.arms[i], r.legs[i] = arm.from(4+8*i, top+11), leg.from(6+4*i, top+17)
	}
	if r.view == side && a == appearance.Run {
		r.head.X++
	}
	return r
}

func frontLimbs(a appearance.Action, phase, inwards int) (arm, leg limb) {
	switch a {
	case appearance.Walk:
		return straight([...]int{4, 5, 5, 5}[phase]), straight([...]int{4, 5, 3, 5}[phase])
	case appearance.Run:
		return straight([...]int{3, 4, 5, 4}[phase]), straight([...]int{5, 4, 3, 3}[phase])
	case appearance.Sit:
		return joints([5]int{0, 0, 0, inwards, 2 * inwards}, [5]int{0, 1, 2, 3, 4}), straight(3).from(-inwards, 0)
	}
	return straight(5), straight(5)
}

func sideLimbs(a appearance.Action, phase int) (arm, leg limb) {
	type five = [5]int
	bent := five{0, 1, 1, 2, 3}
	switch a {
	case appearance.Walk:
		arms := [...]limb{joints(five{0, -1, -1, -2, -3}, five{0, 1, 2, 2, 3}), straight(5), joints(five{0, 0, 1, 2, 3}, five{0, 1, 2, 2, 3}), straight(5)}
		legs := [...]limb{joints(five{1, 2, 2, 3, 3}, bent), straight(5).from(1, 0), joints(five{0, -1, -1, -2, -2}, bent), joints(five{0, 0, 0, -1, -1}, bent)}
		return arms[phase], legs[phase]
	case appearance.Run:
		level := joints(five{0, 0, 0, 1, 2}, five{0, 1, 2, 3, 3})
		arms := [...]limb{joints(five{-1, -2, -3, -4, -4}, five{0, 0, 1, 2, 3}), level, joints(five{0, 1, 2, 3, 5}, five{0, 1, 2, 2, 1}), level}
		legs := [...]limb{
			joints(five{1, 2, 3, 3, 3}, five{-1, 0, 1, 2, 3}), straight(4),
			joints(five{-1, -2, -3, -5, -5}, five{0, 1, 1, 1, 2}), joints(five{1, 0, -1, -3, -3}, five{0, 0, 1, 0, 1}),
		}
		return arms[phase], legs[phase]
	case appearance.Sit:
		return joints(five{0, 0, 0, 1, 3}, five{0, 1, 2, 3, 3}), joints(five{2, 4, 4, 4, 4}, five{-2, -2, 0, 1, 2})
	}
	return straight(5), straight(5)
}

// left returns which of two limbs is the avatar's left.
func (r rig) left() int {
	if r.direction == appearance.South || r.direction == appearance.West {
		return 1
	}
	return 0
}

// points returns the x and y of each attachment point, and 1 if it is behind.
func (r rig) points() map[string][3]int {
	points := map[string][3]int{}
	add := func(name string, at image.Point, behind bool) {
		if r.direction == appearance.West {
			at.X = avatarWidth - at.X
		}
		points[name] = [3]int{at.X, at.Y, map[bool]int{true: 1}[behind]}
	}
	ahead, away := map[view]int{side: 1}[r.view], r.view == back
	add("head", r.head.Add(image.Pt(6, 2)), false)
	add("face", r.head.Add(image.Pt(6+3*ahead, 7)), away)
	add("neck", r.torso.Add(image.Pt(6+ahead, 0)), away)
	add("chest", r.torso.Add(image.Pt(6+2*ahead, 2)), away)
	add("back", r.torso.Add(image.Pt(6-2*ahead, 2)), !away)
	add("waist", r.torso.Add(image.Pt(6+ahead, 5)), away)
	for name, i := range map[string]int{"left": r.left(), "right": 1 - r.left()} {
		far, middle := r.view == side && i == 0, image.Pt(1, 0)
		add(name+"-shoulder", r.arms[i][0].Add(middle), far)
		add(name+"-hand", r.arms[i][4].Add(middle), far || away)
		add(name+"-foot", r.legs[i][4].Add(middle), far || away && r.sitting)
	}
	return points
}
