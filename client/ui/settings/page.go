package settings

import (
	"fmt"
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	pageWidth = 560
	rowHeight = 30
	listRows  = 9
)

// Page is the menu that changes the settings. The zero value has just opened.
type Page struct {
	tab      int
	controls controls
}

// Show adds the page to a frame, and reports whether the player has left it.
func (page *Page) Show(s *kit.Screen, current *Settings) (left bool) {
	const tabsHeight = kit.Control + kit.Pad
	p, area := s.Page("settings", "Settings", pageWidth, tabsHeight+(listRows+1)*rowHeight+kit.Line+kit.FooterHeight)
	tabs := kit.CutTop(new(kit.CutTop(&area, tabsHeight)), kit.Control)
	page.tab = p.Tabs(&tabs, page.tab, "Picture and sound", "Controls")
	footer := kit.CutBottom(&area, kit.FooterHeight)
	if page.tab == 0 {
		showOptions(p, area, &current.Options)
	} else {
		page.controls.show(p, area, &current.Bindings)
	}
	reset := kit.FooterEnd(footer)
	clicked := p.Footer(&footer, "Back")
	switch {
	case !p.Button(reset, "Reset this tab"):
	case page.tab == 0:
		current.Options = Usual().Options
	default:
		current.Bindings, page.controls.note = Usual().Bindings, "The controls are the usual ones again."
	}
	return clicked != ""
}

func showOptions(p *kit.Panel, area image.Rectangle, o *Options) {
	row := func(label string) image.Rectangle {
		r := kit.CutTop(new(kit.CutTop(&area, rowHeight+5)), kit.Control)
		p.Text(kit.CutLeft(&r, 190), label, kit.Strong, kit.Ink)
		return r
	}
	o.FullScreen = p.Switch(row("Full screen"), o.FullScreen)
	o.InterfaceScale = chooseScale(p, row("Interface size"), o.InterfaceScale)
	o.Hints = p.Switch(row("Hints for the controls"), o.Hints)
	p.Fill(kit.CutTop(new(kit.CutBottom(new(kit.CutTop(&area, 22)), 14)), 2), kit.Raised)
	o.Volume.Muted = !p.Switch(row("Sound"), !o.Volume.Muted)
	volume := func(label string, percent *int) {
		r := row(label)
		p.TextRight(kit.CutRight(&r, 44), fmt.Sprint(*percent, "%"), kit.Body, kit.Muted)
		if share, moved := p.Slider(r, float64(*percent)/100); moved {
			*percent = int(share*100 + 0.5)
		}
	}
	volume("Volume", &o.Volume.Master)
	volume("Effects", &o.Volume.Effects)
	volume("Ambience", &o.Volume.Ambience)
	volume("Music", &o.Volume.Music)
}

// chooseScale is no slider, which would move under the mouse that drags it.
func chooseScale(p *kit.Panel, r image.Rectangle, percent int) int {
	const step = 25
	var labels []string
	for size := minScale; size <= maxScale; size += step {
		labels = append(labels, fmt.Sprint(size, "%"))
	}
	at := (percent - minScale) / step
	if labels[at] = fmt.Sprint(percent, "%"); p.Screen.Cramped() {
		labels[at] += ", as far as the window allows"
	}
	if chosen := p.Choice(r, at, labels...); chosen != at {
		return minScale + chosen*step
	}
	return percent
}
