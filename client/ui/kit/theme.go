package kit

import "image/color"

// Colour is 0xRRGGBBAA, not premultiplied. It is a number so that a palette can
// be constants.
type Colour uint32

// The interface's palette.
const (
	Night   Colour = 0x0e1219ff
	Surface Colour = 0x171e2aff
	Shade   Colour = 0x0e1219b8
	Well    Colour = 0x0b0f16ff
	Raised  Colour = 0x2a3447ff
	Hover   Colour = 0x3b4962ff
	Edge    Colour = 0xffffff24
	Ink     Colour = 0xf2efe6ff
	Muted   Colour = 0x9ca8bcff
	Gold    Colour = 0xf4c765ff
	Green   Colour = 0x62cf8eff
	Sky     Colour = 0x72c4f5ff
	Red     Colour = 0xf5847aff
)

// Fade returns c with its opacity multiplied by share, from 0 to 1.
func (c Colour) Fade(share float64) Colour {
	return c&^0xff | Colour(float64(c&0xff)*min(max(share, 0), 1))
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
)
