package server

import (
	"context"
	"iter"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/streaming"
)

// What a survey may cost one tick, and what each thing costs of that. A cell takes
// some 100 ns.
const (
	surveyAllowance = 8192
	cellCost        = 1
	regionCost      = 2
	playerCost      = 8
)

// Survey is the cells, regions and players of every space. A large one is gathered
// over several ticks, so what came or went meanwhile may be missing, or there twice.
type Survey struct {
	Cells   []SurveyedCell
	Regions []SurveyedRegion
	Players []Player
}

// SurveyedCell is a cell that is loaded, or on its way in or out.
type SurveyedCell struct {
	grid.Cell
	State streaming.State
}

// SurveyedRegion is a running region.
type SurveyedRegion struct {
	grid.Region
	Instances int
	Bytes     int64
	// Node names the machine that runs it, in a cluster.
	Node string
}

// Survey lists what is in memory, a slice in each tick so that none is late for it.
func (s *Server) Survey(ctx context.Context) (*Survey, error) {
	// Growing a large slice would itself hold up a tick.
	status := s.Status()
	roomFor := func(n int) int { return n + n/8 + 64 }
	survey := &Survey{
		Cells:   make([]SurveyedCell, 0, roomFor(status.CellsLoaded)),
		Regions: make([]SurveyedRegion, 0, roomFor(status.Regions)),
		Players: make([]Player, 0, roomFor(status.Players)),
	}
	return survey, s.inSlices(ctx, func(w *world.World, spend func(int) bool) {
		for v := range w.Viewers() {
			if survey.Players = append(survey.Players, playerOf(v)); !spend(playerCost) {
				return
			}
		}
		for r := range w.Regions() {
			instances, bytes := r.Size()
			if survey.Regions = append(survey.Regions, SurveyedRegion{Region: r.ID(), Instances: instances, Bytes: bytes}); !spend(regionCost) {
				return
			}
		}
		if !s.surveyOwners(survey, spend) {
			return
		}
		for cell := range w.Streamer().All() {
			if cell.Reason == streaming.ReasonElsewhere {
				continue
			}
			if survey.Cells = append(survey.Cells, SurveyedCell{cell.Cell, cell.State}); !spend(cellCost) {
				return
			}
		}
	})
}

// surveyOwners names the node of each region in a cluster, and adds those of other nodes.
func (s *Server) surveyOwners(survey *Survey, spend func(int) bool) bool {
	if s.node == nil {
		return true
	}
	own := nodeName(s.node.ID())
	for i := range survey.Regions {
		survey.Regions[i].Node = own
	}
	for id, owner := range s.world.Owners() {
		if owner.Node != s.node.ID() {
			survey.Regions = append(survey.Regions, SurveyedRegion{Region: id, Node: nodeName(owner.Node)})
		}
		if !spend(regionCost) {
			return false
		}
	}
	return true
}

// inSlices runs work between ticks, as a coroutine: once spend has been told of a
// tick's allowance, it returns only after the next tick. If it returns false, work
// must end without touching the world again.
func (s *Server) inSlices(ctx context.Context, work func(w *world.World, spend func(cost int) bool)) error {
	resume, stop := iter.Pull(func(pause func(struct{}) bool) {
		spent := 0
		work(s.world, func(cost int) bool {
			if spent += cost; spent < surveyAllowance {
				return true
			}
			spent = 0
			return pause(struct{}{})
		})
	})
	defer stop()
	return s.everyTick(ctx, func(*world.World) bool {
		_, more := resume()
		return !more
	})
}

// everyTick calls f between ticks until it reports that it is done.
func (s *Server) everyTick(ctx context.Context, f func(*world.World) (done bool)) error {
	for done := false; !done; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.Do(func(w *world.World) { done = f(w) }); err != nil {
			return err
		}
	}
	return nil
}
