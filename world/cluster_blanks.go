package world

import (
	"context"
	"sync"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
)

// blanks are the cells of this node's regions that the save has nothing on. Most are, and
// asking a database about each would cost more than all else that a walker does. Only a cell
// that is loaded can gain rows, so each stays blank until its first load. Any goroutine may
// use it.
type blanks struct {
	mu       sync.Mutex
	byRegion map[grid.Region]*cellSet
}

// cellSet has a bit for each cell of a region.
type cellSet [grid.RegionCells]uint16

func (s *cellSet) remove(id grid.Cell) (had bool) {
	const mask = grid.RegionCells - 1
	row, bit := &s[id.Y&mask], uint16(1)<<(id.X&mask)
	had, *row = *row&bit != 0, *row&^bit
	return had
}

// readBlanks must follow the acquiring of the region.
func readBlanks(ctx context.Context, save *store.Store, id grid.Region) (*cellSet, error) {
	if id.Space != grid.Exterior {
		return nil, nil
	}
	marked, err := save.Marked(ctx, cellsOf(id))
	blank := new(cellSet)
	for y := range blank {
		blank[y] = ^uint16(0)
	}
	for _, cell := range marked {
		blank.remove(cell)
	}
	return blank, err
}

// set replaces a region's blank cells, or with nil forgets it.
func (b *blanks) set(id grid.Region, cells *cellSet) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byRegion[id] = cells; cells == nil {
		delete(b.byRegion, id)
	}
}

func (b *blanks) take(id grid.Cell) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	cells := b.byRegion[id.Region()]
	return cells != nil && cells.remove(id)
}

// savedCells is [store.Reader.Cells] for cells that are about to load.
func (w *World) savedCells(ctx context.Context, queries []store.CellQuery) ([]store.CellRows, error) {
	if w.cluster == nil {
		return w.store.Cells(ctx, queries...)
	}
	var asked []store.CellQuery
	var at []int
	for i, q := range queries {
		if blank := w.cluster.blanks.take(q.Cell); !blank || len(q.Objects) > 0 {
			asked, at = append(asked, q), append(at, i)
		}
	}
	saved := make([]store.CellRows, len(queries))
	if len(asked) == 0 {
		return saved, nil
	}
	answers, err := w.store.Cells(ctx, asked...)
	if err != nil {
		return nil, err
	}
	for i, answer := range answers {
		saved[at[i]] = answer
	}
	if len(answers) < len(asked) {
		saved = saved[:at[len(answers)]]
	}
	return saved, nil
}
