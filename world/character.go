package world

import (
	"cmp"
	"context"
	"errors"

	"github.com/yohamta/donburi"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// NewCharacter creates a character at the start, in the player record's outfit and
// with the content's kit, and waits until that is committed. It fills in the
// RefNum. Of wanted, which may be nil, it takes what that record offers. Any goroutine
// but the world's own may call it.
func (w *World) NewCharacter(ctx context.Context, c *store.Character, wanted *assets.Costume) error {
	rows, err := w.newcomer(c.Name, w.content.Kit, wanted)
	if err != nil {
		return err
	}
	c.Ref = rows[0].Ref
	return w.store.Wait(ctx, w.store.Submit(store.Batch{Rows: rows, Characters: []store.Character{*c}}))
}

// Visitor is a character that is never saved. It can log in once.
type Visitor struct{ parcels []parcel }

// NewVisitor makes a visitor, who has the outfit and no kit. Any goroutine but the
// world's own may call it.
func (w *World) NewVisitor(name string) (Visitor, error) {
	rows, err := w.newcomer(name, nil, nil)
	if err != nil {
		return Visitor{}, err
	}
	parcels, err := w.appendRows(nil, rows)
	for i := range parcels {
		parcels[i].Stored, parcels[i].Visitor = false, i == 0
	}
	return Visitor{parcels}, err
}

// Avatar returns the visitor's RefNum.
func (v Visitor) Avatar() ref.Num { return v.parcels[0].Ref }

// Visit is [World.Enter] for a visitor.
func (w *World) Visit(v Visitor, player Player) {
	if err := w.admitting(); err != nil {
		player.Dropped(err)
		return
	}
	w.logins++
	p := &presence{avatar: v.Avatar(), player: player, login: w.logins}
	w.players[p.avatar] = p
	w.bringIn(p, v.parcels, w.generator.Start())
}

func (w *World) newcomer(name string, kit []assets.Spawn, wanted *assets.Costume) (rows []store.Row, err error) {
	var add func(spawn assets.Spawn, holder ref.Num, point string)
	add = func(spawn assets.Spawn, holder ref.Num, point string) {
		num, failure := w.counter.next()
		err = errors.Join(err, failure)
		rows = append(rows, store.Row{Ref: num, Record: spawn.Record, Count: max(spawn.Count, 1), Name: spawn.Name, Holder: holder, Point: point})
		for _, held := range spawn.Contents {
			add(held, num, "")
		}
	}
	add(assets.Spawn{Record: assets.PlayerRecord, Name: name, Contents: kit}, 0, "")
	rows[0].Spot = w.generator.Start()

	player, failure := w.record(assets.PlayerRecord)
	if failure != nil {
		return nil, failure
	}
	if wanted == nil {
		wanted = new(assets.Costume)
	} else {
		// A look is saved once it has a serial.
		rows[0].State = w.savedState(player, components.Appearance, components.Wardrobe{Saved: components.Look{Serial: 1, Params: wanted.Params}})
	}
	for _, id := range player.Chosen(wanted.Records) {
		record, failure := w.record(id)
		if failure != nil {
			return nil, failure
		}
		add(assets.Spawn{Record: id}, rows[0].Ref, PointFor(record))
		if !record.Dyeable() {
			continue
		}
		if tint, dyed := wanted.Tints[record.Wearable.Type]; dyed {
			rows[len(rows)-1].State = w.savedState(record, components.Gear, components.GearData{Tint: &tint})
		}
	}
	return rows, err
}

// savedState returns the state of a row with one component, or nil if the rules do
// not give that to the record.
func (w *World) savedState(record *assets.Record, component donburi.IComponentType, value any) []byte {
	for _, t := range w.rules.Traits {
		if t.Component == component && t.For(record) {
			return mustEncode(state{t.Key: mustEncode(value)})
		}
	}
	return nil
}

// PointFor returns where a record's instances are worn until someone says otherwise.
func PointFor(record *assets.Record) string {
	if record.Wearable != nil {
		return LayerPoint
	}
	return cmp.Or(record.Point, DefaultPoint)
}
