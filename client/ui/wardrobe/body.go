package wardrobe

import (
	"image"
	"math"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// body is the tab with the sliders.
type body struct {
	draft      draft[appearance.Params]
	hair, eyes kit.Picker
}

var (
	hairColours = []uint32{0x201c24, 0x40281c, 0x6b4226, 0xa0522d, 0xd0682c, 0xe0b860, 0xf0e0b0, 0xa8a8b0, 0xf4f4f4, 0xe070a8, 0x4878d0, 0x48a078}
	eyeColours  = []uint32{0x282028, 0x5c3820, 0xa07830, 0x48884c, 0x3f6f9f, 0x70b0e0, 0x808890, 0x8050b0}
)

// slider changes one of a body's parameters.
type slider struct {
	label string
	show  func(image.Rectangle)
}

func sliders(p *kit.Panel, params *appearance.Params) []slider {
	of := func(value *uint8, slide func(image.Rectangle, float64) (float64, bool)) func(image.Rectangle) {
		return func(r image.Rectangle) {
			if share, moved := slide(r, float64(*value)/255); moved {
				*value = uint8(math.Round(share * 255))
			}
		}
	}
	tones := func(r image.Rectangle, share float64) (float64, bool) {
		return p.Spectrum(r, share, func(share float64) kit.Colour { return kit.Opaque(uint32(appearance.SkinColour(uint8(share * 255)))) })
	}
	return []slider{{"Height", of(&params.Height, p.Slider)}, {"Build", of(&params.Build, p.Slider)}, {"Skin tone", of(&params.Skin, tones)}}
}

func (w *Window) showBody(p *kit.Panel, area image.Rectangle) {
	before := w.params()
	params := before
	for _, s := range sliders(p, &params) {
		row := kit.CutTop(&area, 32)
		p.Text(kit.CutLeft(&row, 76), s.label, kit.Strong, kit.Ink)
		s.show(row)
	}
	picker := func(label string, state *kit.Picker, value *appearance.Colour, swatches []uint32) {
		rule(p, &area)
		p.Text(kit.CutTop(&area, 22), label, kit.Strong, kit.Ink)
		rgb, _ := p.Picker(kit.CutTop(&area, kit.PickerHeight), state, uint32(*value), swatches)
		*value = appearance.Colour(rgb)
	}
	picker("Hair colour", &w.body.hair, &params.Hair, hairColours)
	picker("Eye colour", &w.body.eyes, &params.Eyes, eyeColours)
	if p.Button(kit.CutLeft(new(kit.CutBottom(&area, kit.Control)), 110), "Reset sliders") {
		params = appearance.DefaultParams()
	}
	if params != before {
		w.body.draft.set(params)
	}
}

// rule draws a line across the top of area, and cuts its room.
func rule(p *kit.Panel, area *image.Rectangle) {
	p.Fill(kit.Centred(kit.CutTop(area, 13), area.Dx(), 1), kit.Edge)
}
