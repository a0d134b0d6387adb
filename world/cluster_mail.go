package world

import (
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/world/tick"
)

// chaseTicks is how long mail follows an avatar that keeps being somewhere else.
const chaseTicks = 2 * tick.PerSecond

// errElsewhere says that a node does not have the region or avatar that it was sent
// something for. Nothing has happened, so the sender may try another.
var errElsewhere = errors.New("that is not on this node")

// courier carries mail between nodes.
type courier struct {
	// incoming waits for the next step, in order.
	incoming []inbound
	// chasing is this node's mail for avatars that were not where it last sent it.
	chasing []*letter
	handovers
}

func newCourier() courier {
	return courier{tickets: map[uint64]*ticket{}, answering: map[answerKey]*handover{}}
}

// inbound is a dispatch that a step must take in, since it is for a region.
type inbound interface{ enter(c *cluster) }

// letter is an envelope that is not a transfer, on its way to another node. It leaves only
// once its cause is committed, so that, as on one machine, no crash keeps just its effect.
type letter struct {
	To, From Address
	Message  Message
	Expires  tick.Tick
	origin   Node `wire:"-"`
}

func (m *letter) envelope() envelope { return envelope{to: m.To, message: m.Message, from: m.From} }

func (m *letter) arrive(c *cluster, from *peer, _ tick.Tick) {
	m.origin, c.incoming = from.node, append(c.incoming, m)
}

func (m *letter) enter(c *cluster) {
	if c.here(m.To) {
		c.mail = append(c.mail, m.envelope())
	} else {
		c.send(m.origin, &returned{m})
	}
}

// returned is a letter that has come back. No node passes on another's mail, so the
// sender of a transfer always knows who has it.
type returned struct{ Letter *letter }

func (m *returned) arrive(c *cluster, _ *peer, _ tick.Tick) { c.chasing = append(c.chasing, m.Letter) }

// here reports whether an address is of a region or an avatar on this node.
func (c *cluster) here(to Address) bool {
	if to.Avatar != 0 {
		return c.players[to.Avatar].hosted()
	}
	return c.owns(to.Region)
}

// beforeRoute leaves in the mail exactly what this node's regions are to get in this step.
func (c *cluster) beforeRoute() {
	// Mail for an avatar must find it here, though it may have come from another node.
	for _, m := range c.incoming {
		if h, ok := m.(*handover); ok && h.Passport != nil {
			h.refusal = c.expect(h)
		}
	}
	for _, m := range c.incoming {
		m.enter(c)
	}
	c.incoming = reset(c.incoming)
	c.retryLogins()
	chasing := c.chasing
	c.chasing = nil
	for _, l := range chasing {
		c.forward(l)
	}
	c.export()
}

// beforeSubmit runs once the regions have been collected, so that a transfer that was
// accepted in this tick is recorded in the batch that has its rows.
func (c *cluster) beforeSubmit() {
	c.export()
	c.releaseAvatars()
}

// export takes out of the mail what is for other nodes, and sends it.
func (c *cluster) export() {
	var leaving []envelope
	c.mail = slices.DeleteFunc(c.mail, func(e envelope) bool {
		if c.answer(e) || c.order(e) {
			return true
		}
		away := !c.here(e.to)
		if away {
			leaving = append(leaving, e)
		}
		return away
	})
	for _, e := range leaving {
		c.forward(&letter{To: e.to, From: e.from, Message: e.message, Expires: c.Now() + chaseTicks})
	}
	c.sendOrders()
}

// forward sends a letter to wherever its address is now thought to be.
func (c *cluster) forward(l *letter) {
	node, known := c.owners[l.To.Region].Node, true
	if l.To.Avatar != 0 {
		node, known = c.hostOf(l.To.Avatar)
	}
	t, isTransfer := l.Message.(*transfer)
	switch {
	case c.here(l.To):
		c.mail = append(c.mail, l.envelope())
	case !known && l.From.set && c.owns(l.From.Region):
		// As on one machine, mail for an avatar that has logged out goes back.
		c.mail = append(c.mail, envelope{to: l.From, message: l.Message})
	case !known || c.Now() >= l.Expires:
		c.refuse(l, ErrBusy)
	case l.To.Avatar != 0 && c.others[node] == nil:
		c.chasing = append(c.chasing, l)
	case isTransfer && c.handOver(node, l, t):
	case isTransfer || !c.promise(node, l):
		c.refuse(l, ErrNotLoaded)
	}
}

// refuse answers a letter that cannot be delivered.
func (c *cluster) refuse(l *letter, why error) {
	switch m := l.Message.(type) {
	case *transfer:
		c.Send(ToRegion(m.From), &receipt{m.ID, why})
	case Petition:
		c.tell(m.Refusal(why))
	}
}
