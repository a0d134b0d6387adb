package kit

import "image/color"

// Colour is 0xRRGGBBAA, not premultiplied. It is a number so that a palette can
// be constants.
type Colour uint32

// The interface's palette.
const (
	Night   Colour = 0x1a1110ff
	Surface Colour = 0x33231eff
	Shade   Colour = 0x1a1110c4
	Well    Colour = 0x211614ff
	Raised  Colour = 0x5c3f2eff
	Hover   Colour = 0x7d573aff
	Rim     Colour = 0xa87a48ff
	Edge    Colour = 0xf7d9a42c
	Ink     Colour = 0xfbf0d9ff
	Muted   Colour = 0xc4ab8cff
	Gold    Colour = 0xf6c453ff
	Green   Colour = 0x9bd36aff
	Sky     Colour = 0x84c9e8ff
	Red     Colour = 0xf5907aff
)

// Fade returns c with its opacity multiplied by share, from 0 to 1.
func (c Colour) Fade(share float64) Colour {
	return c&^0xff | Colour(float64(c&0xff)*min(max(share, 0), 1))
}

// Mix returns c moved toward another colour by share, from 0 to 1.
func (c Colour) Mix(toward Colour, share float64) (mixed Colour) {
	for shift := 0; shift < 32; shift += 8 {
		mixed |= Colour(float64(c>>shift&0xff)*(1-share)+float64(toward>>shift&0xff)*share+0.5) << shift
	}
	return mixed
}

// RGBA implements [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}.RGBA()
}

// Measures that keep panels alike, in points.
const (
	// Gap lies between panels, and between controls.
	Gap = 8
	// Pad lies between a panel's edge and its content.
	Pad = 12
	// Line is the height of a line of text.
	Line = 18
	// Control is the height of a button or a text box.
	Control = 26
	// BigControl is the height of a menu's button, which has larger letters.
	BigControl = 38
)
