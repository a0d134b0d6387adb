package overlay

import (
	"image"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

// layout places the panels in a column at each side of the avatar.
type layout struct {
	memory, counts, events image.Rectangle
	chart, details, search image.Rectangle
	free                   image.Rectangle
}

const (
	minColumn = 228
	maxColumn = 292
	// The heights of panels that do not stretch.
	countsHeight  = 172
	detailsHeight = 74
	searchHeight  = 44
	sliderHeight  = 22
	// mapTrim is the height of the map's panel, less the map.
	mapTrim = 104
)

func layOut(screen image.Rectangle, operator bool) layout {
	column := min(max(screen.Dx()*23/100, minColumn), maxColumn)
	l := layout{free: screen}
	left := kit.CutLeft(&l.free, column+2*kit.Gap).Inset(kit.Gap)
	right := kit.CutRight(&l.free, column+2*kit.Gap).Inset(kit.Gap)
	next := func(column *image.Rectangle, height int) image.Rectangle {
		place := kit.CutTop(column, height)
		kit.CutTop(column, kit.Gap)
		return place
	}

	memory := min(screen.Dy()/4, 156)
	if operator {
		memory += sliderHeight
	}
	l.memory = next(&left, memory)
	l.counts = next(&left, countsHeight)
	l.events = next(&left, eventsTrim+maxEvents*eventHeight)

	below := detailsHeight + kit.Gap
	if operator {
		below += searchHeight + kit.Gap + kit.Line + 2*matchHeight
	}
	l.chart = next(&right, min(column-2*kit.Pad+mapTrim, right.Dy()-below))
	l.details = next(&right, detailsHeight)
	l.search = right
	return l
}
