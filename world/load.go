package world

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/streaming"
)

// host is the world as its streamer sees it.
type host World

// A load takes on no further cell once generating has taken burstTime, or yielded
// burstSpawns. Each spawn takes memory, and in a map a query.
const (
	burstTime   = 10 * time.Millisecond
	burstSpawns = 256
)

// Load builds cells from the content and the save's differences from it.
func (h *host) Load(ctx context.Context, ids []grid.Cell) ([]streaming.Built, error) {
	w := (*World)(h)
	if after := store.Seq(w.saves.loadsAfter.Load()); after > w.store.Committed() {
		if err := w.store.Wait(ctx, after); err != nil {
			return nil, err
		}
	}
	drafts, queries := make([]draft, 0, len(ids)), make([]store.CellQuery, 0, len(ids))
	began, spawns := time.Now(), 0
	for _, id := range ids {
		d, err := w.generate(id)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, d)
		queries = append(queries, store.CellQuery{Cell: id, Spawns: len(d.spawns) > 0, Objects: w.chart.objects(d.spawns)})
		if spawns += len(d.spawns); spawns >= burstSpawns || time.Since(began) >= burstTime {
			break
		}
	}
	saved, err := w.savedCells(ctx, queries)
	if err != nil {
		return nil, err
	}
	built := make([]streaming.Built, len(saved))
	for i := range saved {
		parcels, err := w.parcelsOf(ctx, drafts[i], saved[i])
		if err != nil {
			return nil, err
		}
		built[i] = w.weigh(drafts[i].cell, parcels)
	}
	return built, nil
}

// draft is a cell as the content has it.
type draft struct {
	cell   *Cell
	spawns []assets.Spawn
}

var spareScratch = sync.Pool{New: func() any { return new(assets.Scratch) }}

func (w *World) generate(id grid.Cell) (draft, error) {
	scratch := spareScratch.Get().(*assets.Scratch)
	defer spareScratch.Put(scratch)
	scratch.Reset()
	land := w.generator.Land(id, scratch)
	if land.Err != nil {
		return draft{}, land.Err
	}
	if len(land.Layers) > grid.MaxLayers {
		return draft{}, fmt.Errorf("the generator made %d layers, and a cell can have %d", len(land.Layers), grid.MaxLayers)
	}
	c := &Cell{id: id, tiles: feed.PackTiles(land.Layers), scenery: land.Scenery, solids: land.Solids, terrain: land.Solids}
	return draft{c, land.Spawns}, nil
}

// weigh works out what installing a cell will add to memory.
func (w *World) weigh(c *Cell, parcels []parcel) streaming.Built {
	space, _ := w.generator.Space(c.id.Space)
	size := c.groundBytes()
	around := c.id.Around(1).Intersect(space.Bounds)
	first, last := grid.Cell{X: around.MinX, Y: around.MinY}.Region(), grid.Cell{X: around.MaxX - 1, Y: around.MaxY - 1}.Region()
	mirrors := max(int((last.X-first.X+1)*(last.Y-first.Y+1))-1, 0)
	for i := range parcels {
		if size += instanceBytes + entityBytes; parcels[i].Holder == 0 {
			size += mirrors * sightBytes
		}
		for _, encoded := range parcels[i].State {
			size += len(encoded)
		}
	}
	return streaming.Built{Bytes: int64(size), Install: func() {
		w.install(c, space, parcels)
		clear(parcels)
		spareParcels.Put(&parcels)
	}}
}

// spareParcels saves the collector much work, since a parcel is twice the size of the
// instance that it becomes.
var spareParcels = sync.Pool{New: func() any { return new([]parcel) }}

// parcelsOf returns a cell's instances, which are its spawns as the save has changed them.
func (w *World) parcelsOf(ctx context.Context, d draft, saved store.CellRows) ([]parcel, error) {
	defer saved.Recycle()
	parcels, err := w.appendUntouched((*spareParcels.Get().(*[]parcel))[:0], d.cell.id, d.spawns, saved.Claimed)
	if err != nil {
		return nil, err
	}
	return w.reconcile(ctx, parcels, d.cell.id, d.spawns, saved)
}

