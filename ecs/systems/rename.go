package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

var errNotNameless = errors.New("only a creature that has no name can be given one")

// rename names a creature, which then lasts, and follows whoever named it.
func rename(r *world.Region, avatar *world.Instance, m *protocol.Rename, by deed) error {
	name, _, err := protocol.CleanName(m.Name)
	if err != nil {
		return err
	}
	if avatar.Visitor() {
		return world.ErrVisitor
	}
	seen, err := inReach(r, avatar, ref.Num(m.Target))
	if err == nil {
		r.Send(seen.Owner, &christen{by, ref.Num(m.Target), name})
	}
	return err
}

// christen names a creature, in the region that has it.
type christen struct {
	deed
	target ref.Num
	name   string
}

// Deliver implements [world.Message].
func (m *christen) Deliver(r *world.Region) {
	switch inst := r.Instance(m.target); {
	case inst == nil:
		m.answer(r, world.ErrGone)
	case inst.Record().Speed == 0 || inst.Name() != "":
		m.answer(r, errNotNameless)
	default:
		err := r.Rename(inst, m.name)
		if err == nil {
			inst.Get(components.Wander).Follow = world.Handle{Ref: m.Avatar}
		}
		m.answer(r, err)
	}
}
