package world

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// chart is the content's maps as one save numbers them. It never changes once its
// world is open.
type chart struct {
	// atlas is nil for content without maps.
	atlas   assets.Atlas
	numbers map[string]uint32
	names   map[uint32]string
	spaces  map[grid.Space]string
}

func readChart(ctx context.Context, save *store.Reader, generator assets.Generator) (c chart, err error) {
	if c.atlas, _ = generator.(assets.Atlas); c.atlas == nil {
		return c, nil
	}
	c.spaces = map[grid.Space]string{}
	for _, name := range c.atlas.Maps() {
		c.spaces[grid.Named(name)] = grid.MapPrefix + name
	}
	c.numbers, err = save.Maps(ctx)
	c.names = make(map[uint32]string, len(c.numbers))
	for name, number := range c.numbers {
		c.names[number] = name
	}
	return c, err
}

// SpaceName returns the name of a space in the form that [grid.ParseSpace] reads.
func (r *Region) SpaceName(space grid.Space) string { return r.world.SpaceName(space) }

// openChart numbers the maps that are new to the save. No row can use a number
// before it is committed, since batches commit in order.
func (w *World) openChart(data string) (err error) {
	c := &w.chart
	if *c, err = readChart(context.Background(), w.store.Reader, w.generator); err != nil || c.atlas == nil {
		return err
	}
	added := map[string]uint32{}
	for _, name := range c.atlas.Maps() {
		if c.numbers[name] != 0 {
			continue
		}
		if len(c.numbers) == ref.MaxMap {
			return fmt.Errorf("the save has known %d maps, and can number no more: start a new one", ref.MaxMap)
		}
		number := uint32(len(c.numbers) + 1)
		c.numbers[name], c.names[number], added[name] = number, name, number
	}
	if len(added) == 0 {
		return nil
	}
	if len(added) == len(c.atlas.Maps()) && w.store.Meta().Tick > 0 {
		if err := w.backUpForStranger(data); err != nil {
			return err
		}
	}
	w.store.Submit(store.Batch{Maps: added})
	return nil
}

// backUpForStranger copies a played save that knows none of the content's maps. The
// pairing may be a mistake, and whoever logs in would lose their place.
func (w *World) backUpForStranger(data string) error {
	backup := filepath.Join(data, fmt.Sprintf("backup-tick-%d", w.store.Meta().Tick))
	if copied, err := store.OpenReader(backup); err == nil {
		return copied.Close()
	}
	w.log.Warn("the save was played without any of these maps, so a copy of it is kept", "backup", backup)
	if err := w.store.Backup(context.Background(), backup); err != nil {
		return fmt.Errorf("the save needs a backup before it is used with other content: %w", err)
	}
	return nil
}

// refOf is zero for a map that the save has yet to number.
func (c chart) refOf(o assets.Origin) ref.Num {
	if number := c.numbers[o.Map]; number != 0 {
		return ref.OfObject(number, o.Object, o.Item)
	}
	return 0
}

// objects returns the RefNums of the authored spawns.
func (c chart) objects(spawns []assets.Spawn) (nums []ref.Num) {
	for i := range spawns {
		if num := c.refOf(spawns[i].Origin); num != 0 {
			nums = append(nums, num)
		}
	}
	return nums
}

// objectFinder is an atlas that finds one object without reading its whole map.
type objectFinder interface {
	Object(name string, id uint32) (*assets.Spawn, grid.Space, error)
}

// object returns the spawn that an authored RefNum is or is inside, and its space.
// It is nil if the content no longer has it.
func (c chart) object(num ref.Num) (*assets.Spawn, grid.Space, error) {
	if c.atlas == nil {
		return nil, 0, nil
	}
	number, object := num.Object()
	if indexed, ok := c.atlas.(objectFinder); ok {
		return indexed.Object(c.names[number], object)
	}
	space, spawns := c.atlas.Objects(c.names[number])
	for spawn, err := range spawns {
		if err != nil || spawn.Origin.Object == object {
			return &spawn, space, err
		}
	}
	return nil, 0, nil
}

// unplaced reports whether a row is of something that the content put on the
// ground, and that no player has moved.
func unplaced(row *store.Row) bool {
	return row.Ref.Kind() != ref.Made && row.Holder == 0 && row.PlacedAt == 0
}

// roams reports whether a record's instances move without being put anywhere.
func roams(r *assets.Record) bool { return r.Speed > 0 || r.Ride || r.IsNPC() }

