package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
)

const avatarFPS = 9

// eachRig visits the frames of an avatar's sheet in order.
func eachRig(visit func(appearance.Frame, rig)) {
	for d := range appearance.Directions {
		for a := range appearance.Actions {
			for step := range a.Len() {
				visit(appearance.FrameOf(d, a, uint(step)), newRig(d, a, step))
			}
		}
	}
}

// avatarSheet draws one slot in every frame. It returns nil if that paints nothing.
func avatarSheet(c cut, slot appearance.Slot, brushOf func(*picture) brush) *image.NRGBA {
	size := image.Pt(avatarWidth, avatarHeight)
	out, painted := image.NewNRGBA(image.Rectangle{Max: (appearance.Frames - 1).In(size).Max}), false
	eachRig(func(f appearance.Frame, r rig) {
		p, corner := newPicture(size.X, size.Y), f.In(size).Min
		c.draw(brushOf(p), r, slot)
		if r.direction == appearance.West {
			p.mirror()
		}
		p.each(func(x, y int) {
			out.SetNRGBA(corner.X+x, corner.Y+y, p.at(x, y).nrgba())
			painted = painted || p.at(x, y).opaque()
		})
	})
	if !painted {
		return nil
	}
	return out
}

// drawAvatar returns the avatar's description, and its sheets by file name.
func drawAvatar() (appearance.Description, map[string]*image.NRGBA) {
	d := appearance.Description{
		Size: [2]int{avatarWidth, avatarHeight}, Feet: [2]int{avatarFeetX, avatarFeetY}, Shadow: [2]int{12, 5}, FPS: avatarFPS,
		Tall: []int{2, -2, 3}, Short: []int{-2, 2},
		Directions: map[string]appearance.DirectionDescription{},
		Points:     map[string]map[string][][3]int{},
		Assets:     map[string]map[string]string{},
	}
	for direction := range appearance.Directions {
		d.Directions[direction.String()] = stacking(direction)
	}
	eachRig(func(_ appearance.Frame, r rig) {
		for name, anchor := range r.points() {
			if d.Points[name] == nil {
				d.Points[name] = map[string][][3]int{}
			}
			d.Points[name][r.direction.String()] = append(d.Points[name][r.direction.String()], anchor)
		}
	})
	sheets := map[string]*image.NRGBA{}
	add := func(name string, c cut, brushOf func(*picture) brush) map[string]string {
		files := map[string]string{}
		for slot := range appearance.Slots {
			if sheet := avatarSheet(c, slot, brushOf); sheet != nil {
				file := name + "-" + slot.String() + ".png"
				files[slot.String()], sheets[file] = file, sheet
			}
		}
		return files
	}
	d.Weaves = add("weave", weaveCut(), (*picture).weaving)
	for _, w := range wearables() {
		l := trim()
		if w.fixed != nil {
			l.with("01234", *w.fixed)
		}
		d.Assets[w.name] = add(w.name, w.cut, func(p *picture) brush { return p.inking(l) })
	}
	return d, sheets
}

func writeAvatar(folder string) error {
	description, sheets := drawAvatar()
	text, err := describe(description)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(folder, appearance.Folder), 0o755); err != nil {
		return err
	}
	for name, sheet := range sheets {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, sheet); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, appearance.Folder, name), encoded.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, appearance.DescriptionPath), text, 0o644)
}

// addPlaceholder draws the grey figure that stands in until an avatar's bakes come.
func addPlaceholder(s *sheet) {
	d := sprite{name: "player", w: avatarWidth, h: avatarHeight + 2, footX: avatarFeetX, footY: avatarFeetY, poses: art.Gaits, ghost: true}
	mist := tones(ramp{stone[1], stone[2], stone[3], stone[4], stone[3]})
	s.add(d.animated(4, avatarFPS), func(p *picture, t take) {
		action, step := appearance.Action(t.pose%3), t.frame
		if action == appearance.Idle {
			step /= 2
		}
		r := newRig(appearance.Direction(t.pose/3), action, step)
		for _, slot := range [...]appearance.Slot{appearance.Lower, appearance.Upper, appearance.Head} {
			part := newPicture(p.w, p.h)
			skinCut().draw(part.inking(mist), r, slot)
			p.paste(0, 0, part)
		}
		p.finish(3, avatarFeetY-2, 12, 5)
		if r.direction == appearance.West {
			p.mirror()
		}
	})
}
