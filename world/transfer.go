package world

import (
	"maps"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// transfer hands instances to another region. The receiver writes every row that
// the move touches in one tick, and so in one transaction. Until then the save
// has them where they were, and the sender keeps them locked.
type transfer struct {
	ID      transferID
	From    grid.Region
	Origin  grid.Spot
	Parcels []parcel
	To      Place
	// Walked marks a creature or avatar that has walked over the border.
	Walked bool
	// Paid is the row of the source that the parcel came out of, if any.
	Paid *store.Row
	// Deal, if set, is what the receiver does instead of taking parcels.
	Deal Deal
	// Rows are what else the receiver saves if it accepts.
	Rows []store.Row
}

// transferID is unique among the transfers from one region, across its restarts.
type transferID struct {
	Tick   tick.Tick
	Number int
}

// receipt answers a transfer.
type receipt struct {
	ID  transferID
	Err error
}

// crossing is a region's transfers.
type crossing struct {
	count int
	sent  map[transferID]*lock
	// answered lets a repeated transfer get the same answer, and do nothing.
	answered map[answerKey]error
}

type answerKey struct {
	from grid.Region
	id   transferID
}

// answerLife is how long an answer is remembered.
const answerLife = 10 * tick.PerSecond

// lock is what a sender keeps until it has the receipt.
type lock struct {
	// pinned, the holder or source that was left, if any, cannot move or be removed.
	// It can walk, so neither its cell nor the one that was left can unload.
	pinned *Instance
	cell   *Cell
	// paying says that pinned has changed in a way that only the receiver may save.
	paying bool
	undo   func()
	done   func(error)
}

func (l *lock) holds(c *Cell) bool {
	return c == l.cell || l.pinned != nil && c == l.pinned.Root().cell
}

// Busy reports whether an instance, or anything in it, awaits the end of a move
// to another region. It cannot be moved or removed until then.
func (r *Region) Busy(inst *Instance) bool {
	return r.locked(func(l *lock) bool { return l.pinned.Within(inst) })
}

func (r *Region) locked(matches func(*lock) bool) bool {
	for _, l := range r.crossing.sent {
		if matches(l) {
			return true
		}
	}
	return false
}

func (r *Region) sendWhole(inst *Instance, via Address, t *transfer, done func(error)) {
	r.saveAhead(inst)
	t.Origin, t.Parcels = inst.Spot(), r.pack(inst)
	l := r.withdraw(inst, t.Parcels)
	l.done = done
	r.dispatch(via, t, l)
}

// saveAhead prepares an instance for another region to write its rows.
func (r *Region) saveAhead(inst *Instance) {
	if inst.holder != nil && !inst.stored {
		// Its holder may be saved meanwhile, and the content would then no longer
		// bring it back after a crash.
		r.Touch(inst)
	}
	if r.world.saves.failing == nil {
		// Otherwise whoever kept crossing would never be anywhere when it saved.
		r.saveDriftedIn(inst)
	}
	// Its earlier changes go into the queue ahead of the receiver's.
	for held := range inst.Tree() {
		r.write(held)
	}
}

// withdraw takes an instance out of the region. Its lock's undo puts parcels in its place.
func (r *Region) withdraw(inst *Instance, parcels []parcel) *lock {
	l := &lock{pinned: inst.holder, cell: inst.Root().cell, done: func(error) {}}
	l.undo = func() {
		r.unpack(parcels, l.cell)
		r.note(r.registry.get(parcels[0].Ref), Crossed)
	}
	r.vacate(inst)
	r.release(inst)
	return l
}

func (r *Region) sendPaid(source *Instance, via Address, t *transfer, pay func(), done func(error)) {
	// The paid row needs its holders to have rows, and must be the last written.
	r.Touch(source)
	r.write(source)
	count, before := source.count, r.stateOf(source, false)
	pay()
	if t.Origin = source.Spot(); !source.Root().temporary {
		t.Paid = new(r.rowOf(source))
	}
	r.review(source)
	r.reshow(source)
	r.dispatch(via, t, &lock{
		pinned: source, cell: source.Root().cell, paying: true, done: done,
		undo: func() {
			source.count = count
			r.restore(source, before, r.blobsOf(source))
			r.review(source)
			r.reshow(source)
		},
	})
}

func (r *Region) dispatch(via Address, t *transfer, l *lock) {
	t.ID, t.From = r.await(l), r.id
	r.post(via, t)
}

// await keeps a lock until a receipt with the ID that it returns.
func (r *Region) await(l *lock) transferID {
	if r.crossing.sent == nil {
		r.crossing.sent = map[transferID]*lock{}
	}
	r.crossing.count++
	id := transferID{r.Now(), r.crossing.count}
	r.crossing.sent[id] = l
	return id
}

// avatar returns the RefNum of the avatar that t carries, or zero.
func (t *transfer) avatar() ref.Num {
	if len(t.Parcels) > 0 && t.Parcels[0].Record.IsPlayer() {
		return t.Parcels[0].Ref
	}
	return 0
}

// Deliver implements [Message].
func (t *transfer) Deliver(r *Region) {
	key := answerKey{t.From, t.ID}
	err, repeated := r.crossing.answered[key]
	if !repeated {
		err = t.accept(r)
		if r.crossing.answered == nil {
			r.crossing.answered = map[answerKey]error{}
		}
		if len(r.crossing.answered)%64 == 0 {
			maps.DeleteFunc(r.crossing.answered, func(k answerKey, _ error) bool { return r.Now() > k.id.Tick+answerLife })
		}
		r.crossing.answered[key] = err
	}
	r.post(ToRegion(t.From), &receipt{t.ID, err})
}

func (t *transfer) accept(r *Region) error {
	if t.Walked {
		// No capacity keeps anyone from walking into a cell.
		cell := r.Cell(t.To.Spot.Cell())
		if cell == nil {
			return ErrNotLoaded
		}
		r.unpack(t.Parcels, cell)
		inst := r.registry.get(t.Parcels[0].Ref)
		inst.newcomer = true
		r.note(inst, Crossed)
		if inst.isAvatar {
			r.drift(inst) // No cell loads it, so its row can wait.
		} else {
			r.Touch(inst)
		}
		return nil
	}
	event := Crossed
	if t.Paid != nil {
		event = Loaded
	}
	var err error
	if t.Deal != nil {
		err = t.Deal.Strike(r)
	} else {
		_, err = r.receive(t.Parcels, t.To, event)
	}
	if err == nil && t.Paid != nil {
		r.rows = append(r.rows, *t.Paid)
	}
	if err == nil {
		r.rows = append(r.rows, t.Rows...)
	}
	return err
}

// Deliver implements [Message].
func (m *receipt) Deliver(r *Region) {
	l := r.crossing.sent[m.ID]
	if l == nil {
		return
	}
	delete(r.crossing.sent, m.ID)
	if m.Err != nil {
		l.undo()
	}
	// The receiver's write is what tells a later load that they have gone.
	l.cell.changedAt = r.Now()
	if l.pinned != nil {
		r.vacate(l.pinned)
		r.revise(l.pinned.Root())
	}
	l.done(m.Err)
}
