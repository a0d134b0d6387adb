package systems

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
)

// refreshGuise brings what others can see of something on the ground up to date:
// its look as last sent, and its attachments, seat, light and ward as they are now.
func refreshGuise(r *world.Region, root *world.Instance) {
	guise := &protocol.Guise{Light: lightOf(root), Ward: wardNote(root)}
	if d, ok := dresserOf(r, root); ok {
		guise.Serial, guise.Params = d.Sent.Serial, protocol.NewParams(d.Sent.Params)
		for slot, bake := range d.Sent.Bakes {
			if !bake.Hash.IsZero() {
				guise.Bakes = append(guise.Bakes, &protocol.Bake{Slot: uint32(slot), Hash: bake.Hash.Bytes()})
			}
		}
	}
	if avatar := root.Get(components.Avatar); avatar != nil {
		guise.Seat = uint64(avatar.Seat.Ref)
	}
	for _, inst := range root.Contents() {
		if inst.Point() == assets.HeelPoint {
			guise.Followers = append(guise.Followers, &protocol.Follower{Ref: uint64(inst.Ref()), Record: inst.Record().ID, Name: inst.Name()})
		} else if attached(inst) && !appearance.IsHUD(inst.Point()) {
			guise.Attached = append(guise.Attached, &protocol.Attached{
				Ref: uint64(inst.Ref()), Record: inst.Record().ID, Point: inst.Point(), Look: uint32(inst.Look()), Light: lightOf(inst),
			})
		}
	}
	// The order of contents differs after a login, and the guise should not.
	slices.SortFunc(guise.Attached, func(a, b *protocol.Attached) int { return cmp.Compare(a.Ref, b.Ref) })
	slices.SortFunc(guise.Followers, func(a, b *protocol.Follower) int { return cmp.Compare(a.Ref, b.Ref) })
	data, _ := guise.MarshalVT() // Generated encoders return no errors of their own.
	r.SetGuise(root, data)
}

func lightOf(inst *world.Instance) *protocol.Light {
	script := inst.Get(components.Script)
	if script == nil || script.Light.Radius == 0 {
		return nil
	}
	return &protocol.Light{Radius: float32(script.Light.Radius), Colour: uint32(script.Light.Colour)}
}
