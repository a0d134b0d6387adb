package world

import "errors"

// ErrRegionFailed is why a player is dropped, or a move refused, after a panic.
var ErrRegionFailed = errors.New("this part of the world had a fault and is being reloaded")

// refuseMail answers what a region that panicked was sent in this tick.
func (w *World) refuseMail(r *Region) {
	for _, m := range r.inbox {
		switch m := m.(type) {
		case *transfer:
			w.Send(ToRegion(m.From), &receipt{m.ID, ErrRegionFailed})
			if p := w.players[m.avatar()]; p != nil {
				p.region = m.From
			}
		case Petition:
			w.tell(m.Refusal(ErrRegionFailed))
		}
	}
}

// discard throws away a region that panicked, with all that it did in this tick.
// Every earlier tick was saved whole, so the save holds no half of an action.
func (w *World) discard(r *Region) {
	for _, p := range w.players {
		if p.present && p.region == r.id {
			w.drop(p, ErrRegionFailed)
			w.forgetPlayer(p)
		}
	}
	// What the region sent a tick ago has been received in this one. Its cells
	// must not load again before that is committed.
	w.saves.loadsWait = true
	if w.cluster != nil {
		w.cluster.orphan(r.id)
	}
	for c := range r.Cells() {
		w.unpublish(c)
		w.streamer.Lost(c.id)
	}
	w.instances.Add(-int64(r.registry.count))
	r.feeds = nil
	w.dropRegion(r)
}
