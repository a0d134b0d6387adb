package world

import (
	"context"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// loginBits is how much of a login's number counts. The rest is the player's home.
const loginBits = 32

func homeOf(login uint64) Node { return Node(login >> loginBits) }

// avatarOwnerKey names the right to write an avatar's rows. A login acquires it before
// it reads them, each host inherits it in the transaction that accepts the avatar, and the
// last releases it after the logout. So no character is ever in memory twice.
func avatarOwnerKey(avatar ref.Num) string { return "avatar " + avatar.String() }

// application is a login that has yet to own its avatar.
type application struct {
	// player is nil once it has left or been refused.
	player   Player
	deadline tick.Tick
	// next is when it bids again, unless it is bidding now.
	next    tick.Tick
	bidding bool
}

func (a *application) refuse(why error) {
	if player := a.player; player != nil {
		a.player = nil
		player.Dropped(why)
	}
}

// apply is [World.Enter] in a cluster. Whoever has the character is logged out first.
func (c *cluster) apply(avatar ref.Num, player Player) {
	if err := c.admitting(); err != nil {
		player.Dropped(err)
		return
	}
	a := c.applying[avatar]
	if a == nil {
		a = new(application)
		c.applying[avatar] = a
	}
	a.refuse(ErrReplaced)
	a.player, a.deadline = player, c.Now()+journeyTicks
}

func (c *cluster) withdraw(avatar ref.Num, player Player) {
	if a := c.applying[avatar]; a != nil && a.player == player {
		a.player = nil
	}
}

func (c *cluster) retryLogins() {
	for avatar, a := range c.applying {
		if c.Now() >= a.deadline {
			a.refuse(ErrNodeLost)
		}
		switch {
		case a.bidding:
		case a.player == nil:
			delete(c.applying, avatar)
		case c.Now() >= a.next:
			a.bidding = true
			bid := store.NewBid(avatarOwnerKey(avatar))
			c.persist(func(ctx context.Context) (func(), error) {
				award, err := c.store.Acquire(ctx, bid)
				return func() { c.decide(avatar, a, award.Node, award.Won) }, err
			})
		}
	}
}

func (c *cluster) decide(avatar ref.Num, a *application, owner Node, won bool) {
	a.bidding, a.next = false, c.Now()+bidTicks
	c.unowned = append(c.unowned, avatar)
	switch {
	case a.player == nil:
	case won:
		// Anything that is left of an earlier login has no avatar behind it.
		if old := c.players[avatar]; old != nil {
			c.expel(old, ErrReplaced)
		}
		delete(c.applying, avatar)
		c.logins++
		p := &presence{avatar: avatar, player: a.player, login: c.logins}
		c.players[avatar] = p
		c.fetch(p)
	case owner == c.self:
		c.evict(avatar, 0)
	default:
		c.send(owner, &eviction{Avatar: avatar})
	}
}

// eviction asks for an avatar to be logged out: only if it has a login, when that is set.
type eviction struct {
	Avatar ref.Num
	Login  uint64
}

func (m *eviction) arrive(c *cluster, _ *peer, _ tick.Tick) { c.evict(m.Avatar, m.Login) }

func (c *cluster) evict(avatar ref.Num, login uint64) {
	if p := c.players[avatar]; p != nil && (login == 0 || login == p.login) {
		c.drop(p, ErrReplaced)
	}
	c.unowned = append(c.unowned, avatar)
}

// expel ends a presence whose avatar is not on this node.
func (c *cluster) expel(p *presence, why error) {
	p.present = false
	c.drop(p, why)
	c.forgetPlayer(p)
}

// releaseAvatars gives up the avatars that this node may own and has no more use for.
func (c *cluster) releaseAvatars() {
	for _, t := range c.tickets {
		if t.orphaned {
			return // Its receiver may yet write a row of what an avatar of that region held.
		}
	}
	for _, avatar := range c.unowned {
		p, a := c.players[avatar], c.applying[avatar]
		_, leaving := c.carrying(avatar)
		if !leaving && (a == nil || !a.bidding) && (p == nil || !p.present && p.host != 0 && p.host != c.self) {
			c.saves.ledger.Release(avatarOwnerKey(avatar))
		}
	}
	c.unowned = reset(c.unowned)
}

// sendIn ends a login whose ground is at hand, on this node or another.
func (c *cluster) sendIn(p *presence, parcels []parcel, landing grid.Spot) {
	region := landing.Cell().Region()
	h := &handover{To: ToRegion(region), Transfer: &transfer{Origin: landing, Parcels: parcels, To: On(landing)}, Login: true}
	if h.Passport = p.passport(); c.owns(region) {
		p.host = c.self
		c.land(p, parcels, landing)
	} else if !c.issue(&ticket{handover: h, to: c.owners[region].Node}) {
		c.drop(p, ErrNodeLost)
		return
	}
	p.entered = true
	c.unlisted[p] = struct{}{}
	p.player.Entered()
}

// forgot follows [World.forgetPlayer].
func (c *cluster) forgot(p *presence) {
	c.unowned = append(c.unowned, p.avatar)
	if c.isGuest(p) {
		c.guests--
	}
	delete(c.commanded, p)
	delete(c.unreported, p)
	delete(c.unlisted, p)
	if p.entered {
		c.sendAll(&listing{Avatar: p.avatar})
	}
	if p.entered && p.host != c.self {
		// Should it have moved on, its next host is told when that reports.
		c.send(p.host, &eviction{p.avatar, p.login})
	}
}

// listing is a home's word to all the others on one of its players. Without a name, it
// says that they have gone.
type listing struct {
	Avatar ref.Num
	Name   string
	Host   Node
	Client uint64
}

func (m *listing) arrive(_ *cluster, from *peer, _ tick.Tick) {
	if from.players[m.Avatar] = m; m.Name == "" {
		delete(from.players, m.Avatar)
	}
}

// Client is a [Player] that can tell one running game from another.
type Client interface{ Client() uint64 }

func (p *presence) listing() *listing {
	l := &listing{Avatar: p.avatar, Name: p.name, Host: p.host}
	if client, ok := p.player.(Client); ok {
		l.Client = client.Client()
	}
	return l
}

func (c *cluster) introducePlayers(to Node) {
	for _, p := range c.players {
		if p.entered {
			c.send(to, p.listing())
		}
	}
}

// hostOf returns where an avatar was last heard of, and whether it is logged in.
func (c *cluster) hostOf(avatar ref.Num) (Node, bool) {
	p := c.players[avatar]
	if p != nil && p.entered {
		return p.host, true
	}
	for _, home := range c.others {
		if l := home.players[avatar]; l != nil {
			return l.Host, true
		}
	}
	return 0, p != nil
}

// Distant is a player who is connected to another node.
type Distant struct {
	Avatar ref.Num
	Name   string
	Home   Node
	// Client is what their [Client] returns.
	Client uint64
}

// Distant yields the players of a cluster's other nodes, in no order.
func (w *World) Distant(yield func(Distant) bool) {
	if w.cluster == nil {
		return
	}
	for _, home := range w.cluster.others {
		for _, l := range home.players {
			if !yield(Distant{l.Avatar, l.Name, home.node, l.Client}) {
				return
			}
		}
	}
}

// DistantPlayer returns who controls an avatar from another node, if anyone does.
func (w *World) DistantPlayer(avatar ref.Num) (Distant, bool) {
	if w.cluster != nil {
		for _, home := range w.cluster.others {
			if l := home.players[avatar]; l != nil {
				return Distant{avatar, l.Name, home.node, l.Client}, true
			}
		}
	}
	return Distant{}, false
}
