package systems

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/world"
)

var errNoRoom = errors.New("your inventory has no room for what would come off")

// change is a change of what an avatar wears. It is planned whole, and then
// happens whole or not at all.
type change struct {
	avatar *world.Instance
	on     []placing
	off    []*world.Instance
}

// placing is an item for a point. It has no instance while that is yet to arrive.
type placing struct {
	inst  *world.Instance
	point string
	layer int
}

func (c *change) puts(inst *world.Instance) bool {
	return slices.ContainsFunc(c.on, func(p placing) bool { return p.inst == inst })
}

func (c *change) check(r *world.Region) error {
	needed := len(c.off)
	moving := slices.Clone(c.off)
	for _, p := range c.on {
		if p.inst != nil {
			if moving = append(moving, p.inst); p.inst.Holder() == c.avatar && p.inst.Point() == "" {
				needed--
			}
		}
	}
	if needed > max(c.avatar.Room(), 0) {
		return errNoRoom
	}
	if slices.ContainsFunc(moving, r.Busy) {
		return world.ErrBusy
	}
	return r.Changeable()
}

func (c *change) apply(r *world.Region) error {
	if err := c.check(r); err != nil {
		return err
	}
	c.commit(r)
	return nil
}

func (c *change) commit(r *world.Region) {
	for _, inst := range c.off {
		r.Wear(inst, "", 0)
	}
	for _, p := range c.on {
		if gear := p.inst.Get(components.Gear); p.point != world.LayerPoint {
			gear.Point = p.point
		}
		r.Wear(p.inst, p.point, p.layer)
	}
}
