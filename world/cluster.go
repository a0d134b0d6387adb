package world

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/farfield-engine/farfield/internal/wire"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// Node numbers one life of one server in a cluster. A server that starts again, or
// that has been given up for dead, joins as another.
type Node = store.Node

// Peers joins a world to the others that share its save. Package cluster implements
// it. Any goroutine may call its methods, and only Fetch and Leave wait.
type Peers interface {
	// Time returns the world time that all the nodes share.
	Time() time.Duration
	// Send queues a packet, which leaves once a batch is committed. Packets to one node
	// arrive once and in order, until either end is lost.
	Send(to Node, packet []byte, after store.Seq)
	// Receive returns what has happened since the last call, in order.
	Receive() []Tidings
	// Settled says that all that came from a lost node is committed, and that nothing
	// more is needed of its rows. Its regions are free once every node has said so.
	Settled(lost Node)
	// Place chooses the node for a region that this one wants, given who owns those to its
	// west and east.
	Place(id grid.Region, beside [2]Node) Node
	// Fetch returns a blob from another node's memory, or nil.
	Fetch(context.Context, blob.Hash) []byte
	// Trouble returns why this node cannot vouch for anything just now, or nil.
	Trouble() error
	// Count reports what a tick has sent, and Crossed how long an avatar took to come.
	Count(messages int)
	Crossed(took time.Duration)
	// Leave ends this node's part. It writes nothing more.
	Leave()
}

// Tidings are one of three things about another node: it has been met, it has sent a
// packet, or it is lost, which means that it can never commit again.
type Tidings struct {
	From      Node
	Met, Lost bool
	Packet    []byte
}

// Joining is what a world offers the cluster that it joins.
type Joining struct {
	Save *store.Store
	// Schema describes its messages, and must be the same on every node.
	Schema string
	// Cached returns a blob from memory, or nil. Any goroutine may call it.
	Cached func(blob.Hash) []byte
}

// cluster is a world's dealings with other nodes. It belongs to the world's goroutine.
//
// Each region runs on the node that owns it. A player has a home, which is the node
// that they are connected to, and their avatar has a host, which owns its region.
type cluster struct {
	*World
	peers Peers
	self  Node
	codec *wire.Codec
	hear  func(any)
	// others are the nodes that have been met and not lost.
	others   map[Node]*peer
	draining bool
	// unread are the packets of ticks that this node has yet to run.
	unread []packet

	placement
	courier
	sojourns
	lookouts
	inquiries
}

// peer is another node.
type peer struct {
	node Node
	// packet is the messages that have yet to leave. If urgent, it leaves with this tick,
	// and if binding, only once that is committed.
	packet          []byte
	messages        int
	urgent, binding bool
	// attendedUntil is until when no packet waits.
	attendedUntil tick.Tick
	// accepted are its handovers whose verdicts it may yet have to read from the save.
	accepted []uint64
	watches  map[grid.Cell]*watch
	players  map[ref.Num]*listing
}

// dispatch is a message from one node to another.
type dispatch interface {
	// arrive runs between two steps. sent is the tick that the message came of.
	arrive(c *cluster, from *peer, sent tick.Tick)
}

// heading starts a packet.
type heading struct {
	Tick tick.Tick
	// Revision keeps the nodes' revisions comparable: each catches up with what it hears.
	Revision uint64
}

type packet struct {
	heading
	from *peer
	body []byte
}

func (w *World) join(config Config) error {
	codec, err := w.newCodec()
	if err != nil {
		return err
	}
	peers, err := config.Join(Joining{w.store, codec.Schema(), w.blobs.Get})
	if err != nil {
		return err
	}
	if config.Hear == nil {
		config.Hear = func(any) {}
	}
	member := w.store.Member()
	w.cluster = &cluster{
		World: w, peers: peers, self: member.Node, codec: codec, hear: config.Hear, others: map[Node]*peer{},
		placement: newPlacement(), courier: newCourier(), sojourns: newSojourns(), lookouts: newLookouts(),
		inquiries: inquiries{open: map[uint64]*inquest{}},
	}
	w.logins = uint64(member.Node) << loginBits
	w.streamer.Share(w.cluster.elsewhere)
	w.counter.confine(member.First, member.Limit)
	w.now.Store(int64(tick.In(peers.Time())) + 1)
	return nil
}

// send adds a message to this tick's packet for a node, and reports whether it could.
func (c *cluster) send(to Node, m dispatch) bool {
	p := c.others[to]
	if p == nil || !c.enclose(p, m) {
		return false
	}
	p.urgent = true
	return true
}

// enclose adds a message to a node's next packet, whenever that leaves.
func (c *cluster) enclose(p *peer, m dispatch) bool {
	packet, err := c.codec.Append(p.packet, m)
	if err != nil {
		c.log.Error("cannot send a message to another node", "error", err)
		return false
	}
	p.packet = packet
	p.messages++
	return true
}

