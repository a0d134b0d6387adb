package systems

import (
	"errors"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/components"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/ref"
)

var (
	errSplit      = errors.New("a split must leave some on both sides")
	errNoTransfer = errors.New("that, or something in it, cannot be dropped or given away")
)

// move is picking up, dropping, giving, storing and taking: each has a source and
// a destination that the player must have access to.
func move(r *world.Region, avatar *world.Instance, m *protocol.Move, by deed) error {
	item := ref.Num(m.Item)
	root, owner, err := source(r, avatar, item)
	if err != nil {
		return err
	}
	if m.From != 0 && ref.Num(m.From) != root {
		return world.ErrGone
	}
	to, err := destination(r, avatar, ref.Num(m.To), root == avatar.Ref())
	switch inst := r.Instance(item); {
	case m.To != 0:
	case m.Tile != nil:
		to, err = onTile(r, avatar, int(m.Tile.X), int(m.Tile.Y))
	case inst != nil && inst.Record().Solid:
		x, y := tileAhead(avatar)
		to, err = onTile(r, avatar, x, y)
	case inst != nil && attached(inst):
		to = inFront(r, avatar)
	}
	if err == nil {
		r.Send(owner, &carry{by, item, root, int(m.Count), to})
	}
	return err
}

// source is like access, and also allows what lies on the ground in reach.
func source(r *world.Region, avatar *world.Instance, item ref.Num) (ref.Num, world.Address, error) {
	if seen, err := inReach(r, avatar, item); err == nil {
		return item, seen.Owner, nil
	}
	return access(r, avatar, item)
}

// access returns the root through which a player may get at an instance, which is
// their avatar or the container that they have open, and the region that has it.
// That region must check that the instance is in it.
func access(r *world.Region, avatar *world.Instance, num ref.Num) (ref.Num, world.Address, error) {
	if inst := r.Instance(num); inst != nil && inst.Within(avatar) {
		return avatar.Ref(), r.Address(), nil
	}
	opened := avatar.Get(components.Avatar).Opened.Ref
	seen, err := inReach(r, avatar, opened)
	return opened, seen.Owner, err
}

func destination(r *world.Region, avatar *world.Instance, to ref.Num, own bool) (world.Place, error) {
	if to == 0 {
		return world.On(avatar.Spot()), nil
	}
	if seen, err := inReach(r, avatar, to); err == nil && own && seen.Record == assets.PlayerRecord {
		return intoAvatar(to, to), nil
	}
	root, owner, err := access(r, avatar, to)
	if root == avatar.Ref() {
		return intoAvatar(root, to), nil
	}
	return world.Place{Holder: to, Root: root, Via: owner}, err
}

// intoAvatar returns a place in an inventory, wherever its avatar goes meanwhile.
func intoAvatar(avatar, holder ref.Num) world.Place {
	return world.Place{Holder: holder, Root: avatar, Via: world.ToAvatar(avatar)}
}

// carry moves an item, in the region that has it.
type carry struct {
	deed
	item, root ref.Num
	count      int
	to         world.Place
}

// Deliver implements [world.Message].
func (m *carry) Deliver(r *world.Region) {
	inst, err := r.Instance(m.item), world.ErrGone
	if m.to.By = m.Avatar; inst != nil && inst.Root().Ref() == m.root {
		err = mayCarry(r, inst, m.to)
	}
	if u, ok := m.to.Usher.(*usher); ok && err == nil {
		m.to.Point, err = u.choosePoint(r, inst)
	}
	if err != nil {
		m.answer(r, err)
		return
	}
	r.Move(inst, m.count, m.to, func(err error) { m.answer(r, err) })
}

// mayCarry returns why the rules keep a player from moving an instance, or nil.
func mayCarry(r *world.Region, inst *world.Instance, to world.Place) error {
	record, root := inst.Record(), inst.Root()
	switch {
	case !record.Portable:
		return world.ErrFixed
	case mayHandle(r, to.By, inst) != nil:
		return errWarded
	case satOn(r, inst):
		return errSatOn
	case inst.Point() == world.LayerPoint && record.Wearable != nil && record.Wearable.Type.Body():
		return errBodyPart
	case root.Record().IsPlayer() && to.Root != root.Ref() && !permissions(inst).Transfer:
		return errNoTransfer
	case attached(inst):
		return attachmentsWork(r, root)
	}
	return nil
}

// permissions folds those of an instance and of all that it holds.
func permissions(inst *world.Instance) assets.Permissions {
	may := inst.Record().Permissions
	for _, held := range inst.Contents() {
		inner := permissions(held)
		may = assets.Permissions{Copy: may.Copy && inner.Copy, Modify: may.Modify && inner.Modify, Transfer: may.Transfer && inner.Transfer}
	}
	return may
}

func split(r *world.Region, avatar *world.Instance, m *protocol.Split, by deed) error {
	stack := r.Instance(ref.Num(m.Item))
	if stack == nil || stack.Holder() == nil || !stack.Within(avatar) {
		return errReach
	}
	if m.Count == 0 || int64(m.Count) >= int64(stack.Count()) {
		return errSplit
	}
	// Part of a stack never rejoins what is in the same holder.
	(&carry{by, stack.Ref(), avatar.Ref(), int(m.Count), intoAvatar(avatar.Ref(), stack.Holder().Ref())}).Deliver(r)
	return nil
}
