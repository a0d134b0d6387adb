package world

// Bargain calls pay to change the components of source, and has another region do
// something in return. Both happen, and are saved together, or neither does: so if
// deal returns an error it must have changed nothing. Should via name an avatar that
// has logged out, deal runs in this region. Bargain calls done two ticks later, and
// until then source is [Region.Busy]. The caller has checked that it is not now.
func (r *Region) Bargain(source *Instance, via Address, pay func(), deal func(*Region) error, done func(error)) {
	r.sendPaid(source, via, &transfer{Deal: deal}, pay, done)
}

// Persist is like [Region.Drift], but first puts an instance in the save if it is not
// there yet.
func (r *Region) Persist(inst *Instance) {
	if r.Drift(inst); !inst.stored {
		r.save(inst)
	}
}

// Reweigh charges the budget for a change to a component that need not be saved.
func (r *Region) Reweigh(inst *Instance) { r.review(inst) }
