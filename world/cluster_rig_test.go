package world_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/ecs/systems"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

// lone is where a sword lies, in the last cell of a region.
var lone = at(-520, -520)

// network is worlds on one real PostgreSQL save, which a test steps together. It carries
// their packets itself, so that the test decides what has arrived when a node dies.
type network struct {
	t     *testing.T
	url   string
	nodes []*node
	// roundless skips the ticks in which nodes send the news that has waited.
	roundless bool
}

// node implements [world.Peers].
type node struct {
	*rig
	net  *network
	id   world.Node
	save *store.Store
	roll *store.Roll
	// mute keeps what it sends from arriving.
	mute bool
	// invites, if set, is the node that it wants its regions on.
	invites world.Node
	// faulty has the next region that it steps panic.
	faulty atomic.Bool
	left   sync.Once

	// packets counts all that have been in sent.
	packets int
	sent    []sentPacket
	tidings []world.Tidings
}

type sentPacket struct {
	to    world.Node
	data  []byte
	after store.Seq
}

func (n *network) add() *node {
	terrain := testworld.Terrain{Kit: []assets.Spawn{{Record: "marble", Count: 10}}, Outside: []assets.Spawn{spawn("sword", 1, lone)}}
	rules, err := systems.Rules(terrain.Content(), systems.Settings{})
	added := &node{rig: &rig{t: n.t}, net: n}
	added.ok(err)
	rules.Messages = append(rules.Messages, reward{}, arrived{})
	engine := rules.Systems
	rules.Systems = func(r *world.Region) []world.System {
		return append(engine(r), func() {
			if added.faulty.Swap(false) {
				panic("a fault in a system")
			}
		})
	}
	added.config = world.Config{
		Content: terrain.Content(), Data: n.t.TempDir(), Store: n.url, Rules: rules, BeforeCommit: added.disk.BeforeCommit,
		Log: slog.New(slog.DiscardHandler),
		Join: func(w world.Joining) (_ world.Peers, err error) {
			if added.roll, err = w.Save.Roll(); err == nil {
				_, err = added.roll.Join(rand.Text(), map[string]string{}, func() error { return nil })
			}
			added.id, added.save = w.Save.Member().Node, w.Save
			return added, err
		},
	}
	added.open()
	n.t.Cleanup(func() { n.kill(added) })
	for _, other := range n.nodes {
		other.tidings = append(other.tidings, world.Tidings{From: added.id, Met: true})
		added.tidings = append(added.tidings, world.Tidings{From: other.id, Met: true})
	}
	n.nodes = append(n.nodes, added)
	return added
}

// kill loses what a node has not committed or sent, and tells the others.
func (n *network) kill(victim *node) {
	if !slices.Contains(n.nodes, victim) {
		return
	}
	victim.Abandon()
	n.nodes = slices.DeleteFunc(n.nodes, func(other *node) bool { return other == victim })
	for _, other := range n.nodes {
		other.tidings = append(other.tidings, world.Tidings{From: victim.id, Lost: true})
	}
}

// step runs a tick everywhere, waits for each commit that can succeed, and delivers what may
// then leave.
func (n *network) step(ticks int) {
	for range ticks {
		for _, node := range n.nodes {
			if n.roundless && node.Now()%roundTicks == 0 {
				node.SkipTo(node.Now() + 1)
			}
			node.World.Receive(func(tick.Tick) {})
			node.Step()
		}
		time.Sleep(15 * time.Millisecond) // For reads, which nothing can wait for.
		for _, from := range n.nodes {
			_ = from.save.Wait(context.Background(), from.save.Submitted()) // A full disk fails it.
			for ; !from.mute && len(from.sent) > 0 && from.sent[0].after <= from.save.Committed(); from.sent = from.sent[1:] {
				for _, to := range n.nodes {
					if to.id == from.sent[0].to {
						to.tidings = append(to.tidings, world.Tidings{From: from.id, Packet: from.sent[0].data})
					}
				}
			}
		}
	}
}

func (n *network) until(what string, done func() bool) {
	n.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); n.step(1) {
		if time.Now().After(deadline) {
			n.t.Fatalf("never came true: %s", what)
		}
	}
}

// claim has a node load the cell of a spot, once it can own that.
func (p *node) claim(spot grid.Spot) {
	p.net.t.Helper()
	p.Pin(spot.Cell())
	p.net.until("the cell loads", func() bool { return p.Cell(spot.Cell()) != nil })
	p.net.step(1)
}

func (p *node) Time() time.Duration {
	if len(p.net.nodes) == 0 {
		return time.Hour
	}
	return (p.net.nodes[0].Now() - 1).Duration()
}

func (p *node) Send(to world.Node, packet []byte, after store.Seq) {
	p.packets++
	p.sent = append(p.sent, sentPacket{to, packet, after})
}

func (p *node) Receive() (tidings []world.Tidings) {
	tidings, p.tidings = p.tidings, nil
	return tidings
}

func (p *node) Settled(lost world.Node) { p.ok(p.roll.Settle([]world.Node{lost})) }

func (p *node) Leave() {
	p.left.Do(func() {
		p.ok(p.roll.Fence(p.id))
		p.roll.Close()
	})
}

func (p *node) Place(grid.Region, [2]world.Node) world.Node { return cmp.Or(p.invites, p.id) }
func (*node) Fetch(context.Context, blob.Hash) []byte       { return nil }
func (*node) Trouble() error                                { return nil }
func (*node) Count(int)                                     {}
func (*node) Crossed(time.Duration)                         {}
