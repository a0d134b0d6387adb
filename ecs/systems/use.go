package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

var errUseless = errors.New("nothing happens")

// use does what its target is for.
func use(r *world.Region, avatar *world.Instance, target ref.Num, by deed) error {
	if _, err := owned(r, avatar, target); err == nil {
		return useScript(r, avatar, target, by)
	}
	seen, err := inReach(r, avatar, target)
	if err != nil {
		return err
	}
	switch record, err := r.Record(seen.Record); {
	case err != nil || record.ID == assets.PlayerRecord:
		return errUseless
	case usable(r, record):
		return useScript(r, avatar, target, by)
	case record.Mannequin:
		return dressMannequin(r, avatar, target, seen.Owner, by)
	case record.Seat && record.Capacity == 0:
		return sit(r, avatar, target, by)
	default:
		r.Send(seen.Owner, &operate{by, target})
	}
	return nil
}

// operate uses a container, a door or a source, in the region that has it.
type operate struct {
	deed
	target ref.Num
}

// Deliver implements [world.Message].
func (m *operate) Deliver(r *world.Region) {
	switch inst := r.Instance(m.target); {
	case inst == nil || inst.Holder() != nil:
		m.answer(r, world.ErrGone)
	case mayHandle(r, m.Avatar, inst) != nil:
		m.answer(r, errWarded)
	case inst.Record().Capacity > 0:
		r.Send(world.ToAvatar(m.Avatar), &opening{m.deed, m.target})
	case inst.Record().Door:
		r.Send(world.ToAvatar(m.Avatar), &passage{m.deed, inst.Get(components.Door).To})
	case inst.Record().Source != nil:
		harvest(r, inst, m.deed)
	default:
		m.answer(r, errUseless)
	}
}

// opening tells an avatar's region that it may look into a container.
type opening struct {
	by        deed
	container ref.Num
}

// Deliver implements [world.Message].
func (m *opening) Deliver(r *world.Region) {
	if avatar := r.Instance(m.by.Avatar); avatar != nil {
		avatar.Get(components.Avatar).Opened = components.Opened{Ref: m.container}
		m.by.acknowledge(r)
	}
}

// passage tells an avatar's region where a door leads.
type passage struct {
	by deed
	to grid.Spot
}

// Deliver implements [world.Message].
func (m *passage) Deliver(r *world.Region) {
	if avatar := r.Instance(m.by.Avatar); avatar != nil {
		r.Teleport(avatar, m.to, m.by)
	}
}
