package systems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	// MaxAttachments is how many an avatar can wear, HUDs included.
	MaxAttachments = 38
	// dropTiles is how far in front a dropped attachment lands.
	dropTiles = 2.5
)

var (
	errAttachmentsOff = errors.New("attachments are turned off on this server")
	errNoInventory    = errors.New("this world has no inventories, so nothing can be attached or detached")
	errNotAttachable  = errors.New("that cannot be attached")
	errNotAttached    = errors.New("that is not attached to you")
	errTooMany        = fmt.Errorf("you can wear at most %d attachments", MaxAttachments)
)

// attached reports whether an instance is on an attachment point.
func attached(inst *world.Instance) bool {
	return inst.Point() != "" && inst.Point() != world.LayerPoint
}

func attachmentsOf(wearer *world.Instance) []*world.Instance {
	return slices.DeleteFunc(slices.Clone(wearer.Contents()), func(inst *world.Instance) bool { return !attached(inst) })
}

func attachmentsWork(r *world.Region, avatar *world.Instance) error {
	switch {
	case localOf(r).NoAttachments:
		return errAttachmentsOff
	case avatar.Record().Capacity == 0:
		return errNoInventory
	}
	return nil
}

// pointFor returns the point asked for, else the last used, else the usual one.
func pointFor(r *world.Region, inst *world.Instance, asked string) (string, error) {
	points := localOf(r).points
	switch {
	case !inst.Record().Attachable():
		return "", errNotAttachable
	case inst.Record().Follows:
		return assets.HeelPoint, nil
	case asked != "" && !slices.Contains(points, asked):
		return "", fmt.Errorf("there is no attachment point called %.40q", asked)
	}
	if point := cmp.Or(asked, inst.Get(components.Gear).Point, inst.Record().Point); slices.Contains(points, point) {
		return point, nil
	}
	return world.DefaultPoint, nil
}

func attach(r *world.Region, avatar *world.Instance, m *protocol.Attach, by deed) error {
	if err := attachmentsWork(r, avatar); err != nil {
		return err
	}
	if len(m.Items) == 1 {
		item := ref.Num(m.Items[0].Ref)
		if root, owner, err := source(r, avatar, item); err == nil && root != avatar.Ref() {
			to := intoAvatar(avatar.Ref(), avatar.Ref())
			to.Usher = &usher{point: m.Items[0].Point, add: m.Add}
			r.Send(owner, &carry{by, item, root, 0, to})
			return nil
		}
	}
	err := attachOwned(r, avatar, m)
	if err == nil {
		by.answer(r, nil)
	}
	return err
}

// attachOwned attaches items that the avatar already holds, all or none.
func attachOwned(r *world.Region, avatar *world.Instance, m *protocol.Attach) error {
	if len(m.Items) > MaxAttachments {
		return errTooMany
	}
	c := change{avatar: avatar}
	for _, item := range m.Items {
		inst, err := owned(r, avatar, ref.Num(item.Ref))
		if err != nil {
			return err
		}
		point, err := pointFor(r, inst, item.Point)
		if err != nil {
			return err
		}
		if !c.puts(inst) {
			c.on = append(c.on, placing{inst: inst, point: point})
		}
	}
	if err := c.planDisplaced(r, m.Add); err != nil {
		return err
	}
	return c.apply(r)
}

// planDisplaced decides what comes off for the attachments that c puts on.
func (c *change) planDisplaced(r *world.Region, add bool) error {
	staying := slices.DeleteFunc(attachmentsOf(c.avatar), c.puts)
	for _, p := range c.on {
		done := add
		staying = slices.DeleteFunc(staying, func(inst *world.Instance) bool {
			if done || inst.Point() != p.point {
				return false
			}
			c.off, done = append(c.off, inst), localOf(r).WearReplacesOne
			return true
		})
	}
	if len(staying)+len(c.on) > MaxAttachments {
		return errTooMany
	}
	return nil
}

// usher attaches an item that comes from outside the inventory, in the step in
// which it arrives.
type usher struct {
	point string
	add   bool
	// plan lasts only from Admit to Seat.
	plan change `wire:"-"`
}

// choosePoint runs in the region that has the item.
func (u *usher) choosePoint(r *world.Region, inst *world.Instance) (_ string, err error) {
	u.point, err = pointFor(r, inst, u.point)
	return u.point, err
}

// Admit implements [world.Usher].
func (u *usher) Admit(r *world.Region, avatar *world.Instance) error {
	u.plan = change{avatar: avatar, on: []placing{{point: u.point}}}
	if err := u.plan.planDisplaced(r, u.add); err != nil {
		return err
	}
	return u.plan.check(r)
}

// Seat implements [world.Usher].
func (u *usher) Seat(r *world.Region, inst *world.Instance) {
	u.plan.on[0].inst = inst
	u.plan.commit(r)
}

func detach(r *world.Region, avatar *world.Instance, m *protocol.Detach, by deed) error {
	inst, err := owned(r, avatar, ref.Num(m.Item))
	if err != nil || !attached(inst) {
		return errNotAttached
	}
	to := intoAvatar(avatar.Ref(), avatar.Ref())
	if m.Drop {
		to = inFront(r, avatar)
	}
	(&carry{by, inst.Ref(), avatar.Ref(), 0, to}).Deliver(r)
	return nil
}

func facing(avatar *components.AvatarData) gmath.Vec {
	return cmp.Or(avatar.Facing.Over(1).Normalized(), gmath.Vec{Y: 1})
}

// inFront returns the free ground nearest to where an avatar's attachment drops.
func inFront(r *world.Region, avatar *world.Instance) world.Place {
	spot := avatar.Spot()
	ahead := spot
	ahead.Pos = spot.Pos.Add(facing(avatar.Get(components.Avatar)).Mulf(dropTiles))
	// It stops short of a wall, so that it stays where its owner can get it back.
	for ahead.Pos != spot.Pos && (!motion.Fits(r, ahead) || !clearWay(r, spot, ahead.Pos)) {
		ahead.Pos = ahead.Pos.MoveTowards(spot.Pos, 0.25)
	}
	return world.On(ahead)
}
