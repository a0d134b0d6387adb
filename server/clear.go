package server

import (
	"context"
	"fmt"

	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// Clearance is what clearing a cell did.
type Clearance struct {
	// Deleted counts what is gone by record, contents included.
	Deleted map[string]int
	// Spared things seem to be somebody's, and Busy ones were on the move.
	Spared, Busy int
}

// Clear deletes what has been put on the ground of a cell in play, whether or not
// the cell is loaded, and waits until that is saved. Players, all that they carry,
// and whatever is still where the content put it stay. So does, unless all is set,
// what is likely to be somebody's: it has a name, holds something or is under a ward.
func (s *Server) Clear(ctx context.Context, id grid.Cell, all bool) (done Clearance, err error) {
	if space, exists := s.world.Generator().Space(id.Space); !exists || !space.Bounds.Contains(id) {
		return done, fmt.Errorf("there is no cell %d,%d in %s", id.X, id.Y, s.SpaceName(id.Space))
	}
	var release func()
	if err := s.Do(func(w *world.World) { release = w.Pin(id) }); err != nil {
		return done, err
	}
	defer s.post(nil, release)

	loading, cancel := context.WithTimeout(ctx, groundTime)
	defer cancel()
	var refusal error
	err = s.everyTick(loading, func(w *world.World) bool {
		cell := w.Cell(id)
		if cell == nil {
			if node := w.OtherOwner(id.Region()); node != 0 {
				refusal = fmt.Errorf("that cell is on %s: give the command there", nodeName(node))
			}
			return refusal != nil
		}
		// Deleting frees memory, so only a failing save stands in its way.
		if refusal = w.Store().Failing(); refusal == nil {
			done = clearCell(cell, all)
		}
		return true
	})
	switch {
	case refusal != nil:
		return done, refusal
	case err != nil && loading.Err() != nil && ctx.Err() == nil:
		return done, fmt.Errorf("the cell did not load within %v: raise the budget if memory is short", groundTime)
	case err != nil:
		return done, err
	}
	return done, s.awaitSaved(ctx)
}

func clearCell(cell *world.Cell, all bool) Clearance {
	done, r, warded := Clearance{Deleted: map[string]int{}}, cell.Region(), systems.Warded(cell)
	for inst := range cell.Instances() {
		switch {
		case inst.Record().IsPlayer() || inst.PlacedAt() == 0:
		case !all && (inst.Name() != "" || len(inst.Contents()) > 0 || warded(inst.Spot())):
			done.Spared++
		case r.Busy(inst):
			done.Busy++
		default:
			for held := range inst.Tree() {
				done.Deleted[held.Record().ID] += held.Count()
			}
			_ = r.Remove(inst) // It refuses only the cases above.
		}
	}
	return done
}
