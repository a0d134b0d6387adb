package world

import (
	"context"
	"errors"
	"slices"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/tick"
)

// ErrNodeLost is why a move is refused, or a player dropped, when another node has gone.
var ErrNodeLost = errors.New("this part of the world is moving to another server")

// A transfer to another node is a handover. The receiver still writes every row of the
// move in one transaction, and these rules keep that true whoever dies, whenever:
//
//   - A handover leaves only once the sender's earlier rows are committed, and its verdict
//     only once the receiver's are.
//   - The receiver's transaction also records the handover's number. If the receiver is
//     lost, the sender reads the verdict there.
//   - If the sender is lost, its regions and avatars stay its own until every other node
//     has stopped listening to it and has committed what it had accepted.
type handovers struct {
	count uint64
	// tickets are this node's handovers that await their verdicts.
	tickets map[uint64]*ticket
	// answering are those of others that a region is to answer in this step.
	answering map[answerKey]*handover
}

type handover struct {
	Number uint64
	// Floor is the lowest number that the sender still awaits a verdict on.
	Floor    uint64
	To       Address
	Transfer *transfer
	// Passport goes with an avatar. Login says that it comes from the save, and not from
	// a region.
	Passport *passport
	Login    bool

	origin  Node      `wire:"-"`
	sent    tick.Tick `wire:"-"`
	refusal error     `wire:"-"`
}

// ticket is what the sender of a handover keeps.
type ticket struct {
	*handover
	to Node
	// letter is nil for a login.
	letter *letter
	// orphaned says that the region which sent it has failed since.
	orphaned bool
}

// handOver sends a region's transfer, and reports whether it could.
func (c *cluster) handOver(to Node, l *letter, t *transfer) bool {
	h := &handover{To: l.To, Transfer: t}
	if avatar := t.avatar(); avatar != 0 {
		p := c.players[avatar]
		if p == nil {
			return false
		}
		h.Passport = p.passport()
	}
	return c.issue(&ticket{handover: h, to: to, letter: l})
}

func (c *cluster) issue(t *ticket) bool {
	c.count++
	t.Number, t.Floor = c.count, c.count
	for number := range c.tickets {
		t.Floor = min(t.Floor, number)
	}
	if !c.promise(t.to, t.handover) {
		return false
	}
	c.tickets[t.Number] = t
	if t.Passport != nil {
		c.players[t.Transfer.avatar()].transit = t.Number
	}
	return true
}

func (m *handover) arrive(c *cluster, from *peer, sent tick.Tick) {
	m.origin, m.sent, c.incoming = from.node, sent, append(c.incoming, m)
}

func (m *handover) enter(c *cluster) {
	switch t := m.Transfer; {
	case m.refusal != nil || m.Login:
		c.judge(m, m.refusal)
	case c.draining:
		c.judge(m, ErrNodeLost)
	case !c.here(m.To):
		c.judge(m, errElsewhere)
	default:
		c.answering[answerKey{t.From, t.ID}] = m
		c.Send(m.To, t)
	}
}

// answer takes the receipt that a region has posted for a handover, if e is one.
func (c *cluster) answer(e envelope) bool {
	r, ok := e.message.(*receipt)
	if !ok {
		return false
	}
	key := answerKey{e.to.Region, r.ID}
	h := c.answering[key]
	if h == nil {
		return false
	}
	delete(c.answering, key)
	if r.Err != nil && h.Passport != nil {
		c.turnBack(h.Transfer.avatar())
	}
	c.judge(h, r.Err)
	return true
}

// judge sends a verdict, and records an acceptance in this tick's batch.
func (c *cluster) judge(h *handover, err error) {
	if err == nil && h.Passport != nil {
		if avatar := h.Transfer.Parcels[0]; !avatar.Visitor {
			c.saves.ledger.Inherit(avatarOwnerKey(avatar.Ref))
		}
		if !h.Login {
			c.peers.Crossed(c.peers.Time() - h.sent.Duration())
		}
	}
	if from := c.others[h.origin]; from != nil && err == nil {
		from.accepted = append(slices.DeleteFunc(from.accepted, func(n uint64) bool { return n < h.Floor }), h.Number)
		c.saves.ledger.Accept(h.origin, from.accepted)
	}
	c.promise(h.origin, &verdict{h.Number, err})
}

type verdict struct {
	Number uint64
	Err    error
}

func (m *verdict) arrive(c *cluster, _ *peer, _ tick.Tick) { c.conclude(m.Number, m.Err) }

func (c *cluster) conclude(number uint64, err error) {
	t := c.tickets[number]
	delete(c.tickets, number)
	if t.Passport != nil {
		c.concludeJourney(t, err)
	}
	switch {
	case t.Login || t.orphaned:
	case errors.Is(err, errElsewhere) && t.To.Avatar != 0:
		c.chasing = append(c.chasing, t.letter)
	case errors.Is(err, errElsewhere):
		c.refuse(t.letter, ErrNotLoaded)
	default:
		c.Send(ToRegion(t.Transfer.From), &receipt{t.Transfer.ID, err})
	}
}

// settleWith concludes the handovers to a lost node from what it committed. Those that
// came from it are in the mail, so they are committed with the step that does that.
func (c *cluster) settleWith(lost Node) {
	c.persist(func(ctx context.Context) (func(), error) {
		accepted, err := c.store.Accepted(ctx, lost)
		return func() {
			for number, t := range c.tickets {
				switch {
				case t.to != lost:
				case slices.Contains(accepted, number):
					c.conclude(number, nil)
				default:
					c.conclude(number, ErrNodeLost)
				}
			}
			c.saves.afterCommit = append(c.saves.afterCommit, func() { c.peers.Settled(lost) })
		}, err
	})
}

// orphan follows the failure of a region, which forgets what it was sending.
func (c *cluster) orphan(id grid.Region) {
	for _, t := range c.tickets {
		t.orphaned = t.orphaned || !t.Login && t.Transfer.From == id
	}
	c.chasing = slices.DeleteFunc(c.chasing, func(l *letter) bool {
		t, ok := l.Message.(*transfer)
		return ok && t.From == id
	})
}

// unsettled reports whether a region has failed with a handover under way. It must not
// load again while another node may yet write its rows.
func (c *cluster) unsettled(id grid.Region) bool {
	for _, t := range c.tickets {
		if t.orphaned && t.Transfer.From == id {
			return true
		}
	}
	return false
}

// carrying returns where an instance came from, if it is in a handover from this node.
func (c *cluster) carrying(num ref.Num) (Location, bool) {
	for _, t := range c.tickets {
		if at, ok := t.Transfer.locate(num); ok {
			return at, true
		}
	}
	for _, l := range c.chasing {
		if t, ok := l.Message.(*transfer); ok {
			if at, ok := t.locate(num); ok {
				return at, true
			}
		}
	}
	return Location{}, false
}
