package kit

import (
	"image"
	"math"
)

// Opaque returns the colour 0xRRGGBB.
func Opaque(rgb uint32) Colour { return Colour(rgb<<8 | 0xff) }

// Spectrum is a [Panel.Slider] whose track shows the colour at each share.
func (p *Panel) Spectrum(r image.Rectangle, share float64, colour func(share float64) Colour) (float64, bool) {
	const bands = 32
	share, moved := p.slide(r, share, slideSteps)
	track := Centred(r, r.Dx()-2*knob, 8)
	for i := range bands {
		band := image.Rect(track.Min.X+i*track.Dx()/bands, track.Min.Y, track.Min.X+(i+1)*track.Dx()/bands, track.Max.Y)
		p.Fill(band, colour((float64(i)+0.5)/bands))
	}
	at := image.Pt(track.Min.X+int(share*float64(track.Dx())), track.Min.Y+4)
	p.knob(at, colour(share))
	return share, moved
}

// PickerHeight is the room that [Panel.Picker] takes.
const PickerHeight = 24 + 3*Line

// Picker is the state of a colour chooser. It remembers the hue of a grey, so
// that moving one slider never moves another.
type Picker struct{ shade hsv }

// hsv is hue, saturation and value, each from 0 to 1.
type hsv [3]float64

// Picker shows swatches, and sliders for any other colour. It returns the colour,
// as 0xRRGGBB, and whether the player has just changed it.
func (p *Panel) Picker(r image.Rectangle, state *Picker, rgb uint32, swatches []uint32) (uint32, bool) {
	before := rgb
	rgb = p.Swatches(CutTop(&r, 24), rgb, swatches)
	if state.shade.rgb() != rgb {
		state.shade = toHSV(rgb)
	}
	for i, label := range [...]string{"Hue", "Strength", "Light"} {
		line := CutTop(&r, Line)
		p.Text(CutLeft(&line, 56), label, Small, Muted)
		share, dragged := p.Spectrum(line, state.shade[i], func(share float64) Colour {
			shade := state.shade
			if shade[i] = share; i == 0 {
				shade[1], shade[2] = 0.75, 0.9
			}
			return Opaque(shade.rgb())
		})
		if dragged {
			state.shade[i] = share
			rgb = state.shade.rgb()
		}
	}
	return rgb, rgb != before
}

func (c hsv) rgb() (rgb uint32) {
	for _, phase := range [...]float64{5, 3, 1} {
		k := math.Mod(phase+6*c[0], 6)
		rgb = rgb<<8 | uint32(math.Round(255*c[2]*(1-c[1]*max(min(k, 4-k, 1), 0))))
	}
	return rgb
}

func toHSV(rgb uint32) hsv {
	r, g, b := float64(rgb>>16&0xff), float64(rgb>>8&0xff), float64(rgb&0xff)
	top := max(r, g, b)
	span := top - min(r, g, b)
	if span == 0 {
		return hsv{0, 0, top / 255}
	}
	sixths := 4 + (r-g)/span
	switch top {
	case r:
		sixths = math.Mod(6+(g-b)/span, 6)
	case g:
		sixths = 2 + (b-r)/span
	}
	return hsv{sixths / 6, span / top, top / 255}
}
