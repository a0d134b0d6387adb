package world

import (
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// maxOrders is how many of a player's intents and actions can wait for their avatar.
const maxOrders = 1024

// sojourn is what a cluster adds to a [presence], which both its home and its host have.
type sojourn struct {
	// entered is set only at its home, once the player has been welcomed.
	entered bool
	// host is where its avatar was last heard of, and hops counts the avatar's arrivals,
	// which orders the reports of different hosts.
	host Node
	hops uint32
	// transit is the handover that carries the avatar away, or zero.
	transit uint64
	// interest is what a host has last been asked to [Region.Want].
	interest streaming.Interest

	// obeyed counts the orders that have reached the avatar. The home keeps the rest, of
	// which it has sent some to the host, and sends them again to the next.
	obeyed uint64
	orders []Message
	sent   int
	// far are the cells of other nodes that its player watches or is about to.
	far []*lookout
}

// sojourns are the players that have something to be sent in this tick.
type sojourns struct {
	applying map[ref.Num]*application
	// commanded have orders, unreported have news for their homes, and unlisted for all.
	commanded, unreported, unlisted map[*presence]struct{}
	// unowned are the avatars that this node may have done with.
	unowned []ref.Num
	// guests counts the presences of other nodes' players.
	guests int
}

func newSojourns() sojourns {
	return sojourns{
		applying:  map[ref.Num]*application{},
		commanded: map[*presence]struct{}{}, unreported: map[*presence]struct{}{}, unlisted: map[*presence]struct{}{},
	}
}

// hosted reports whether the avatar is on this node, and not about to be on another.
func (p *presence) hosted() bool { return p != nil && p.present && p.transit == 0 }

// isGuest reports whether a player is connected to another node. The receiver may be nil.
func (c *cluster) isGuest(p *presence) bool { return c != nil && homeOf(p.login) != c.self }

// passport is the part of a presence that travels with its avatar.
type passport struct {
	Login    uint64
	Hops     uint32
	Obeyed   uint64
	Interest streaming.Interest
}

func (p *presence) passport() *passport { return &passport{p.login, p.hops + 1, p.obeyed, p.interest} }

// expect makes this node the host of the avatar in a handover, or says why not.
func (c *cluster) expect(h *handover) error {
	t, pass := h.Transfer, h.Passport
	avatar, home := t.avatar(), homeOf(pass.Login)
	p := c.players[avatar]
	switch {
	case c.draining:
		return ErrNodeLost
	case c.Cell(t.To.Spot.Cell()) == nil:
		return ErrNotLoaded
	case home == c.self && (p == nil || p.login != pass.Login) || home != c.self && c.others[home] == nil:
		return ErrBusy // Its player has gone, so its host is about to log it out.
	case p == nil || p.login != pass.Login:
		if p != nil {
			c.expel(p, ErrReplaced)
		}
		p = &presence{avatar: avatar, name: t.Parcels[0].Name, login: pass.Login}
		p.player, c.players[avatar] = &farPlayer{c, Caller{avatar, pass.Login}}, p
		c.guests++
	}
	p.present, p.transit, p.region = true, 0, h.To.Region
	c.follow(p, c.self, pass)
	if h.Login {
		c.land(p, t.Parcels, t.To.Spot)
	}
	return nil
}

// follow notes how an avatar stands on some host.
func (c *cluster) follow(p *presence, host Node, pass *passport) {
	if !p.entered {
		p.host, p.hops, p.obeyed, p.interest = host, pass.Hops, pass.Obeyed, pass.Interest
		c.unreported[p] = struct{}{}
		return
	}
	if pass.Obeyed > p.obeyed {
		done := min(int(pass.Obeyed-p.obeyed), len(p.orders))
		p.obeyed, p.orders, p.sent = pass.Obeyed, p.orders[done:], max(p.sent-done, 0)
	}
	if pass.Hops > p.hops {
		p.host, p.hops, p.sent = host, pass.Hops, 0
		c.unlisted[p] = struct{}{}
	}
	if pass.Interest != p.interest && p.player != nil {
		c.want(p, pass.Interest)
	}
}

// turnBack undoes expect for an avatar whose region has failed.
func (c *cluster) turnBack(avatar ref.Num) {
	if p := c.players[avatar]; p != nil {
		c.expel(p, ErrRegionFailed)
	}
}

// concludeJourney follows the verdict on a handover of an avatar.
func (c *cluster) concludeJourney(t *ticket, err error) {
	avatar := t.Transfer.avatar()
	report := &whereabouts{Avatar: avatar, Host: t.to, passport: *t.Passport}
	p := c.players[avatar]
	switch {
	case p == nil || p.transit != t.Number:
		c.unowned = append(c.unowned, avatar)
	case err != nil && t.Login:
		p.transit = 0
		c.expel(p, err)
	case err != nil:
		// Orders that came meanwhile were ignored, and a new hop has them sent again.
		p.transit, report.Obeyed, report.Interest = 0, p.obeyed, p.interest
		c.follow(p, c.self, &report.passport)
	case p.entered && p.player != nil:
		p.transit, p.present = 0, false
		if c.heed(report, false); c.others[p.host] == nil {
			c.expel(p, ErrNodeLost)
		}
	default:
		// The new host reports too, but may not live to.
		c.send(homeOf(p.login), report)
		if !p.entered && p.player == nil {
			c.send(t.to, &eviction{avatar, p.login})
		}
		p.player, p.host = nil, t.to
		c.forgetPlayer(p)
	}
}

// whereabouts tells a player's home how their avatar stands.
type whereabouts struct {
	Avatar ref.Num
	Host   Node
	passport
}

func (m *whereabouts) arrive(c *cluster, from *peer, _ tick.Tick) { c.heed(m, from.node == m.Host) }

func (c *cluster) heed(m *whereabouts, firstHand bool) {
	switch p := c.players[m.Avatar]; {
	case p == nil || p.login != m.Login:
		c.send(m.Host, &eviction{m.Avatar, m.Login})
	case m.Host == c.self || m.Hops < p.hops || m.Hops == p.hops && !firstHand:
	case c.others[m.Host] == nil:
		c.expel(p, ErrNodeLost)
	default:
		c.follow(p, m.Host, &m.passport)
	}
}

func (c *cluster) reportSojourns() {
	for p := range c.unreported {
		c.send(homeOf(p.login), &whereabouts{p.avatar, c.self, passport{p.login, p.hops, p.obeyed, p.interest}})
	}
	for p := range c.unlisted {
		c.sendAll(p.listing())
	}
	clear(c.unreported)
	clear(c.unlisted)
}

func (c *cluster) losePlayers(node Node) {
	for _, p := range c.players {
		switch {
		case homeOf(p.login) == node:
			c.drop(p, ErrNodeLost)
		case p.entered && !p.present && p.host == node:
			c.expel(p, ErrNodeLost)
		}
	}
}

// order queues what a player's own home sends to their avatar, if e is that and cannot be
// delivered here and now. Such mail must keep its order from one host to the next.
func (c *cluster) order(e envelope) bool {
	if e.to.Avatar == 0 || e.from.set {
		return false
	}
	p := c.players[e.to.Avatar]
	if p == nil || !p.entered || p.hosted() && len(p.orders) == 0 {
		return false
	}
	p.orders = append(p.orders, e.message)
	c.commanded[p] = struct{}{}
	return true
}

func (c *cluster) sendOrders() {
	for p := range c.commanded {
		switch {
		case len(p.orders) == 0:
			delete(c.commanded, p)
		case p.hosted():
			for _, m := range p.orders {
				c.Send(ToAvatar(p.avatar), m)
			}
			p.obeyed, p.orders, p.sent = p.obeyed+uint64(len(p.orders)), nil, 0
		case len(p.orders) > maxOrders:
			c.drop(p, ErrNodeLost)
		case p.sent < len(p.orders) && c.others[p.host] != nil:
			c.send(p.host, &orders{Caller{p.avatar, p.login}, p.obeyed + uint64(p.sent), p.orders[p.sent:]})
			p.sent = len(p.orders)
		}
	}
}

// orders are a player's next messages for their avatar, numbered from First.
type orders struct {
	To       Caller
	First    uint64
	Messages []Message
}

func (m *orders) arrive(c *cluster, _ *peer, _ tick.Tick) { c.incoming = append(c.incoming, m) }

func (m *orders) enter(c *cluster) {
	p := c.players[m.To.Avatar]
	if !p.hosted() || p.login != m.To.Login {
		return
	}
	for i, message := range m.Messages {
		if m.First+uint64(i) == p.obeyed {
			p.obeyed++
			c.Send(ToAvatar(p.avatar), message)
			c.unreported[p] = struct{}{}
		}
	}
}

// farPlayer stands in at a host for a player who is connected to another node.
type farPlayer struct {
	c *cluster
	Caller
}

func (*farPlayer) Entered()    {}
func (*farPlayer) Feed([]byte) {}

func (f *farPlayer) Tell(note any) { f.c.tell(f.Caller, note) }

func (f *farPlayer) Dropped(why error) { f.c.send(homeOf(f.Login), &dismissal{f.Caller, why}) }

// told is a note on its way to a player's home.
type told struct {
	To   Caller
	Note any
}

func (m *told) arrive(c *cluster, _ *peer, _ tick.Tick) { c.tell(m.To, m.Note) }

// dismissal tells a home that a host has ended a login.
type dismissal struct {
	To  Caller
	Why error
}

func (m *dismissal) arrive(c *cluster, _ *peer, _ tick.Tick) {
	if p := c.players[m.To.Avatar]; p != nil && p.login == m.To.Login {
		c.drop(p, m.Why)
	}
}

// voyage asks a player's home to load the ground for a teleport, so that a region that has
// no owner is placed there.
type voyage struct {
	Caller Caller
	To     grid.Spot
	Done   Outcome
}

func (m *voyage) arrive(c *cluster, _ *peer, _ tick.Tick) {
	if p := c.players[m.Caller.Avatar]; p != nil && p.login == m.Caller.Login {
		c.teleport(p, m.To, m.Done)
	}
}
