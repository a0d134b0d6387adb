package systems

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// maxOutfits is how many named outfits a character can keep.
const maxOutfits = 16

var (
	errNoModify   = errors.New("that cannot be altered")
	errNotGarment = errors.New("only a garment can be dyed or given a texture")
	errNoTextures = errors.New("this server does not take players' own textures: its operator can allow them with --textures")
	errNoDye      = errors.New("you have no dye of that colour")
	errNoOutfit   = errors.New("you have no outfit of that name")
	errOutfits    = fmt.Errorf("you can keep %d outfits: forget one first", maxOutfits)
)

// alterable returns a garment that the player may change.
func (d dresser) alterable(item uint64) (*world.Instance, error) {
	inst, err := owned(d.r, d.inst, ref.Num(item))
	switch {
	case err != nil:
		return nil, err
	case inst.Record().Wearable == nil || inst.Record().Wearable.Type.Body():
		return nil, errNotGarment
	case !permissions(inst).Modify:
		return nil, errNoModify
	}
	return inst, d.r.Movable(inst)
}

func (d dresser) dye(m *protocol.Dye) error {
	inst, err := d.alterable(m.Item)
	if err != nil {
		return err
	}
	gear, tint := inst.Get(components.Gear), appearance.Colour(m.Tint)&appearance.White
	if localOf(d.r).needsDye() && layerOf(inst).Tint != tint {
		if err := d.useDye(tint); err != nil {
			return err
		}
	}
	gear.Tint = &tint
	d.r.Touch(inst)
	return nil
}

func (g *game) needsDye() bool { return g.content.Dyes && !g.Sandbox }

func (d dresser) useDye(tint appearance.Colour) error {
	for inst := range d.inst.Tree() {
		if dye := inst.Record().Dye; dye != nil && *dye == tint && len(inst.Contents()) == 0 {
			return d.r.Consume(inst, 1)
		}
	}
	return errNoDye
}

func (d dresser) retexture(m *protocol.Retexture) error {
	inst, err := d.alterable(m.Item)
	if err != nil {
		return err
	}
	var texture blob.Hash
	if game := localOf(d.r); len(m.Data) > 0 {
		switch {
		case !game.Textures:
			return errNoTextures
		case inst.Visitor():
			return world.ErrVisitor
		}
		if err := game.library.CheckTexture(m.Data); err != nil {
			return err
		}
		texture = d.r.Blobs().Put(m.Data)
		d.r.Keep(texture, m.Data)
	}
	inst.Get(components.Gear).Texture = texture
	d.r.Touch(inst)
	return nil
}

func (d dresser) namedOutfit(m *protocol.NamedOutfit) error {
	name, _, err := protocol.CleanName(m.Name)
	if err == nil {
		err = d.r.Changeable()
	}
	if err != nil {
		return err
	}
	outfits := d.saved.Outfits
	at := slices.IndexFunc(outfits, func(o components.NamedOutfit) bool { return strings.EqualFold(o.Name, name) })
	switch {
	case m.Verb == protocol.NamedOutfit_VERB_KEEP && at >= 0:
		outfits[at] = d.presentOutfit(name)
	case m.Verb == protocol.NamedOutfit_VERB_KEEP && len(outfits) >= maxOutfits:
		return errOutfits
	case m.Verb == protocol.NamedOutfit_VERB_KEEP:
		d.saved.Outfits = append(d.saved.Outfits, d.presentOutfit(name))
	case at < 0:
		return errNoOutfit
	case m.Verb == protocol.NamedOutfit_VERB_FORGET:
		d.saved.Outfits = slices.Delete(outfits, at, at+1)
	default:
		return d.putOn(outfits[at])
	}
	d.r.Touch(d.inst)
	d.tellWearables()
	return nil
}

func (d dresser) presentOutfit(name string) components.NamedOutfit {
	outfit := components.NamedOutfit{Name: name}
	for _, inst := range append(wornLayers(d.inst), attachmentsOf(d.inst)...) {
		outfit.Items = append(outfit.Items, components.WornItem{Item: inst.Ref(), Point: inst.Point()})
	}
	return outfit
}

// putOn wears what the player still has of an outfit, and nothing else.
func (d dresser) putOn(outfit components.NamedOutfit) error {
	c := change{avatar: d.inst}
	attaching := attachmentsWork(d.r, d.inst) == nil
	var layers []ref.Num
	for _, item := range outfit.Items {
		switch inst, err := owned(d.r, d.inst, item.Item); {
		case err != nil:
		case item.Point == world.LayerPoint && inst.Record().Wearable != nil:
			layers = append(layers, item.Item)
		case attaching && inst.Record().Attachable() && (item.Point == inst.Record().Point || slices.Contains(localOf(d.r).points, item.Point)):
			c.on = append(c.on, placing{inst: inst, point: item.Point})
		}
	}
	for _, inst := range attachmentsOf(d.inst) {
		if attaching && !c.puts(inst) {
			c.off = append(c.off, inst)
		}
	}
	if err := c.planWearables(d.r, layers); err != nil {
		return err
	}
	return c.apply(d.r)
}
