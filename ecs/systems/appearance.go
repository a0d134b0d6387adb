package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// A crash can lose serials that were sent but not saved, so each login skips
// serialSkip of them, and a save is queued long before that many have gone by.
const serialSkip, serialsUnsaved = 1 << 12, 1 << 8

var (
	errUnknownAction = errors.New("this server does not know that action")
	errNoAppearance  = errors.New("avatars have no outfits in this world")
)

// dresser is an avatar or an NPC, in a region, with its appearance.
type dresser struct {
	*components.LiveAppearance
	r     *world.Region
	inst  *world.Instance
	saved *components.Wardrobe
}

// dresserOf reports false for an instance that has no appearance, or none yet.
func dresserOf(r *world.Region, inst *world.Instance) (dresser, bool) {
	if inst == nil {
		return dresser{}, false
	}
	a := inst.Get(components.Appearance)
	if a == nil || a.Live == nil {
		return dresser{}, false
	}
	return dresser{a.Live, r, inst, &a.Wardrobe}, true
}

func (d dresser) isNPC() bool { return d.inst.Record().IsNPC() }

func (d dresser) tell(note *protocol.Note) { d.r.Tell(d.inst.Caller(), note) }

func outfitOf(look *components.Look) appearance.Outfit {
	outfit := appearance.Outfit{Params: look.Params, Layers: make([]appearance.Layer, len(look.Wearables))}
	for i, w := range look.Wearables {
		outfit.Layers[i] = w.Layer
	}
	return outfit
}

func actOnAppearance(r *world.Region, avatar *world.Instance, action *protocol.Action, by deed) error {
	var do func(dresser) error
	// What changes only the look is saved after the delay, and promises nothing.
	lasting := true
	switch a := action.Kind.(type) {
	case *protocol.Action_SetAppearance:
		lasting, do = false, func(d dresser) error { return d.setAppearance(a.SetAppearance) }
	case *protocol.Action_RequestWearables:
		lasting, do = false, func(d dresser) error { d.tellWearables(); return nil }
	case *protocol.Action_Upload:
		if d, ok := dresserOf(r, avatar); ok {
			return d.upload(a.Upload, by)
		}
		return errNoAppearance
	case *protocol.Action_NowWearing:
		do = func(d dresser) error { return nowWearing(r, d.inst, refsOf(a.NowWearing.Items)) }
	case *protocol.Action_Dye:
		do = func(d dresser) error { return d.dye(a.Dye) }
	case *protocol.Action_Retexture:
		do = func(d dresser) error { return d.retexture(a.Retexture) }
	case *protocol.Action_NamedOutfit:
		do = func(d dresser) error { return d.namedOutfit(a.NamedOutfit) }
	default:
		return errUnknownAction
	}
	d, ok := dresserOf(r, avatar)
	if !ok {
		return errNoAppearance
	}
	if err := do(d); err != nil {
		return err
	}
	// The next action of this very tick may offer bakes of what is now worn.
	if d.followInventory(); lasting {
		by.answer(r, nil)
	} else {
		by.acknowledge(r)
	}
	return nil
}

func refsOf(numbers []uint64) []ref.Num {
	nums := make([]ref.Num, len(numbers))
	for i, n := range numbers {
		nums[i] = ref.Num(n)
	}
	return nums
}

// setAppearance applies sliders and offered bakes, in the order in which they come.
func (d dresser) setAppearance(m *protocol.SetAppearance) error {
	var offered components.Bakes
	for _, b := range m.Bakes {
		if b.Slot >= uint32(appearance.Slots) {
			return errSlot
		}
		offered[b.Slot] = components.Bake{CacheID: blob.From(b.CacheId), Hash: blob.From(b.Hash)}
	}
	before := d.Look
	if m.Params != nil {
		d.setParams(m.Params.Appearance())
	}
	if len(m.Bakes) > 0 {
		d.updateBakeCache(&offered)
	} else {
		d.expectBakes()
	}
	d.changed(before.Params != d.Params || before.Bakes != d.Bakes)
	return nil
}

func (d dresser) setParams(params appearance.Params) {
	const shortest, tallest = 1.45, 1.95
	d.Params, d.Height = params, shortest+(tallest-shortest)*float64(params.Height)/255
}

// changed raises the serial, and has the look sent and, if it differs, saved.
func (d dresser) changed(differs bool) {
	d.Serial++
	if d.isNPC() {
		d.send()
		return
	}
	if differs || d.Serial > d.saved.Saved.Serial+serialsUnsaved {
		d.queueSave()
	}
	if d.queueSend(); d.Overdue && !d.stale(d.wanted()) {
		// Nobody should look at a placeholder for longer than they must.
		d.Overdue = false
		d.send()
	}
}

func savedBlobs(inst *world.Instance) (hashes []blob.Hash) {
	for _, bake := range inst.Get(components.Appearance).Saved.Bakes {
		hashes = append(hashes, bake.Hash)
	}
	return hashes
}

func appearanceBytes(inst *world.Instance) int {
	const fixed, perWearable, perItem = 2600, 128, 40
	a := inst.Get(components.Appearance)
	bytes := fixed + perWearable*len(a.Saved.Wearables)
	for _, outfit := range a.Outfits {
		bytes += perItem * len(outfit.Items)
	}
	return bytes
}
