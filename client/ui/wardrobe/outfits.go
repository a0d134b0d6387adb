package wardrobe

import (
	"image"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// outfits is the tab with the named outfits.
type outfits struct {
	name  kit.Field
	first int
	// doomed is the outfit that one more click will forget.
	doomed string
}

func newOutfits() outfits {
	return outfits{name: kit.Field{Prompt: "A name for what you are wearing", Limit: protocol.MaxName}}
}

func (w *Window) showOutfits(p *kit.Panel, area image.Rectangle, names []string) {
	o, top := &w.outfits, kit.CutTop(&area, kit.Control+4)
	name, label := strings.TrimSpace(o.name.Text()), "Keep"
	if slices.ContainsFunc(names, func(kept string) bool { return strings.EqualFold(kept, name) }) {
		label = "Replace"
	}
	keep := p.Button(kit.CutRight(&top, 76), label)
	kit.CutRight(&top, 6)
	switch keep = p.Field(top, &o.name) == kit.Entered || keep; {
	case keep && name == "":
		p.Screen.Focus(&o.name)
	case keep:
		p.Screen.Focus(nil)
		w.host.Await(w.client.NamedOutfit(protocol.NamedOutfit_VERB_KEEP, name), func(outcome client.Outcome) {
			if outcome.Err == nil {
				o.name.SetText("")
			}
		})
	}
	p.Text(kit.CutTop(&area, 22), "An outfit lists your garments, their order and your attachments.", kit.Small, kit.Muted)
	rule(p, &area)
	if len(names) == 0 {
		p.TextCentre(area, "You have kept no outfits yet.", kit.Body, kit.Muted)
	}

	const height = kit.Control + 6
	var last int
	o.first, last = p.Scroll(&area, o.first, len(names), height)
	for _, name := range names[o.first:last] {
		row := kit.CutTop(&area, height).Inset(3)
		forget, label := kit.CutRight(&row, 70), "Forget"
		if o.doomed == name && !p.Pointed(forget) {
			o.doomed = ""
		} else if o.doomed == name {
			label = "Really?"
		}
		if clicked := p.Toggle(forget, label, o.doomed == name); clicked && o.doomed == name {
			w.host.Await(w.client.NamedOutfit(protocol.NamedOutfit_VERB_FORGET, name), nil)
			o.doomed = ""
		} else if clicked {
			o.doomed = name
		}
		kit.CutRight(&row, 4)
		if p.Button(kit.CutRight(&row, 60), "Wear") {
			w.host.Await(w.client.NamedOutfit(protocol.NamedOutfit_VERB_WEAR, name), nil)
		}
		p.Text(row, name, kit.Body, kit.Ink)
	}
}
