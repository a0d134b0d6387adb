package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
)

// Add creates count of a record at a place in this region. It returns the new
// instance, or the stack that they joined. A creature made this way is nameless,
// and so temporary, until it is renamed.
func (r *Region) Add(record *assets.Record, count int, to Place) (*Instance, error) {
	p, err := r.newParcel(record, count)
	if err != nil {
		return nil, err
	}
	return r.receive([]parcel{p}, to, Loaded)
}

// AddTemporary creates an instance that is never saved. It stays in its cell, and
// is deleted when that unloads.
func (r *Region) AddTemporary(record *assets.Record, at grid.Spot) (*Instance, error) {
	p, err := r.newParcel(record, 1)
	if err != nil {
		return nil, err
	}
	p.Temporary = true
	return r.receive([]parcel{p}, On(at), Loaded)
}

func (r *Region) newParcel(record *assets.Record, count int) (parcel, error) {
	switch err := r.Changeable(); {
	case err != nil:
		return parcel{}, err
	case count < 1 || count > record.Stack:
		return parcel{}, fmt.Errorf("%w: a stack of %s is 1 to %d", ErrCount, record.ID, record.Stack)
	case record.IsPlayer():
		return parcel{}, ErrFixed
	}
	num, err := r.world.counter.next()
	return parcel{Ref: num, Record: record, Count: count, Temporary: record.Speed > 0}, err
}

// receive gives parcels a place in this region, and saves that.
func (r *Region) receive(parcels []parcel, to Place, event Event) (*Instance, error) {
	top := parcels[0]
	if top.Temporary && to.Holder != 0 {
		return nil, ErrFixed
	}
	at, stack, err := r.admit(cargoOf(parcels), to)
	if err != nil {
		return nil, err
	}
	if stack != nil {
		r.bury(top.Ref, top.Stored)
		r.recount(stack, top.Count)
		return stack, nil
	}
	inst := r.create(&top)
	r.settle(inst, at)
	r.unpack(parcels[1:], nil)
	r.Touch(inst)
	r.note(inst, event)
	if to.Usher != nil {
		to.Usher.Seat(r, inst)
	}
	return inst, nil
}

// settle attaches an instance that has been put somewhere, rather than loaded or
// walked there.
func (r *Region) settle(inst *Instance, at berth) {
	inst.placedAt = r.Now()
	r.attach(inst, at)
	if inst.isAvatar {
		inst.avatar().Arrival++
	}
}

func (r *Region) recount(stack *Instance, change int) {
	stack.count += int32(change)
	r.reshow(stack)
	r.Touch(stack)
}

// reshow puts an instance in its cell's feed again, because its look has changed.
func (r *Region) reshow(inst *Instance) {
	if inst.cell != nil {
		inst.cell.announce(inst, shown)
	}
}

// Remove deletes an instance and all that it holds, and frees them.
func (r *Region) Remove(root *Instance) error {
	switch {
	case root.isAvatar:
		return ErrFixed
	case r.Busy(root):
		return ErrBusy
	}
	r.vacate(root)
	for inst := range root.Tree() {
		r.bury(inst.ref, inst.stored)
	}
	r.release(root)
	return nil
}

// Spill deletes a container and leaves what it held on the ground where it was,
// even in a cell that is full.
func (r *Region) Spill(container *Instance) error {
	if container.isAvatar || r.Busy(container) {
		return r.Remove(container)
	}
	root := container.Root()
	for _, held := range slices.Clone(container.Contents()) {
		r.relocate(held, berth{cell: root.cell, pos: root.body.Pos()})
	}
	return r.Remove(container)
}

// Consume deletes count of a stack, and frees the stack if that is all of it.
func (r *Region) Consume(stack *Instance, count int) error {
	switch {
	case count < 1 || count > stack.Count():
		return ErrCount
	case count == stack.Count():
		return r.Remove(stack)
	case stack.holder != nil && stack.Root().temporary:
		return ErrFixed // The next load would bring them back.
	case r.Busy(stack):
		return ErrBusy
	}
	r.recount(stack, -count)
	return nil
}

// Move takes count of an instance, or all if count is zero, to any place, and
// saves that as one change. In a container it joins a stack that has room for
// it, and the RefNum that moved is then deleted.
//
// Move calls done with the outcome: at once if the place is in this region, and
// otherwise two ticks later. Until then what it left behind is [Region.Busy].
func (r *Region) Move(inst *Instance, count int, to Place, done func(error)) {
	count = cmp.Or(count, inst.Count())
	switch {
	case count < 0 || count > inst.Count():
		done(ErrCount)
	case count < inst.Count():
		// A part keeps the stack's state, and may exceed a limit that has been lowered.
		p, err := r.newParcel(inst.record, 1)
		p.Count, p.State = count, r.stateOf(inst, false)
		// It must not rejoin the stack that it came from.
		to.Apart = to.Apart || inst.holder != nil && inst.holder.ref == to.Holder
		r.yield(inst, p, err, to, func() { inst.count -= int32(count) }, done)
	default:
		r.moveWhole(inst, to, done)
	}
}

