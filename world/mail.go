package world

import (
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Message is work for a region. It must share nothing that its sender will change, and
// its type must be in [Rules.Messages].
type Message interface {
	// Deliver runs in the region's step, before its systems.
	Deliver(*Region)
}

// Petition is a [Message] that a player awaits an answer to.
type Petition interface {
	// Refusal returns the answer for when it cannot be delivered.
	Refusal(why error) (to Caller, note any)
}

// Address names a region: the one that Avatar is in when the message is
// delivered, or else Region.
type Address struct {
	Region grid.Region
	Avatar ref.Num
	// set tells the exterior's first region from no address.
	set bool
}

// ToRegion returns the address of a region.
func ToRegion(id grid.Region) Address { return Address{Region: id, set: true} }

// ToAvatar returns the address of whichever region an avatar is in.
func ToAvatar(avatar ref.Num) Address { return Address{Avatar: avatar, set: true} }

// Address returns the region's own address.
func (r *Region) Address() Address { return ToRegion(r.id) }

type envelope struct {
	to      Address
	message Message
	// from takes the message if it is for an avatar that has logged out.
	from Address
}

// Send delivers a message: at once if it is for this region, and otherwise in the
// next tick. Messages to one address keep their order. One for an avatar that has
// logged out comes back to this region.
func (r *Region) Send(to Address, m Message) {
	if to == r.Address() || r.registry.get(to.Avatar) != nil {
		m.Deliver(r)
	} else {
		r.post(to, m)
	}
}

func (r *Region) post(to Address, m Message) {
	r.outbox = append(r.outbox, envelope{to, m, r.Address()})
	r.pending = true
}

// Send delivers a message in the next step. One for an avatar that has logged out
// is dropped.
func (w *World) Send(to Address, m Message) { w.mail = append(w.mail, envelope{to: to, message: m}) }

// route fills the regions' inboxes. Mail for regions goes first, because it moves
// avatars, and mail for an avatar must come after the avatar does.
func (w *World) route() {
	for _, e := range w.mail {
		if e.to.Avatar != 0 {
			continue
		}
		if t, ok := e.message.(*transfer); ok && t.avatar() != 0 {
			// Only a missing cell refuses an avatar, and that is known here.
			if w.Cell(t.To.Spot.Cell()) == nil {
				w.deliver(t.From, &receipt{t.ID, ErrNotLoaded})
				continue
			}
			w.players[t.avatar()].region = e.to.Region
		}
		w.deliver(e.to.Region, e.message)
	}
	for _, e := range w.mail {
		if e.to.Avatar == 0 {
			continue
		}
		if p := w.players[e.to.Avatar]; p != nil && p.present {
			w.deliver(p.region, e.message)
		} else if e.from.set {
			w.deliver(e.from.Region, e.message)
		}
	}
	w.mail = reset(w.mail)
	for p := range w.leaving {
		if p.hosted() {
			w.deliver(p.region, (*logout)(p))
		}
	}
}

func (w *World) deliver(to grid.Region, m Message) {
	r := w.startRegion(to)
	r.inbox, r.pending = append(r.inbox, m), true
}
