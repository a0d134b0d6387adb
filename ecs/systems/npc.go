package systems

import (
	"cmp"
	"context"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// arriveAsNPC dresses an NPC from its saved look, which is always valid, or else
// from its record.
func (d dresser) arriveAsNPC(fresh bool) {
	copied := d.saved.Saved.Serial != 0
	baked := copied
	if fresh {
		props := d.saved.Props
		if !copied {
			costume := d.inst.Record().Costume(uint64(d.inst.Ref()))
			d.Params = costume.Params
			d.Wearables, props = d.outfitOf(costume)
			wanted := d.wanted()
			d.takeSharedBakes(wanted)
			baked = !d.stale(wanted)
		}
		d.setParams(d.Params)
		d.rez(props)
		d.send()
	}
	if !baked {
		d.rebakeStale()
	}
}

func (d dresser) outfitOf(costume assets.Costume) (wearables []components.Wearable, props []components.Prop) {
	for _, id := range costume.Records {
		switch record, err := d.r.Record(id); {
		case err != nil:
			d.r.Log().Warn("an NPC goes without part of its outfit", "npc", d.inst.Record().ID, "error", err)
		case record.Wearable != nil:
			layer := record.Wearable.Layer()
			if tint, dyed := costume.Tints[layer.Type]; dyed && record.Modify {
				layer.Tint = tint
			}
			wearables = append(wearables, components.Wearable{Layer: layer})
		default:
			props = append(props, components.Prop{Record: id, Point: world.PointFor(record)})
		}
	}
	return wearables, props
}

// rez replaces an NPC's attachments with ones made straight from records.
func (d dresser) rez(props []components.Prop) {
	for _, held := range slices.Clone(d.inst.Contents()) {
		if held.Point() != "" {
			_ = d.r.Remove(held) // Nothing that is temporary is ever busy.
		}
	}
	for _, prop := range props {
		record, err := d.r.Record(prop.Record)
		if err == nil {
			_, err = d.r.Rez(d.inst, record, prop.Point)
		}
		if err != nil {
			d.r.Log().Warn("an NPC goes without an attachment", "npc", d.inst.Record().ID, "error", err)
		}
	}
}

// dressMannequin copies what an avatar wears and may copy. The bakes come first, so
// that the mannequin changes, and is saved, in one step.
func dressMannequin(r *world.Region, avatar *world.Instance, target ref.Num, owner world.Address, by deed) error {
	d, ok := dresserOf(r, avatar)
	switch {
	case !ok:
		return errNoAppearance
	case avatar.Visitor():
		return world.ErrVisitor
	}
	m := &likeness{deed: by, target: target, look: components.Look{Params: d.Params}}
	for _, w := range d.Wearables {
		if inst := r.Instance(w.Item); inst != nil && permissions(inst).Copy {
			m.look.Wearables = append(m.look.Wearables, components.Wearable{Layer: w.Layer})
		}
	}
	for _, inst := range avatar.Contents() {
		if attached(inst) && !appearance.IsHUD(inst.Point()) && permissions(inst).Copy {
			m.props = append(m.props, components.Prop{Record: inst.Record().ID, Point: inst.Point()})
		}
	}
	b := newBakery(r, &m.look)
	r.Background(owner, func(ctx context.Context) world.Message {
		m.loaves, m.err = b.bakeAll(ctx, components.Bakes{})
		return m
	})
	return nil
}

// likeness is an avatar's look, baked, on its way to a mannequin.
type likeness struct {
	deed
	target ref.Num
	look   components.Look
	props  []components.Prop
	loaves [appearance.Slots]loaf
	err    error
}

// Deliver implements [world.Message].
func (m *likeness) Deliver(r *world.Region) {
	d, here := dresserOf(r, r.Instance(m.target))
	err := m.err
	if !here {
		err = world.ErrGone
	} else if err == nil {
		err = cmp.Or(mayHandle(r, m.Avatar, d.inst), r.Movable(d.inst))
	}
	if err == nil {
		d.Wearables, d.saved.Props = m.look.Wearables, m.props
		for slot, l := range m.loaves {
			if d.Bakes[slot] = l.Bake; l.data != nil {
				r.Keep(l.Hash, l.data)
			}
		}
		d.Kept = d.Bakes
		d.setParams(m.look.Params)
		d.rez(m.props)
		d.changed(true)
		d.save()
	}
	m.answer(r, err)
}