// promise sends a message that must not be heard before this tick is committed.
func (c *cluster) promise(to Node, m dispatch) bool {
	sent := c.send(to, m)
	if sent {
		c.others[to].binding = true
	}
	return sent
}

func (c *cluster) sendAll(m dispatch) {
	for node := range c.others {
		c.send(node, m)
	}
}

// endStep sends the packets of the tick that has just ended.
func (c *cluster) endStep(ended tick.Tick) {
	c.sweepRegions()
	c.sweepLookouts()
	c.openWatches()
	c.reportSojourns()
	c.sendPackets(ended)
}

// Forward sends what players have asked since the last step to their avatars on other nodes,
// so that the next step there can take it in.
func (w *World) Forward() {
	w.cluster.export()
	w.cluster.sendPackets(w.Now() - 1)
}

func (c *cluster) sendPackets(ended tick.Tick) {
	for _, p := range c.others {
		if !p.due(ended) {
			continue
		}
		var after store.Seq
		if p.binding {
			after = c.store.Submitted()
		}
		packet, _ := c.codec.Append(nil, heading{ended, c.revision.Load()}) // It is declared.
		c.peers.Send(p.node, append(packet, p.packet...), after)
		c.peers.Count(p.messages)
		p.packet, p.messages, p.urgent, p.binding = reset(p.packet), 0, false, false
	}
}

// Receive takes in what other nodes have sent, which a world in a cluster must do before
// each step, and may do more often. Their feeds and notes go to players at once, and
// before those of each tick it calls of with that tick.
func (w *World) Receive(of func(tick.Tick)) {
	c := w.cluster
	var lost []Node
	for _, t := range c.peers.Receive() {
		switch {
		case t.Met:
			c.meet(t.From)
		case t.Lost:
			lost = append(lost, t.From)
		default:
			value, body, _ := c.codec.Decode(t.Packet)
			h, ok := value.(heading)
			if !ok {
				body = t.Packet // Reading it reports the fault.
			}
			c.unread = append(c.unread, packet{h, c.others[t.From], body})
		}
	}
	// An avatar that has changed its host has been described by both.
	slices.SortStableFunc(c.unread, func(a, b packet) int { return cmp.Compare(a.Tick, b.Tick) })
	// What a quicker node has sent in a tick is for the next one here too.
	for ; len(c.unread) > 0 && c.unread[0].Tick < w.Now(); c.unread = c.unread[1:] {
		p := c.unread[0]
		c.unread[0] = packet{}
		w.revision.Store(max(w.revision.Load(), p.Revision))
		of(p.Tick)
		c.read(p.from, p.Tick, p.body)
	}
	for _, node := range lost {
		c.lose(node)
	}
}

func (c *cluster) read(from *peer, sent tick.Tick, body []byte) {
	for len(body) > 0 {
		value, rest, err := c.codec.Decode(body)
		m, ok := value.(dispatch)
		if !ok {
			// Going on without it could lose or double something, and starting afresh cannot.
			c.log.Error("cannot read a message from another node", "node", from.node, "error", err)
			c.peers.Leave()
			return
		}
		m.arrive(c, from, sent)
		body = rest
	}
}

func (c *cluster) meet(node Node) {
	c.others[node] = &peer{node: node, watches: map[grid.Cell]*watch{}, players: map[ref.Num]*listing{}}
	c.introduceRegions(node)
	c.introducePlayers(node)
}

// Loss tells [Config.Hear] that a node has gone, and with it whatever it had not answered.
type Loss struct{ Node Node }

// lose forgets a node that can never commit again.
func (c *cluster) lose(node Node) {
	if p := c.others[node]; p != nil {
		delete(c.others, node)
		c.unread = slices.DeleteFunc(c.unread, func(unread packet) bool { return unread.from == p })
		for _, w := range p.watches {
			c.endWatch(w)
		}
		c.loseRegions(node)
		c.losePlayers(node)
		c.loseInquiries(node)
		c.hear(Loss{node})
	}
	c.settleWith(node)
}

// Broadcast has [Config.Hear] called on every other node with a value of one of the
// types in [Rules.Messages].
func (w *World) Broadcast(value any) {
	if w.cluster != nil {
		w.cluster.sendAll(&broadcast{value})
	}
}

type broadcast struct{ Value any }

func (m *broadcast) arrive(c *cluster, _ *peer, _ tick.Tick) { c.hear(m.Value) }

// SkipTo moves a world in a cluster on to a later tick, when it is too far behind the
// others to catch up by stepping.
func (w *World) SkipTo(now tick.Tick) { w.now.Store(int64(max(now, w.Now()))) }

// Drain makes a world in a cluster ready to close. It logs everyone out and takes in no
// more, and reports whether all that it had begun with other nodes is over. Call it
// before each step until it is.
func (w *World) Drain() bool {
	c := w.cluster
	c.draining = true
	for _, p := range w.players {
		w.drop(p, ErrClosed)
	}
	for _, l := range c.applying {
		l.refuse(ErrClosed)
	}
	return len(w.players)+len(c.tickets) == 0
}