func (r *Region) moveWhole(inst *Instance, to Place, done func(error)) {
	err := r.Movable(inst)
	if holder := r.registry.get(to.Holder); inst.holder != nil && inst.Visitor() && !holder.Within(inst.Root()) {
		err = ErrVisitor
	}
	if err != nil {
		done(err)
		return
	}
	if via, ok := r.elsewhere(to); ok {
		r.sendWhole(inst, via, &transfer{To: to}, done)
		return
	}
	at, stack, err := r.admit(cargo{
		record: inst.record, count: inst.Count(), named: inst.Name() != "",
		state: r.stackState(inst), size: inst.size(), height: inst.height(), from: inst, whole: true,
	}, to)
	if err == nil && stack != nil {
		r.recount(stack, inst.Count())
		err = r.Remove(inst)
	} else if err == nil {
		r.relocate(inst, at)
		if to.Usher != nil {
			to.Usher.Seat(r, inst)
		}
	}
	done(err)
}

// Movable returns why an instance cannot change its place just now, or nil.
func (r *Region) Movable(inst *Instance) error {
	switch {
	case inst.temporary || inst.Root().temporary:
		return ErrFixed
	case r.Busy(inst) || inst.Root().straying():
		return ErrBusy
	}
	return r.Changeable()
}

func (r *Region) relocate(inst *Instance, to berth) {
	r.vacate(inst)
	r.detach(inst)
	r.settle(inst, to)
	r.Touch(inst)
	r.note(inst, Placed)
}

// Yield creates count of a record at any place, and calls pay to change the
// components of source in return. Both happen, and are saved together, or neither
// does. pay must not move or remove anything. Yield calls done as [Region.Move] does.
func (r *Region) Yield(source *Instance, record *assets.Record, count int, to Place, pay func(), done func(error)) {
	p, err := r.newParcel(record, count)
	r.yield(source, p, err, to, pay, done)
}

func (r *Region) yield(source *Instance, p parcel, err error, to Place, pay func(), done func(error)) {
	if source.Visitor() {
		err = ErrVisitor
	}
	if err = cmp.Or(err, r.Movable(source)); err != nil {
		done(err)
		return
	}
	if via, ok := r.elsewhere(to); ok {
		r.sendPaid(source, via, &transfer{Parcels: []parcel{p}, To: to}, pay, done)
		return
	}
	if _, err = r.receive([]parcel{p}, to, Loaded); err == nil {
		pay()
		r.recount(source, 0)
	}
	done(err)
}

// Rename gives an instance a proper name. A creature that has one is saved, and
// can leave its cell.
func (r *Region) Rename(inst *Instance, name string) error {
	switch err := r.Changeable(); {
	case err != nil:
		return err
	case r.Busy(inst):
		return ErrBusy
	case inst.isAvatar || name == "":
		return ErrFixed
	}
	inst.edit().name, inst.temporary = name, inst.temporary && inst.record.Speed == 0
	inst.leeway = 0 // From now on each step may need saving.
	r.reshow(inst)
	r.Touch(inst)
	return nil
}

// SetLook chooses the variant of an instance's sprite. It is not saved.
func (r *Region) SetLook(inst *Instance, look uint8) {
	if inst.look != look {
		inst.look = look
		r.reshow(inst)
	}
}

// rowOf describes an instance for the save.
func (r *Region) rowOf(inst *Instance) store.Row {
	row := store.Row{
		Ref: inst.ref, Record: inst.record.ID, Count: inst.Count(), Name: inst.Name(), PlacedAt: inst.placedAt,
		Point: inst.Point(), Layer: inst.Layer(), Blobs: r.blobsOf(inst),
	}
	if inst.holder != nil {
		row.Holder = inst.holder.ref
	} else {
		row.Spot = r.savedSpot(inst)
	}
	if encoded := r.stateOf(inst, true); len(encoded) > 0 {
		row.State = mustEncode(encoded)
	}
	return row
}

// savedSpot is in the cell that has the instance, even as it strays, since a row must name that.
func (r *Region) savedSpot(inst *Instance) grid.Spot {
	return grid.Spot{Space: r.id.Space, Pos: inst.cell.clamp(inst.body.Point).Pos()}
}
