package overlay

import (
	"fmt"
	"image"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// showCounts gives what is in memory, and how long ticks and frames take.
func (o *Overlay) showCounts(s *kit.Screen, place image.Rectangle) {
	p, area := s.Card("counts", place)
	r, now := o.report, o.history.latest()

	figures, column := kit.CutTop(&area, 40), area.Dx()/4
	for _, figure := range [...]struct {
		label string
		count uint32
	}{{"cells", r.GetCellsLoaded()}, {"regions", r.GetRegions()}, {"entities", r.GetInstances()}, {"players", r.GetPlayers()}} {
		box := kit.CutLeft(&figures, column)
		p.TextCentre(kit.CutTop(&box, 22), brief(figure.count), kit.Heading, kit.Ink)
		p.TextCentre(kit.CutTop(&box, 14), figure.label, kit.Small, kit.Muted)
	}
	pair := func(label, value string) {
		line := kit.CutTop(&area, 16)
		p.Text(kit.CutLeft(&line, 44), label, kit.Small, kit.Muted)
		p.TextRight(line, value, kit.Small, kit.Ink)
	}
	pair("In all", fmt.Sprintf("%s loaded, %s unloaded",
		humanize.Comma(int64(r.GetCellsLoadedTotal())), humanize.Comma(int64(r.GetCellsUnloadedTotal()))))
	pair("Client", english.Plural(now.clientCells, "cell", "")+", "+english.Plural(now.drawing.Textures, "texture", ""))

	timing := func(label, value string, floorMS float64, colour kit.Colour, ms func(sample) float64) {
		kit.CutTop(&area, 5)
		pair(label, value)
		graph := kit.CutTop(&area, 20)
		p.Round(graph, 3, kit.Well)
		graph = graph.Inset(2)
		o.history.plot(p, graph, max(o.history.within(graph).peak(ms), floorMS), colour, colour.Fade(0.25), ms)
	}
	timing("Tick", fmt.Sprintf("%.2f ms, p99 %.1f ms", r.GetTickMs(), r.GetTickP99Ms()), 2, kit.Gold,
		func(s sample) float64 { return s.tickMS })
	timing("Frame", fmt.Sprintf("%.0f fps, %.1f ms, p99 %.0f ms", now.drawing.FPS, ms(now.drawing.Frame), ms(now.drawing.FrameP99)), 34, kit.Sky,
		func(s sample) float64 { return ms(s.drawing.Frame) })
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// brief keeps a count to five characters.
func brief(n uint32) string {
	switch {
	case n >= 1e7:
		return fmt.Sprintf("%dM", n/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%dk", n/1e3)
	}
	return fmt.Sprint(n)
}