// reconcile adds a cell's saved rows to its parcels, as the content now has them.
// What nobody has moved stands where its spawn does, and is left out if that has
// gone. Its rows stay as they are, so it is back when the spawn is.
func (w *World) reconcile(ctx context.Context, parcels []parcel, id grid.Cell, spawns []assets.Spawn, saved store.CellRows) ([]parcel, error) {
	if len(saved.Claimed)+len(saved.Rows) == 0 {
		return parcels, nil
	}
	here := map[ref.Num]*assets.Spawn{}
	for g, err := range w.chart.untouched(id, spawns, nil) {
		if err == nil && g.holder == 0 {
			here[g.ref] = g.spawn
		}
	}
	rows, recast, err := w.followEdits(ctx, saved, here)
	if err != nil {
		return nil, err
	}
	if parcels, err = w.appendRecast(parcels, id, recast, saved.Claimed); err != nil {
		return nil, err
	}
	parcels = slices.Grow(parcels, len(rows))
	left := map[ref.Num]bool{}
	for i := range rows {
		row := &rows[i]
		if left[row.Holder] {
			left[row.Ref] = true
			continue
		}
		if parcels, err = w.appendRows(parcels, rows[i:i+1]); err != nil {
			return nil, err
		}
		p, spawn := &parcels[len(parcels)-1], here[row.Ref]
		switch {
		case !unplaced(row):
		case spawn == nil:
			if left[row.Ref], err = w.displaced(id, p); err != nil {
				return nil, err
			} else if left[row.Ref] {
				parcels = parcels[:len(parcels)-1]
			}
		case row.Ref.Kind() == ref.Authored && !roams(p.Record):
			p.Drifted = row.Spot != grid.Spot{Space: id.Space, Pos: spawn.Pos}
			p.Pos, p.Door = spawn.Pos, spawn.To
			delete(p.State, doorKey)
		}
	}
	return parcels, nil
}

// followEdits adds to a cell's rows those of the objects that an edit has moved into
// it. It takes out those that give way to an object of another record, and returns
// the spawns of these.
func (w *World) followEdits(ctx context.Context, saved store.CellRows, here map[ref.Num]*assets.Spawn) (rows []store.Row, recast []assets.Spawn, err error) {
	rows = saved.Rows
	for _, num := range saved.Claimed {
		spawn := here[num]
		if num.Kind() != ref.Authored || spawn == nil {
			continue
		}
		at := slices.IndexFunc(rows, func(r store.Row) bool { return r.Ref == num })
		if at >= 0 && rows[at].Record == spawn.Record {
			continue
		}
		tree, err := w.store.Tree(ctx, num)
		if err != nil {
			return nil, nil, err
		}
		if len(tree) == 0 {
			if w.outlivesTombstone(num, spawn) {
				recast = append(recast, *spawn)
			}
			continue
		}
		record, err := w.record(tree[0].Record)
		if err != nil {
			return nil, nil, err
		}
		fixed := unplaced(&tree[0]) && !roams(record)
		if tree[0].Record != spawn.Record {
			if fixed && len(tree) == 1 {
				rows, recast = slices.DeleteFunc(rows, func(r store.Row) bool { return r.Ref == num }), append(recast, *spawn)
				continue
			}
			w.log.Warn("an object's class has changed, but the saved instance has been moved or holds things, so it stays: "+
				"give the object a new id", "ref", num, "saved", tree[0].Record, "class", spawn.Record, "map", spawn.Origin.Map)
		}
		if fixed && at < 0 {
			rows = append(rows, tree...)
		}
	}
	return rows, recast, nil
}

// outlivesTombstone reports whether to spawn an object whose instance was removed. A
// tombstone has no record, so only what cannot be removed in play shows a change of class.
func (w *World) outlivesTombstone(num ref.Num, spawn *assets.Spawn) bool {
	record, err := w.records.Get(spawn.Record)
	switch {
	case err != nil || record.Portable:
		return false
	case record.Door && record.Script == "":
		return true
	}
	w.log.Warn("an object is not spawned, since its instance was removed in play: if its class has changed, give it a new id",
		"ref", num, "class", spawn.Record, "map", spawn.Origin.Map)
	return false
}

// appendRecast spawns objects as if untouched. Their old rows stay until they are saved.
func (w *World) appendRecast(parcels []parcel, id grid.Cell, recast []assets.Spawn, claimed []ref.Num) ([]parcel, error) {
	if len(recast) == 0 {
		return parcels, nil
	}
	freed := w.chart.objects(recast)
	claimed = slices.DeleteFunc(slices.Clone(claimed), func(num ref.Num) bool { return slices.Contains(freed, num) })
	return w.appendUntouched(parcels, id, recast, claimed)
}

// displaced reports whether to leave out of a cell an unplaced instance whose spawn
// is not there.
func (w *World) displaced(id grid.Cell, p *parcel) (bool, error) {
	if p.Record.Ride || p.Ref.Kind() == ref.Generated && (roams(p.Record) || p.Ref.Home() != id) {
		return false, nil // A player may have brought it here.
	}
	if p.Ref.Kind() == ref.Authored {
		if spawn, _, err := w.chart.object(p.Ref); spawn != nil || err != nil {
			return !roams(p.Record), err
		}
	}
	w.log.Warn("a saved instance is no longer in the content, so it is kept but not spawned", "ref", p.Ref, "record", p.Record.ID, "cell", id)
	return true, nil
}
