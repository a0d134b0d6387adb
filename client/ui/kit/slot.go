package kit

import (
	"fmt"
	"image"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
)

// SlotSize is the room that [Panel.Slot] takes each way.
const SlotSize = 44

// Socket lies behind an icon, and is light enough for its dark outline to show.
const Socket Colour = 0xb0916aff

// Slot paints a socket, with the icon of what is in it unless that is nil. Its
// rim shows what state it is in.
func (p *Panel) Slot(r image.Rectangle, icon *ebiten.Image, rim Colour) {
	ground := Well
	if icon != nil {
		ground = Socket
	}
	p.Round(r.Inset(2), 3, rim)
	p.Fill(r.Inset(4), ground)
	p.Icon(Centred(r, 32, 32), icon)
}

// Tally writes a short text in the corner of a slot.
func (p *Panel) Tally(slot image.Rectangle, text string) {
	r := CutRight(new(CutBottom(new(slot.Inset(2)), 13)), p.Screen.Width(text, SmallStrong)+5)
	p.Round(r, 2, Night)
	p.TextCentre(r, text, SmallStrong, Ink)
}

// Brief writes a count in few enough letters for a slot, and never rounds it up.
func Brief(count int) string {
	switch {
	case count >= 1_000_000:
		return fmt.Sprintf("%dM", count/1_000_000)
	case count >= 10_000:
		return fmt.Sprintf("%dk", count/1000)
	}
	return strconv.Itoa(count)
}

// Price writes an amount and its currency's icon, and cuts their room from the right of r.
func (p *Panel) Price(r *image.Rectangle, amount string, currency *ebiten.Image, c Colour) {
	p.Icon(Centred(CutRight(r, 24), 32, 32), currency)
	p.TextRight(CutRight(r, p.Screen.Width(amount, Strong)+Gap).Sub(image.Pt(2, 0)), amount, Strong, c)
}

// Beside returns a place of the given size on the screen, under a rectangle or else over it.
func (s *Screen) Beside(r image.Rectangle, width, height int) image.Rectangle {
	within, y := s.Bounds.Inset(4), r.Max.Y+2
	if y+height > within.Max.Y {
		y = max(r.Min.Y-2-height, within.Min.Y)
	}
	return Rect(max(min(r.Min.X, within.Max.X-width), within.Min.X), y, width, height)
}
