package systems

import (
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

// contents keeps each player up to date on their inventory and on the container
// that they have open. Nothing else reveals what is inside anything.
func contents(r *world.Region, players *avatars) world.System {
	return func() {
		for inst, avatar := range players.All() {
			if inst.Revision() > avatar.InventorySeen {
				avatar.InventorySeen = inst.Revision()
				r.Tell(inst.Caller(), contentsNote(inst))
			}
			if avatar.Opened.Ref == 0 {
				continue
			}
			seen, err := inReach(r, inst, avatar.Opened.Ref)
			if err != nil {
				shut(r, inst)
				continue
			}
			r.Send(seen.Owner, &peek{inst.Caller(), avatar.Opened})
			avatar.Opened.Seen = r.Revision() + 1
		}
	}
}

// peek asks a container's region for its contents, if they have changed.
type peek struct {
	caller world.Caller
	opened components.Opened
}

// Deliver implements [world.Message].
func (m *peek) Deliver(r *world.Region) {
	if inst := r.Instance(m.opened.Ref); inst != nil && inst.Holder() == nil && inst.Revision() >= m.opened.Seen {
		answer := &glimpse{caller: m.caller, container: inst.Ref()}
		if mayHandle(r, m.caller.Avatar, inst) == nil {
			answer.note = contentsNote(inst)
		}
		r.Send(world.ToAvatar(m.caller.Avatar), answer)
	}
}

// glimpse answers a peek by way of the avatar, which may have closed it since.
type glimpse struct {
	caller    world.Caller
	container ref.Num
	// note is nil if the player is no longer welcome to look.
	note *protocol.Note
}

// Deliver implements [world.Message].
func (m *glimpse) Deliver(r *world.Region) {
	switch inst := r.Instance(m.caller.Avatar); {
	case inst == nil || inst.Get(components.Avatar).Opened.Ref != m.container:
	case m.note == nil:
		shut(r, inst)
	default:
		r.Tell(m.caller, m.note)
	}
}

func shut(r *world.Region, avatar *world.Instance) {
	avatar.Get(components.Avatar).Opened = components.Opened{}
	r.Tell(avatar.Caller(), &protocol.Note{Kind: &protocol.Note_Contents{Contents: &protocol.Contents{}}})
}

func contentsNote(container *world.Instance) *protocol.Note {
	c := &protocol.Contents{Container: uint64(container.Ref())}
	for inst := range container.Tree() {
		if inst != container {
			c.Items = append(c.Items, itemOf(inst))
		}
	}
	return &protocol.Note{Kind: &protocol.Note_Contents{Contents: c}}
}

func itemOf(inst *world.Instance) *protocol.Item {
	may := permissions(inst)
	item := &protocol.Item{
		Ref: uint64(inst.Ref()), Holder: uint64(inst.Holder().Ref()), Record: inst.Record().ID,
		Count: uint32(inst.Count()), Name: inst.Name(), Point: inst.Point(),
		NoCopy: !may.Copy, NoModify: !may.Modify, NoTransfer: !may.Transfer,
	}
	if inst.Record().Wearable != nil {
		item.Tint = uint32(layerOf(inst).Tint)
	}
	return item
}
