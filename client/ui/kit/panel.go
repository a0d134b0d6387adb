package kit

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// Panel is a rectangle of the interface. Its methods take coordinates from its
// own corner, and what falls outside it is cut off.
type Panel struct {
	Screen *Screen
	// Opacity is from 0 to 1. Changing it needs no painting.
	Opacity float64

	id     string
	place  image.Rectangle
	corner image.Point // in pixels
	// solid takes the mouse, and card is opaque but for its corners.
	solid, card bool
	opened      time.Duration
	// asking lights no button, since neither answer is the usual one.
	asking bool
	// window takes the focus, and modal keeps it. tabs says that it has some.
	window, modal, tabs bool
	stops               []stop
	lists               []list
	// focus is the control that has the focus, or had it last.
	focus image.Rectangle

	marks, painted []mark
	paintedScale   float64
	picture        *ebiten.Image

	live     func(*ebiten.Image)
	liveArea image.Rectangle
}

// mark is one thing to paint: a text, an icon, an arrow, or else a box.
type mark struct {
	area   image.Rectangle
	colour Colour

	// stroke is the width of an outline, or zero to fill the box.
	radius, stroke int

	text  string
	font  Font
	align align

	icon *ebiten.Image

	arrow   bool
	radians float64
}

// Area returns the whole panel.
func (p *Panel) Area() image.Rectangle { return image.Rectangle{Max: p.place.Size()} }

// Fill paints a rectangle.
func (p *Panel) Fill(r image.Rectangle, c Colour) { p.Round(r, 0, c) }

// Round paints a rectangle with rounded corners.
func (p *Panel) Round(r image.Rectangle, radius int, c Colour) {
	p.add(mark{area: r, colour: c, radius: radius})
}

// Outline paints a thin line just inside a rectangle with rounded corners.
func (p *Panel) Outline(r image.Rectangle, radius int, c Colour) {
	p.add(mark{area: r, colour: c, radius: radius, stroke: 1})
}

// Dot paints a disc.
func (p *Panel) Dot(centre image.Point, radius int, c Colour) {
	p.Round(image.Rectangle{Min: centre, Max: centre}.Inset(-radius), radius, c)
}

// Icon paints pixel art in the middle of r, at the whole scale nearest to its size.
func (p *Panel) Icon(r image.Rectangle, icon *ebiten.Image) {
	if icon != nil {
		p.add(mark{area: r, icon: icon})
	}
}

// Live has draw paint straight onto the screen's pixels at r, over the panel. It is
// for the one thing in a panel that moves in every frame.
func (p *Panel) Live(r image.Rectangle, draw func(dst *ebiten.Image)) { p.live, p.liveArea = draw, r }

// Text paints one line from the left of r, shortened if it does not fit.
func (p *Panel) Text(r image.Rectangle, text string, f Font, c Colour) { p.write(r, text, f, c, left) }

// TextCentre is like [Panel.Text], but centres the line.
func (p *Panel) TextCentre(r image.Rectangle, text string, f Font, c Colour) {
	p.write(r, text, f, c, centre)
}

// TextRight is like [Panel.Text], but ends the line at the right of r.
func (p *Panel) TextRight(r image.Rectangle, text string, f Font, c Colour) {
	p.write(r, text, f, c, right)
}

func (p *Panel) write(r image.Rectangle, text string, f Font, c Colour, a align) {
	if text != "" {
		p.add(mark{area: r, colour: c, text: text, font: f, align: a})
	}
}

func (p *Panel) add(m mark) {
	if m.area.Overlaps(p.Area()) {
		p.marks = append(p.marks, m)
	}
}

// Pointer is [Screen.Pointer], from the panel's corner.
func (p *Panel) Pointer() image.Point { return p.Screen.Pointer().Sub(p.place.Min) }

// Pointed reports whether the pointer is over r, with no other panel in the way.
func (p *Panel) Pointed(r image.Rectangle) bool { return p.Screen.pointed == p && p.Pointer().In(r) }

// Clicked reports whether the left button has just gone down over r, or Accept with
// the focus there.
func (p *Panel) Clicked(r image.Rectangle) bool {
	clicked := p.Focusable(r) && p.Screen.Input.Click
	if clicked {
		p.Screen.Cue(Clicked)
	}
	return clicked
}

// Dragged reports whether the left button went down over r and is still held.
func (p *Panel) Dragged(r image.Rectangle) bool {
	if p.Screen.Input.Click && !p.Screen.Steering() && p.Pointed(r) {
		p.Screen.grabbed = grab{p, r}
	}
	return p.Screen.grabbed == grab{p, r}
}

func (p *Panel) repaint() {
	painter := p.Screen.painter
	size := painter.pixels(p.Area()).Size()
	if p.picture != nil && p.picture.Bounds().Size() != size {
		p.release()
	}
	stale := p.Area()
	switch {
	case size.X <= 0 || size.Y <= 0:
		return
	case p.picture == nil:
		// On an atlas it would be moved each time that it was painted.
		p.picture = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	case p.paintedScale == painter.scale:
		stale = changed(p.painted, p.marks).Intersect(stale)
	}
	if stale.Empty() {
		return
	}
	part := p.picture.SubImage(painter.pixels(stale)).(*ebiten.Image)
	part.Clear()
	for _, m := range p.marks {
		if m.reach().Overlaps(stale) {
			painter.paint(part, m)
		}
	}
	p.painted, p.paintedScale = append(p.painted[:0], p.marks...), painter.scale
}

// changed returns the area in which two lists of marks can look different.
func changed(before, after []mark) (area image.Rectangle) {
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for i := range max(len(before), len(after)) {
		if i < min(len(before), len(after)) && before[i] == after[i] {
			continue
		}
		for _, marks := range [...][]mark{before, after} {
			if i < len(marks) {
				area = area.Union(marks[i].reach())
			}
		}
	}
	return area
}

// reach allows for the letters and icons that stand out of their area.
func (m mark) reach() image.Rectangle { return m.area.Inset(-Gap) }

func (p *Panel) draw(dst *ebiten.Image) {
	if p.picture == nil || p.Opacity <= 0 {
		return
	}
	part := func(r image.Rectangle, blend ebiten.Blend) {
		op := ebiten.DrawImageOptions{Blend: blend}
		op.GeoM.Translate(float64(p.corner.X+r.Min.X), float64(p.corner.Y+r.Min.Y))
		op.ColorScale.ScaleAlpha(float32(min(p.Opacity, 1)))
		dst.DrawImage(p.picture.SubImage(r).(*ebiten.Image), &op)
	}
	area, blend := p.picture.Bounds(), ebiten.BlendSourceOver
	if p.card && p.Opacity >= 1 {
		// Copying is cheaper than blending on software rendering.
		rim := p.Screen.painter.length(cardRadius)
		part(CutTop(&area, rim), blend)
		part(CutBottom(&area, rim), blend)
		blend = ebiten.BlendCopy
	}
	part(area, blend)
	if p.live != nil {
		p.live(dst.SubImage(p.Screen.painter.pixels(p.liveArea).Add(p.corner)).(*ebiten.Image))
	}
}

func (p *Panel) release() {
	if p.picture != nil {
		p.picture.Deallocate()
		p.picture = nil
	}
}
