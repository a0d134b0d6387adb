package server

import (
	"math"
	"slices"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/tick"
)

const (
	reportEvery = tick.PerSecond / 5
	// reportRadius is how many cells around them a player is shown.
	reportRadius = 8
	// reportEntriesPerTick bounds the cells and players reported to everyone
	// together. Larger or more reports come less often.
	reportEntriesPerTick = 2000
	// maxReportCells keeps a report well inside a frame.
	maxReportCells = 100_000
	// maxReportViewers bounds the players shown to anyone but an operator.
	maxReportViewers = 64
	reportEvents     = 64
)

func (s *Server) sendReports() {
	h := &s.hall
	h.reportDebt = max(h.reportDebt-reportEntriesPerTick, 0)
	for c, due := range h.observers {
		if h.reportDebt >= reportEntriesPerTick {
			return
		}
		self, ok := s.world.Viewer(c.avatar)
		if !ok || h.now < due || !c.out.idle() {
			continue
		}
		report := s.report(self, c.operator)
		c.out.pushLarge(appendNote(nil, &protocol.Note{Kind: &protocol.Note_Report{Report: report}}))
		entries := len(report.Cells) + len(report.Viewers) + reportEvents
		h.observers[c] = h.now + max(reportEvery, tick.Tick(2*entries/reportEntriesPerTick))
		h.reportDebt += entries
	}
}

func (s *Server) report(self world.Viewer, whole bool) *protocol.Report {
	w, status := s.world, s.Status()
	r := &protocol.Report{
		WorldBytes: status.WorldBytes, BudgetBytes: status.BudgetBytes, MinBudgetBytes: w.Settings().MinBudget(),
		Pressure: w.Streamer().Pressure().String(), Players: uint32(status.Players), Regions: uint32(status.Regions),
		CellsLoaded: uint32(status.CellsLoaded), Instances: uint32(status.Instances),
		CellsLoadedTotal: status.CellsLoadedTotal, CellsUnloadedTotal: status.CellsUnloadedTotal,
		TickMs: float32(status.TickMS), TickP99Ms: float32(status.TickP99MS),
	}
	area, viewers, limit := self.Spot.Cell().Around(reportRadius), w.Watchers(self.Spot.Cell()), maxReportViewers
	if whole {
		area, viewers, limit = self.Spot.Cell().Around(2*grid.EdgeCells), w.Viewers(), math.MaxInt
	}

	for cell := range w.Streamer().Cells(area) {
		if len(r.Cells) == maxReportCells {
			break
		}
		report := &protocol.CellReport{
			X: cell.Cell.X, Y: cell.Cell.Y, State: protocol.CellState(cell.State),
			Reason: cell.Reason, Ticks: uint32(s.hall.now - cell.Since),
		}
		if loaded := w.Cell(cell.Cell); loaded != nil {
			instances, bytes := loaded.Size()
			report.Instances, report.Bytes = uint32(instances), uint32(bytes)
		}
		r.Cells = append(r.Cells, report)
	}

	r.Viewers = append(r.Viewers, viewerReport(self))
	for v := range viewers {
		if len(r.Viewers) == limit {
			break
		}
		if v.Player != self.Player && v.Spot.Space == area.Space {
			r.Viewers = append(r.Viewers, viewerReport(v))
		}
	}

	for e := range w.Streamer().Events() {
		if whole || area.Contains(e.Cell) {
			r.Events = append(r.Events, &protocol.EventReport{
				Tick: int64(e.Since), Space: uint64(e.Cell.Space), X: e.Cell.X, Y: e.Cell.Y,
				State: protocol.CellState(e.State), Reason: e.Reason,
			})
		}
		if len(r.Events) == reportEvents {
			break
		}
	}
	slices.Reverse(r.Events)
	return r
}

func viewerReport(v world.Viewer) *protocol.ViewerReport {
	return &protocol.ViewerReport{
		Name: v.Name, X: v.Spot.Pos.X, Y: v.Spot.Pos.Y, Need: protocol.NewArea(v.Need), Reach: protocol.NewArea(v.Reach),
	}
}
