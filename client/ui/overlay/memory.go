package overlay

import (
	"fmt"
	"image"
	"math"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/kit"
)

// showMemory graphs world data against the budget.
func (o *Overlay) showMemory(s *kit.Screen, place image.Rectangle, operator bool) {
	p, area := s.Card("memory", place)
	used, budget := o.report.GetWorldBytes(), max(o.report.GetBudgetBytes(), 1)
	top := kit.CutTop(&area, 20)
	heading(p, top, "Memory")
	if o.report == nil {
		p.Text(area, "Waiting for the server…", kit.Body, kit.Muted)
		return
	}
	p.TextRight(top, size(used)+" of "+size(budget), kit.Strong, kit.Ink)
	if operator {
		o.showBudget(p, kit.CutBottom(&area, sliderHeight))
	}

	share := float64(used) / float64(budget)
	colour, ink := kit.Green, kit.Muted
	state, pressed := describePressure(share, o.report.Pressure)
	if pressed {
		colour, ink = kit.Gold, kit.Gold
	}
	lines := s.Wrap(state, kit.Small, area.Dx())
	lines = lines[:min(len(lines), 3)]
	words := kit.CutBottom(&area, 14*len(lines)+2)
	for _, line := range lines {
		p.Text(kit.CutTop(&words, 14), line, kit.Small, ink)
	}
	gauge := kit.Centred(kit.CutBottom(&area, 14), area.Dx(), 4)
	p.Round(gauge, 2, kit.Raised)
	p.Round(kit.CutLeft(&gauge, max(int(share*float64(gauge.Dx())), 4)), 2, colour)

	kit.CutTop(&area, 4)
	p.Round(area, 4, kit.Well)
	graph := area.Inset(2)
	world := func(s sample) float64 { return float64(s.worldBytes) }
	ceiling := graphCeiling(o.history.within(graph).peak(world), float64(budget))
	o.history.plot(p, graph, ceiling, colour, colour.Fade(0.25), world)
	o.history.plot(p, graph, ceiling, kit.Red, 0, func(s sample) float64 { return float64(s.budgetBytes) })
	scale := kit.Rect(graph.Min.X+3, graph.Min.Y, graph.Dx()-6, 14)
	p.Text(scale, size(int64(ceiling)), kit.Small, kit.Muted)
	if ceiling < float64(budget) {
		p.TextRight(scale, "budget ↑", kit.Small, kit.Red)
	} else {
		p.TextRight(scale, "budget", kit.Small, kit.Red)
	}
}

// evictingShare is the share of the budget above which the server unloads idle
// cells before their time.
const evictingShare = 0.75

func describePressure(share float64, reported string) (state string, pressed bool) {
	switch {
	case reported != "":
		return kit.Sentence(reported), true
	case share > evictingShare:
		return fmt.Sprintf("%.1f%%: idle cells are unloading early", 100*share), true
	}
	return fmt.Sprintf("%.1f%% of the budget, no pressure", 100*share), false
}

// graphCeiling takes in the budget when use is anywhere near it. Otherwise it
// fits the peak, so that loading and unloading still show.
func graphCeiling(peak, budget float64) float64 {
	if peak*8 >= budget {
		return max(peak, budget) * 1.5
	}
	return math.Exp2(math.Ceil(math.Log2(max(peak*1.3, 1024))))
}

// budgetSlider is the budget that an operator has chosen.
type budgetSlider struct {
	// chosen shows in place of the reported budget until that has caught up.
	chosen, sent int64
	sending      bool
	// most only grows, so that the scale never shifts under the knob.
	most int64
}

func (o *Overlay) showBudget(p *kit.Panel, area image.Rectangle) {
	b, budget := &o.budget, o.report.BudgetBytes
	b.most = max(b.most, budget, 1<<30)
	scale := logScale{max(o.report.MinBudgetBytes, 1), b.most}
	if b.chosen == budget {
		b.chosen, b.sent = 0, 0
	} else if b.chosen != 0 {
		budget = b.chosen
	}
	p.Text(kit.CutLeft(&area, 44), "Budget", kit.Small, kit.Ink)
	if share, dragged := p.Slider(area, scale.share(budget)); dragged {
		b.chosen = scale.bytes(share)
	}
	if b.chosen == 0 || b.chosen == b.sent || b.sending {
		return
	}
	b.sent, b.sending = b.chosen, true
	o.host.Await(o.client.SetBudget(b.chosen), func(outcome client.Outcome) {
		b.sending = false
		if outcome.Err != nil {
			b.chosen, b.sent = 0, 0
		}
	})
}

// logScale spreads sizes so that each doubling takes the same room.
type logScale struct{ least, most int64 }

func (l logScale) span() float64 { return max(math.Log2(float64(l.most)/float64(l.least)), 1) }

func (l logScale) share(bytes int64) float64 {
	return math.Log2(float64(max(bytes, l.least))/float64(l.least)) / l.span()
}

// bytes is the inverse of share, rounded to a quarter of a power of two.
func (l logScale) bytes(share float64) int64 {
	if share <= 0 {
		return l.least
	}
	exact := float64(l.least) * math.Exp2(share*l.span())
	step := math.Exp2(math.Floor(math.Log2(exact)) - 2)
	return max(int64(math.Round(exact/step)*step), l.least)
}
