package overlay

import (
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// historyLength is more reports than the widest graph has room for.
const historyLength = 150

// sample is what the graphs keep of one report.
type sample struct {
	worldBytes, budgetBytes int64
	tickMS                  float64
	drawing                 Drawing
	clientCells             int
}

// history holds the latest samples, oldest first.
type history []sample

func (h *history) add(s sample) { *h = append((*h)[max(len(*h)+1-historyLength, 0):], s) }

func (h history) latest() sample {
	if len(h) == 0 {
		return sample{}
	}
	return h[len(h)-1]
}

// barWidth is the room that a sample takes in a graph.
const barWidth = 2

// within returns the samples that fit in r.
func (h history) within(r image.Rectangle) history { return h[max(len(h)-r.Dx()/barWidth, 0):] }

func (h history) peak(value func(sample) float64) float64 {
	var peak float64
	for _, s := range h {
		peak = max(peak, value(s))
	}
	return peak
}

// plot draws a line with the newest sample at the right of r, and fills beneath
// it. Values above top are left out of the line.
func (h history) plot(p *kit.Panel, r image.Rectangle, top float64, line, fill kit.Colour, value func(sample) float64) {
	h = h.within(r)
	var before int
	for i, s := range h {
		x, v := r.Max.X-(len(h)-i)*barWidth, value(s)
		y := r.Max.Y - 1 - int(min(max(v/top, 0), 1)*float64(r.Dy()-1))
		if i == 0 {
			before = y
		}
		if fill != 0 {
			p.Fill(image.Rect(x, y, x+barWidth, r.Max.Y), fill)
		}
		if v <= top {
			p.Fill(image.Rect(x, min(y, before), x+1, max(y, before)+1), line)
			p.Fill(kit.Rect(x+1, y, barWidth-1, 1), line)
		}
		before = y
	}
}
