package overlay

import (
	"fmt"
	"image"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	needColour  = kit.Ink
	reachColour = kit.Colour(0x6fe3e8ff)
	matchColour = kit.Colour(0xff6fd0ff)
	// maxNames keeps a crowd from burying the map in text.
	maxNames = 12
)

// showMap shows the map of cells, with its buttons and legend.
func (o *Overlay) showMap(s *kit.Screen, place image.Rectangle, status client.Status, avatar grid.Spot) {
	card, area := s.Card("map card", place)
	m := &o.chart
	top := kit.CutTop(&area, 24)
	heading(card, top, "Cells")
	button := func(width int) image.Rectangle {
		defer kit.CutRight(&top, 4)
		return kit.CutRight(&top, width)
	}
	if status.Welcome.GetSandbox() && card.Toggle(button(54), "Fly", o.host.Flying()) {
		o.host.ToggleFlying()
	}
	if card.Button(button(24), "+") {
		m.zoomBy(2)
	}
	if card.Button(button(24), "−") {
		m.zoomBy(-2)
	}
	if (m.panned || m.zoomed) && card.Button(button(48), "Reset") {
		m.panned, m.zoomed = false, false
	}
	kit.CutTop(&area, 6)
	showLegend(card, kit.CutBottom(&area, 48))
	kit.CutBottom(&area, 8)

	p := s.Panel("map", area.Add(place.Min))
	m.size = area.Size()
	m.follow(avatar)
	m.steer(p)
	if p.Pointed(p.Area()) {
		o.pointed = m.cellAt(p.Pointer())
	}
	p.Fill(p.Area(), kit.Well)
	m.drawGrid(p, 1, 0xffffff0d)
	m.drawCells(p, o.report.GetCells())
	m.drawGrid(p, grid.RegionCells, regionBorder.Fade(min(0.25+float64(m.zoom)/16, 0.8)))
	if o.pointed != avatar.Cell() {
		p.Outline(m.rect(o.pointed.Around(0)).Inset(-1), 0, kit.Gold)
	}
	m.drawViewers(p, o.report.GetViewers(), status.Welcome.GetName())
	for _, match := range o.search.matches {
		if pos, ok := onMap(spotOf(match), m.space); ok {
			marker(p, m.point(pos), 2, matchColour)
		}
	}
	own := m.point(avatar.Pos)
	marker(p, own, 3, kit.Ink)
	// Others' names go to the right of their dots, so this goes to the left.
	you := kit.Rect(own.X-32, own.Y-7, 26, 14)
	p.Round(you, 3, kit.Ink)
	p.TextCentre(you, "you", kit.SmallStrong, kit.Night)

	x, y := grid.TileAt(avatar.Pos)
	whole := p.Area().Inset(4)
	foot := kit.CutBottom(&whole, 12)
	// In flight this changes in every frame. A label of its own spares the map.
	where := s.Label("position", foot.Add(area.Min).Add(place.Min).Inset(-1))
	where.Text(where.Area(), fmt.Sprintf("x %d  y %d", x, y), kit.Small, kit.Muted)
	p.TextRight(foot, "drag · scroll", kit.Small, kit.Muted.Fade(0.6))
}

// drawGrid draws a line at every so many cells, unless they would crowd.
func (m *cellMap) drawGrid(p *kit.Panel, cells int32, colour kit.Colour) {
	step := int(cells) * m.zoom
	if step < 6 {
		return
	}
	first := m.cellAt(image.Point{})
	corner := m.point(grid.Cell{X: first.X &^ (cells - 1), Y: first.Y &^ (cells - 1)}.Origin())
	for x := corner.X; x < m.size.X; x += step {
		p.Fill(kit.Rect(x, 0, 1, m.size.Y), colour)
	}
	for y := corner.Y; y < m.size.Y; y += step {
		p.Fill(kit.Rect(0, y, m.size.X, 1), colour)
	}
}

func (m *cellMap) drawCells(p *kit.Panel, cells []*protocol.CellReport) {
	for _, c := range cells {
		_, colour := describe(c.State)
		// What is on its way out dims with age, so that a trail shows its direction.
		seconds := tick.Tick(c.Ticks).Duration().Seconds()
		switch c.State {
		case protocol.CellState_CELL_STATE_IDLE:
			colour = colour.Fade(max(1-seconds/20, 0.55))
		case protocol.CellState_CELL_STATE_UNLOADED:
			colour = colour.Fade(max(0.9-seconds/5, 0.25))
		}
		r := m.rect(grid.Cell{X: c.X, Y: c.Y}.Around(0))
		if m.zoom >= 4 {
			r.Min = r.Min.Add(image.Pt(1, 1))
		}
		p.Fill(r, colour)
	}
}

func (m *cellMap) drawViewers(p *kit.Panel, viewers []*protocol.ViewerReport, self string) {
	claim := func(a *protocol.Area, margin int, colour kit.Colour) {
		if area := a.Grid(); !area.Empty() {
			r := m.rect(area).Inset(-margin)
			r.Max = r.Max.Add(image.Pt(1, 1))
			p.Outline(r, 0, colour)
		}
	}
	for _, v := range viewers {
		claim(v.Reach, 1, reachColour)
		claim(v.Need, 0, needColour)
	}
	names := 0
	for _, v := range viewers {
		at := m.point(gmath.Vec{X: v.X, Y: v.Y})
		if v.Name == self || !at.In(p.Area()) {
			continue
		}
		marker(p, at, 2, kit.Gold)
		if names++; names <= maxNames {
			label := kit.Rect(at.X+5, at.Y-7, p.Screen.Width(v.Name, kit.Small)+6, 14)
			p.Round(label, 3, kit.Shade)
			p.TextCentre(label, v.Name, kit.Small, kit.Gold)
		}
	}
}

func marker(p *kit.Panel, at image.Point, radius int, colour kit.Colour) {
	p.Dot(at, radius+1, kit.Night)
	p.Dot(at, radius, colour)
}

func showLegend(p *kit.Panel, area image.Rectangle) {
	next := 0
	entry := func(name string) image.Rectangle {
		width := area.Dx() / 3
		r := kit.Rect(area.Min.X+next%3*width, area.Min.Y+next/3*16, width+kit.Gap, 16)
		next++
		swatch := kit.Centred(kit.CutLeft(&r, 10), 10, 10)
		kit.CutLeft(&r, 5)
		p.Text(r, name, kit.Small, kit.Ink)
		return swatch
	}
	for state := range stateCount {
		name, colour := describe(state)
		p.Round(entry(name), 2, colour)
	}
	p.Outline(entry("need"), 0, needColour)
	p.Outline(entry("prefetch"), 0, reachColour)
	p.Fill(kit.Centred(entry("region"), 10, 2), regionBorder)
}
