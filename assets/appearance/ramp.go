package appearance

// ramp is one material from darkest to lightest, with its own colour in the middle.
type ramp [5]Colour

func rgb(r, g, b int) Colour { return Colour(r<<16 | g<<8 | b) }

func (c Colour) channels() (r, g, b int) {
	return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff)
}

// toward returns c moved some 256ths of the way to another colour.
func (c Colour) toward(other Colour, share int) Colour {
	r, g, b := c.channels()
	r2, g2, b2 := other.channels()
	return rgb(r+(r2-r)*share/256, g+(g2-g)*share/256, b+(b2-b)*share/256)
}

func (c Colour) times(other Colour) Colour {
	r, g, b := c.channels()
	r2, g2, b2 := other.channels()
	return rgb(r*r2/0xff, g*g2/0xff, b*b2/0xff)
}

// dyeRamp shades a colour as a pixel artist would: shadows lean to violet and
// lights to yellow.
func dyeRamp(c Colour) ramp {
	// Black and white are drawn in a little, to leave room for shade and light.
	r, g, b := c.channels()
	base := rgb(0x1c+r*0xd4/0xff, 0x14+g*0xd8/0xff, 0x1a+b*0xcc/0xff)
	r, g, b = base.channels()
	// Light adds to the colour's own hue first, or dark cloth would turn grey.
	bright := rgb(min(r*3/2+16, 0xff), min(g*3/2+16, 0xff), min(b*5/4+16, 0xff))
	return ramp{
		base.times(0x807498).toward(0x241c38, 48),
		base.times(0xbeb6d0).toward(0x302448, 16),
		base,
		base.toward(bright, 112).toward(0xfff0c0, 12),
		bright.toward(0xfff4d0, 48),
	}
}

// skinRamp blends between complexions. Its last tone is the blush of the cheeks.
func skinRamp(darkness uint8) (r ramp) {
	complexions := [...]ramp{
		{0xc89088, 0xf0bca4, 0xffe4cc, 0xfff2e0, 0xfcb8a8},
		{0xb87c68, 0xe4a888, 0xfcd0a8, 0xffe2c0, 0xf0a890},
		{0x905848, 0xbc8060, 0xe0a878, 0xecbe90, 0xd88c68},
		{0x603834, 0x845240, 0xa87050, 0xbc8660, 0xb0624c},
		{0x38222a, 0x52322e, 0x6c4434, 0x845840, 0x7c4036},
	}
	from, share := darkness/64, int(darkness%64)*4
	for tone := range r {
		r[tone] = complexions[from][tone].toward(complexions[from+1][tone], share)
	}
	return r
}

// dye is all that decides the colours of a layer's greys.
type dye struct {
	colour   Colour
	skin     bool
	darkness uint8
}

func dyeOf(layer Layer, p Params) dye {
	d := dye{colour: layer.Tint & White}
	switch layer.Type {
	case TypeSkin:
		d.skin, d.darkness = true, p.Skin
	case TypeHair:
		d.colour = d.colour.times(p.Hair)
	case TypeEyes:
		d.colour = d.colour.times(p.Eyes)
	}
	return d
}

func (d dye) ramp() ramp {
	if !d.skin {
		return dyeRamp(d.colour)
	}
	r := skinRamp(d.darkness)
	for tone := range r {
		r[tone] = r[tone].times(d.colour)
	}
	return r
}

// SkinColour returns the colour that a value of [Params.Skin] gives, for a swatch.
func SkinColour(skin uint8) Colour { return skinRamp(skin)[2] }
