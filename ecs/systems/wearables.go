package systems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errNotYours    = errors.New("you do not have that")
	errNotWearable = errors.New("that is not something to wear")
	errBodyPart    = errors.New("a body part can be replaced, but not taken off")
	errLayers      = fmt.Errorf("you can wear one of each body part, and %d of each kind of garment", appearance.MaxLayers)
)

// wearables keeps each appearance in step with what its avatar wears, whatever it
// was that moved an item: so a worn item that is dropped or given away comes off.
func wearables(r *world.Region, players *avatars) world.System {
	return func() {
		for inst, avatar := range players.All() {
			if inst.Revision() == avatar.OutfitSeen && avatar.Dressed {
				continue
			}
			if d, ok := dresserOf(r, inst); ok {
				if d.followInventory(); !avatar.Dressed {
					d.tellWearables()
				}
			}
			avatar.OutfitSeen, avatar.Dressed = inst.Revision(), true
			refreshGuise(r, inst)
		}
	}
}

// followInventory changes only the wearables. The client's bakes bring the send.
func (d dresser) followInventory() {
	if worn := wornWearables(d.inst); !slices.Equal(worn, d.Wearables) {
		d.Wearables = worn
		d.Serial++
		d.queueSave()
		d.expectBakes()
		d.tellWearables()
	}
}

// wornWearables resolves each worn item to its asset.
func wornWearables(avatar *world.Instance) (worn []components.Wearable) {
	for _, inst := range wornLayers(avatar) {
		worn = append(worn, components.Wearable{Item: inst.Ref(), Layer: layerOf(inst)})
	}
	return worn
}

func wornLayers(avatar *world.Instance) []*world.Instance {
	layers := slices.DeleteFunc(slices.Clone(avatar.Contents()), func(inst *world.Instance) bool {
		return inst.Point() != world.LayerPoint || inst.Record().Wearable == nil
	})
	slices.SortFunc(layers, func(a, b *world.Instance) int {
		return cmp.Or(cmp.Compare(a.Record().Wearable.Type, b.Record().Wearable.Type), a.Layer()-b.Layer(), cmp.Compare(a.Ref(), b.Ref()))
	})
	return layers
}

func layerOf(inst *world.Instance) appearance.Layer {
	layer, gear := inst.Record().Wearable.Layer(), inst.Get(components.Gear)
	if layer.Texture = gear.Texture; gear.Tint != nil {
		layer.Tint = *gear.Tint
	}
	return layer
}

func (d dresser) tellWearables() {
	note := &protocol.Wearables{Serial: d.Serial, Params: protocol.NewParams(d.Params), NeedsDye: localOf(d.r).needsDye()}
	for _, w := range d.Wearables {
		note.Worn = append(note.Worn, protocol.NewWorn(w.Item, w.Layer))
	}
	for slot, bake := range d.Bakes {
		if !bake.CacheID.IsZero() {
			note.Bakes = append(note.Bakes, &protocol.Bake{Slot: uint32(slot), CacheId: bake.CacheID.Bytes(), Hash: bake.Hash.Bytes()})
		}
	}
	for _, outfit := range d.saved.Outfits {
		note.Outfits = append(note.Outfits, outfit.Name)
	}
	d.tell(&protocol.Note{Kind: &protocol.Note_Wearables{Wearables: note}})
}

// owned returns an item that an avatar holds, at any depth.
func owned(r *world.Region, avatar *world.Instance, num ref.Num) (*world.Instance, error) {
	inst := r.Instance(num)
	if inst == nil || inst == avatar || !inst.Within(avatar) {
		return nil, errNotYours
	}
	return inst, nil
}

// nowWearing makes an avatar wear exactly these wearables, in this order, and any
// body part that they do not replace.
func nowWearing(r *world.Region, avatar *world.Instance, items []ref.Num) error {
	c := change{avatar: avatar}
	if err := c.planWearables(r, items); err != nil {
		return err
	}
	return c.apply(r)
}

func (c *change) planWearables(r *world.Region, items []ref.Num) error {
	var counts [appearance.Types]int
	for _, num := range items {
		inst, err := owned(r, c.avatar, num)
		switch {
		case err != nil:
			return err
		case inst.Record().Wearable == nil:
			return errNotWearable
		case c.puts(inst):
			continue
		}
		kind := inst.Record().Wearable.Type
		if counts[kind]++; counts[kind] > appearance.MaxLayers || kind.Body() && counts[kind] > 1 {
			return errLayers
		}
		c.on = append(c.on, placing{inst, world.LayerPoint, counts[kind] - 1})
	}
	for _, inst := range wornLayers(c.avatar) {
		if kind := inst.Record().Wearable.Type; !c.puts(inst) && (!kind.Body() || counts[kind] > 0) {
			c.off = append(c.off, inst)
		}
	}
	return nil
}
