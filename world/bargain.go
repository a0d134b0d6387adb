package world

import (
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
)

// Terms are the two sides of a [Region.Bargain]. The caller has checked that none of
// their instances is [Region.Busy] or an avatar, and names each only once.
type Terms struct {
	// Pay changes the components of the source.
	Pay func()
	// Made were added to the ground in this tick, and Spent are to be deleted.
	Made, Spent []*Instance
	// Sent go to the ground of the other region.
	Sent []Shipment
	// Deal, if set, is struck in the other region.
	Deal Deal
}

// Deal is the far side of a bargain. Its type must be in [Rules.Messages].
type Deal interface {
	// Strike must have changed nothing if it returns an error.
	Strike(*Region) error
}

// Shipment is an instance and where it is to go.
type Shipment struct {
	Inst *Instance
	To   grid.Spot
}

// Bargain has another region do something in return for changes in this one. All of it
// happens, and is saved together, or none does. Should via name an avatar that has
// logged out, the deal runs in this region.
//
// Bargain calls done two ticks later. Until then what is made, spent or sent is in no
// region, and source, which may be spent or sent but not inside what is, is otherwise
// [Region.Busy].
func (r *Region) Bargain(source *Instance, via Address, terms Terms, done func(error)) {
	e := escrow{Terms: terms, r: r, t: &transfer{Origin: source.Spot()}}
	e.goods = &shipments{make([]shipment, len(terms.Sent)), terms.Deal}
	home := source.Root().cell
	for _, inst := range terms.Made {
		e.holdMade(inst)
	}
	e.holdLeaving(source)
	e.t.Deal = e.goods
	settle := func(err error) {
		for _, id := range slices.Backward(e.locks) {
			(&receipt{id, err}).Deliver(r)
		}
		done(err)
	}
	if source.Live() {
		r.sendPaid(source, via, e.t, terms.Pay, settle)
	} else {
		r.dispatch(via, e.t, &lock{cell: home, undo: func() {}, done: settle})
	}
}

// escrow keeps the instances of a bargain out of everyone's reach until it is settled.
type escrow struct {
	Terms
	r     *Region
	t     *transfer
	goods *shipments
	locks []transferID
}

func (e *escrow) holdMade(inst *Instance) {
	r := e.r
	if !inst.temporary {
		e.t.Rows, inst.stored = append(e.t.Rows, r.rowOf(inst)), true
	}
	parcels, cell := r.pack(inst), inst.cell
	r.release(inst)
	e.hold(parcels, &lock{cell: cell, undo: func() {}, done: func(err error) {
		if err == nil {
			r.unpack(parcels, cell)
			r.note(r.registry.get(parcels[0].Ref), Loaded)
		}
	}})
}

// holdLeaving takes contents before their holders, so that holders are put back first.
func (e *escrow) holdLeaving(source *Instance) {
	leaving := slices.Clone(e.Spent)
	for _, s := range e.Sent {
		leaving = append(leaving, s.Inst)
	}
	slices.SortStableFunc(leaving, func(a, b *Instance) int { return b.depth() - a.depth() })
	for _, inst := range leaving {
		e.r.saveAhead(inst)
	}
	for _, inst := range leaving {
		parcels := e.r.pack(inst)
		sent := slices.IndexFunc(e.Sent, func(s Shipment) bool { return s.Inst == inst })
		if sent >= 0 {
			if inst == source {
				e.Pay()
			}
			e.goods.each[sent] = shipment{e.r.pack(inst), e.Sent[sent].To}
		}
		l := e.r.withdraw(inst, parcels)
		if slices.ContainsFunc(leaving, l.pinned.Within) {
			l.pinned = nil
		}
		if sent < 0 {
			e.bury(parcels, l)
		}
		e.hold(parcels, l)
	}
}

func (e *escrow) bury(parcels []parcel, l *lock) {
	for _, p := range parcels {
		if needsTombstone(p.Ref, p.Stored) {
			e.t.Rows = append(e.t.Rows, store.Row{Ref: p.Ref})
		}
	}
	l.done = func(err error) {
		if err != nil {
			return
		}
		for _, p := range parcels {
			e.r.memory.noteDeleted(p.Ref)
		}
	}
}

func (e *escrow) hold(parcels []parcel, l *lock) {
	e.t.Parcels = append(e.t.Parcels, parcels...) // Locate looks for them there.
	e.locks = append(e.locks, e.r.await(l))
}

// shipments is a bargain's deal together with what it sends.
type shipments struct {
	each []shipment
	deal Deal
}

type shipment struct {
	parcels []parcel
	to      grid.Spot
}

// Strike implements [Deal].
func (m *shipments) Strike(r *Region) error {
	ahead := map[grid.Cell]int{}
	for _, s := range m.each {
		if err := r.Fits(nil, s.to, ahead[s.to.Cell()]); err != nil {
			return err
		}
		ahead[s.to.Cell()]++
	}
	if m.deal != nil {
		if err := m.deal.Strike(r); err != nil {
			return err
		}
	}
	for _, s := range m.each {
		_, _ = r.receive(s.parcels, On(s.to), Crossed) // It fits.
	}
	return nil
}
