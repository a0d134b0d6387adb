package overlay

import (
	"fmt"
	"image"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

// stateCount is the number of states in a cell's life.
const stateCount = protocol.CellState_CELL_STATE_UNLOADED + 1

// describe returns a state's name and colour.
func describe(state protocol.CellState) (string, kit.Colour) {
	switch state {
	case protocol.CellState_CELL_STATE_WANTED:
		return "wanted", 0xd9dee8ff
	case protocol.CellState_CELL_STATE_LOADING:
		return "loading", 0xf4c765ff
	case protocol.CellState_CELL_STATE_ACTIVE:
		return "active", 0x4fbf7fff
	case protocol.CellState_CELL_STATE_IDLE:
		return "idle", 0x4a7fd0ff
	case protocol.CellState_CELL_STATE_SAVING:
		return "saving", 0xc58af0ff
	case protocol.CellState_CELL_STATE_UNLOADED:
		return "unloaded", 0xe0675eff
	}
	return "unknown", kit.Muted
}

func cellName(x, y int32) string { return fmt.Sprintf("%d, %d", x, y) }

func size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

// showDetails describes the cell that is pointed at.
func (o *Overlay) showDetails(s *kit.Screen, place image.Rectangle, avatar grid.Spot) {
	p, area := s.Card("details", place)
	cell, region := o.pointed, o.pointed.Region()
	title := "Cell " + cellName(cell.X, cell.Y)
	if cell == avatar.Cell() {
		title += " (here)"
	}
	top := kit.CutTop(&area, 20)
	heading(p, kit.CutLeft(&top, s.Width(title, kit.Strong)+kit.Gap), title)
	p.TextRight(top, "region "+cellName(region.X, region.Y), kit.Small, kit.Muted)

	for _, c := range o.report.GetCells() {
		if c.X != cell.X || c.Y != cell.Y {
			continue
		}
		name, colour := describe(c.State)
		line := kit.CutTop(&area, kit.Line)
		p.Text(kit.CutLeft(&line, s.Width(name, kit.Strong)+kit.Gap), name, kit.Strong, colour)
		p.Text(line, c.Reason, kit.Body, kit.Ink)
		facts := fmt.Sprintf("for %v", tick.Tick(c.Ticks).Duration().Truncate(time.Second))
		if c.Bytes > 0 {
			facts += fmt.Sprintf("  ·  %s  ·  %s", size(int64(c.Bytes)), english.Plural(int(c.Instances), "entity", ""))
		}
		p.Text(area, facts, kit.Small, kit.Muted)
		return
	}
	p.Text(kit.CutTop(&area, kit.Line), "Not in memory", kit.Body, kit.Ink)
	p.Text(area, "It loads when a player comes near.", kit.Small, kit.Muted)
}