func (w *World) appendUntouched(parcels []parcel, id grid.Cell, spawns []assets.Spawn, claimed []ref.Num) ([]parcel, error) {
	for g, err := range w.chart.untouched(id, spawns, claimed) {
		if err != nil {
			return nil, err
		}
		spawn := g.spawn
		record, err := w.recordAfter(parcels, spawn.Record)
		if err != nil {
			return nil, err
		}
		parcels = append(parcels, parcel{
			Ref: g.ref, Record: record, Count: cmp.Or(spawn.Count, 1), Name: spawn.Name, Holder: g.holder, Pos: spawn.Pos,
			Door: spawn.To, Temporary: record.Speed > 0 && spawn.Name == "" && g.holder == 0,
		})
	}
	return parcels, nil
}

func (w *World) appendRows(parcels []parcel, rows []store.Row) ([]parcel, error) {
	parcels = slices.Grow(parcels, len(rows))
	for i := range rows {
		row := &rows[i]
		record, err := w.recordAfter(parcels, row.Record)
		if err != nil {
			return nil, err
		}
		parcels = append(parcels, parcel{
			Ref: row.Ref, Record: record, Count: row.Count, Name: row.Name, Holder: row.Holder, Pos: row.Spot.Pos,
			PlacedAt: row.PlacedAt, Point: row.Point, Layer: row.Layer, Blobs: row.Blobs, Stored: true,
		})
		if len(row.State) > 0 {
			if err := json.Unmarshal(row.State, &parcels[len(parcels)-1].State); err != nil {
				return nil, fmt.Errorf("the saved state of instance %v: %w", row.Ref, err)
			}
		}
	}
	return parcels, nil
}

// recordAfter is [World.record], but first looks among the latest parcels.
func (w *World) recordAfter(parcels []parcel, id string) (*assets.Record, error) {
	for i := max(len(parcels)-8, 0); i < len(parcels); i++ {
		if parcels[i].Record.ID == id {
			return parcels[i].Record, nil
		}
	}
	return w.record(id)
}

// record loads a record and what it needs, so that no tick has to.
func (w *World) record(id string) (*assets.Record, error) {
	record, err := w.records.Get(id)
	if errors.Is(err, assets.ErrUnknownRecord) {
		if _, told := w.unknown.LoadOrStore(id, true); !told {
			w.log.Warn("instances of a missing record are kept, but do nothing", "error", err)
		}
		return assets.Placeholder(id), nil
	}
	if err != nil {
		return nil, err
	}
	for _, id := range record.Needs() {
		_, _ = w.records.Get(id) // Whatever uses it reports the failure.
	}
	if w.rules.Prepare != nil {
		w.rules.Prepare(record)
	}
	return record, nil
}

func (w *World) install(c *Cell, space assets.Space, parcels []parcel) {
	r := w.startRegion(c.id.Region())
	c.region, r.space = r, space
	*r.cellSlot(c.id) = c
	r.loaded++
	r.chargeGround(c.groundBytes())
	c.setAwake(true)
	c.slots = make([]slot, 0, len(parcels))
	r.unpack(parcels, c)
	r.expectEvents(len(c.slots))
	for inst := range c.Instances() {
		r.note(inst, Loaded)
	}
	r.toSweep = append(r.toSweep, c)
	w.remirrorAround(c.id)
}

func (h *host) SetAwake(id grid.Cell, awake bool) { (*World)(h).Cell(id).setAwake(awake) }

func (h *host) Unload(id grid.Cell) bool {
	w := (*World)(h)
	c := w.Cell(id)
	r := c.region
	for inst := range c.Instances() {
		r.saveDriftedIn(inst)
	}
	// Keep the cell until its changes are committed: memory holds the only copy,
	// and the next load reads nothing but the save.
	if c.avatars > 0 || c.changedAt > w.saves.settled || r.locked(func(l *lock) bool { return l.holds(c) }) {
		return false
	}
	w.unpublish(c)
	c.setAwake(false)
	for inst := range c.Instances() {
		if inst.temporary && inst.ref.Kind() == ref.Made {
			r.memory.noteDeleted(inst.ref)
		}
		r.release(inst)
	}
	*r.cellSlot(id) = nil
	r.toSweep = slices.DeleteFunc(r.toSweep, func(other *Cell) bool { return other == c })
	r.loaded--
	r.chargeGround(-c.groundBytes())
	r.pending = true
	if r.loaded == 0 && len(r.crossing.sent)+len(r.rows)+len(r.outbox)+len(r.requests) == 0 {
		// The budget may be waiting for exactly this memory.
		w.dropRegion(r)
	}
	return true
}

func (h *host) Used() int64 { return (*World)(h).Used() }

func (h *host) Estimate(id grid.Cell) int64 {
	if h.regions[id.Region()] == nil {
		return typicalCellBytes + typicalRegionBytes
	}
	return typicalCellBytes
}
