package world

import (
	"context"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// Region is a square of cells with its own donburi world. During a step one
// goroutine has it to itself, and it reaches other regions only by mail.
type Region struct {
	// The first fields are all that a step reads of a region with nothing to do.
	pending   bool // it has work besides its awake cells
	failed    bool
	awake     int // cells and avatars
	nextSweep tick.Tick

	world *World
	id    grid.Region
	index int // in world.regionList
	space assets.Space
	// loaded counts its cells, and warySteps this tick's steps that looked at them.
	loaded, warySteps int
	// fetched keeps the compiler from dropping [Region.fetchGround].
	fetched uint32
	bytes   int64
	// tableBytes and groundBytes are the parts of bytes for donburi's tables and for cells.
	tableBytes, groundBytes int

	// Local is for the rules to keep their own state of the region in.
	Local any

	systems  []timedSystem
	onLogout []func(*Instance)
	// happened is the events that systems see, and happening the next tick's.
	happened, happening []happening
	views               []view
	// sleeps counts the instances that have stopped being awake.
	sleeps  uint64
	toSweep []*Cell

	inbox    []Message
	outbox   []envelope
	requests []func(*World)

	dirty    map[*Instance]struct{}
	drifters drifters
	rows     []store.Row

	changed   []*Cell
	feeds     []cellFeed
	encoder   encoder
	bulletins bulletins

	ecs      donburi.World
	layout   []donburi.IComponentType // scratch
	registry index
	byEntity []*Instance
	// archetypes is how many there were when the tables were last fitted.
	archetypes int
	// queried says that every instance has a whole entity, since a query may look for it.
	queried  bool
	memory   memory
	crossing crossing
	mirrors  map[grid.Cell]*mirror
	sights   sights

	cells [grid.RegionCells * grid.RegionCells]*Cell
}

// newWorld guards donburi's counter of worlds, which has no lock of its own.
var newWorld sync.Mutex

// Region returns a running region, or nil.
func (w *World) Region(id grid.Region) *Region { return w.regions[id] }

func (w *World) startRegion(id grid.Region) *Region {
	if r := w.regions[id]; r != nil {
		return r
	}
	r := &Region{
		world: w, id: id, index: len(w.regionList), pending: true,
		registry: index{pages: map[ref.Num]*[pageRefs]*Instance{}},
		dirty:    map[*Instance]struct{}{},
	}
	r.nextSweep = w.Now() + tick.In(w.settings.CellSweep)
	newWorld.Lock()
	r.ecs = donburi.NewWorld()
	newWorld.Unlock()
	if w.rules.Systems != nil {
		for _, system := range w.rules.Systems(r) {
			r.systems = append(r.systems, w.timers.time(system))
		}
	}
	r.charge(regionBytes)
	w.regions[id] = r
	w.regionList = append(w.regionList, r)
	return r
}

func (r *Region) empty() bool { return r.loaded == 0 && !r.pending && len(r.crossing.sent) == 0 }

// ID names the region.
func (r *Region) ID() grid.Region { return r.id }

// Now returns the tick under way.
func (r *Region) Now() tick.Tick { return r.world.Now() }

// Space describes the space that the region is part of.
func (r *Region) Space() *assets.Space { return &r.space }

// Settings returns the world's settings, which must not be changed.
func (r *Region) Settings() *Settings { return &r.world.settings }

// Log returns the world's log.
func (r *Region) Log() *slog.Logger { return r.world.log }

// Record returns a record. Those of loaded instances, and those that they need,
// are already in memory.
func (r *Region) Record(id string) (*assets.Record, error) { return r.world.records.Get(id) }

// Cell returns a loaded cell of this region, or nil.
func (r *Region) Cell(id grid.Cell) *Cell {
	if id.Region() != r.id {
		return nil
	}
	return *r.cellSlot(id)
}

func (r *Region) cellSlot(id grid.Cell) **Cell {
	const mask = grid.RegionCells - 1
	return &r.cells[id.Y&mask*grid.RegionCells+id.X&mask]
}

// Cells yields the region's loaded cells.
func (r *Region) Cells() iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		for _, c := range &r.cells {
			if c != nil && !yield(c) {
				return
			}
		}
	}
}

// CellsToSweep returns the cells that periodic clean-up should look at in this
// tick: each as it loads, and all of them once in every cell sweep.
func (r *Region) CellsToSweep() []*Cell { return r.toSweep }

func (r *Region) sweep() {
	r.nextSweep = r.Now() + tick.In(r.world.settings.CellSweep)
	r.toSweep = slices.AppendSeq(r.toSweep[:0], r.Cells())
	inUse := map[*assets.Record]struct{}{}
	for inst := range r.registry.all() {
		inUse[inst.record] = struct{}{}
	}
	for record := range inUse {
		r.world.records.Renew(record.ID)
		for _, id := range record.Needs() {
			r.world.records.Renew(id)
		}
	}
	maps.DeleteFunc(r.memory.located, func(_ ref.Num, l *located) bool { return l.stale(r.Now()) })
}

// Background runs work off the tick, and sends on what it returns.
func (r *Region) Background(to Address, work func(context.Context) Message) {
	r.request(func(w *World) {
		w.background.run(func(ctx context.Context) func() {
			m := work(ctx)
			return func() { w.Send(to, m) }
		})
	})
}

// request asks for something that only the world can do, at the end of the step.
func (r *Region) request(do func(*World)) {
	r.requests = append(r.requests, do)
	r.pending = true
}
