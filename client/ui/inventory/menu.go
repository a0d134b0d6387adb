package inventory

import (
	"cmp"
	"fmt"
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	menuWidth    = 200
	tooltipWidth = 250
	moveHeight   = kit.Control + 3
)

// menu lists what can be done with one item.
type menu struct {
	item ref.Num
	side *pane
	slot image.Rectangle
	// count is how many a move takes. Zero means all.
	count int
}

func (w *Window) showMenu(s *kit.Screen) {
	m := &w.menu
	item, ok := m.side.find(m.item)
	if !ok {
		*m = menu{}
		return
	}
	count := min(cmp.Or(m.count, item.count), item.count)
	moves := movesFor(item, count, w.own.listing, w.chest.listing, w.host.PlayersInReach())
	height := 2*kit.Gap + 2 + kit.Control + max(len(moves), 1)*moveHeight
	if item.count > 1 {
		height += moveHeight
	}
	p, area := s.Menu("item", s.Beside(m.slot, menuWidth, height))
	top := kit.CutTop(&area, kit.Control)
	if item.count > 1 {
		amount := fmt.Sprintf("%d of %d", count, item.count)
		p.TextRight(kit.CutRight(&top, s.Width(amount, kit.Small)+kit.Gap), amount, kit.Small, kit.Ink)
		m.count = showAmount(p, kit.CutTop(&area, moveHeight).Inset(2), count, item.count)
	}
	p.Text(top, item.name, kit.Strong, kit.Gold)
	if len(moves) == 0 {
		p.Text(area, "You must keep hold of it.", kit.Small, kit.Muted)
	}
	done := p.Dismissed() || (s.Input.Click || s.Input.RightClick) && !p.Pointed(p.Area())
	for _, move := range moves {
		button := kit.CutTop(new(kit.CutTop(&area, moveHeight)), kit.Control)
		if p.Prefer(button); p.Button(button, move.label) {
			w.perform(item, count, move)
			done = true
		}
	}
	if done {
		*m = menu{}
	}
}

func showAmount(p *kit.Panel, r image.Rectangle, count, most int) int {
	// The slider steps for keys, so these two are the mouse's alone.
	step := func(button image.Rectangle, label string, by int) {
		p.Round(button, 4, kit.Raised)
		if p.TextCentre(button, label, kit.Strong, kit.Ink); p.Screen.Input.Click && p.Pointed(button) {
			count = min(max(count+by, 1), most)
		}
	}
	step(kit.CutLeft(&r, 22), "−", -1)
	step(kit.CutRight(&r, 22), "+", 1)
	return p.Amount(r, count, 1, most)
}

// notes lists what a tooltip says of an item, after its description.
func notes(e entry) (lines []string) {
	if e.point != "" {
		lines = append(lines, "Worn: "+kit.PointName(e.point))
	}
	if e.bound {
		lines = append(lines, "Cannot be dropped or given")
	}
	return lines
}

func (w *Window) showTooltip(s *kit.Screen, at spot) {
	const lineHeight = kit.Line - 2
	e, title := at.item, at.item.name
	if e.count > 1 {
		title = fmt.Sprintf("%s ×%d", e.name, e.count)
	}
	quick, ok := w.quickMove(at)
	hints := s.ClickHints("Choose", quick.label)
	if !ok {
		hints = hints[:1]
	}
	described, noted := s.Wrap(e.record.Description, kit.Body, tooltipWidth-2*kit.Pad), notes(e)
	height := 2*kit.Gap + 22 + (len(described)+len(noted))*lineHeight + kit.Control
	p := s.Label("tooltip", s.Beside(at.slot, tooltipWidth, height))
	p.Frame(p.Area())
	area := image.Rect(kit.Pad, kit.Gap, tooltipWidth-kit.Pad, height-kit.Gap)
	p.Text(kit.CutTop(&area, 22), title, kit.Strong, kit.Gold)
	for _, line := range described {
		p.Text(kit.CutTop(&area, lineHeight), line, kit.Body, kit.Ink)
	}
	for _, line := range noted {
		p.Text(kit.CutTop(&area, lineHeight), line, kit.Small, kit.Sky)
	}
	p.Hints(kit.CutLeft(&area, s.HintsWidth(hints...)), hints...)
}
