package cluster

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// Report is what a node says of itself with each renewal of its lease.
type Report struct {
	Node world.Node `json:"node"`
	// Address is where players connect to it, without any invitation.
	Address string `json:"address"`
	Players int    `json:"players"`
	Regions int    `json:"regions"`
	// Load is the larger share that it uses of its budget or of its time, where 1 is as much
	// as it should.
	Load     float64 `json:"load"`
	Draining bool    `json:"draining,omitempty"`
}

// Amend changes this node's report.
func (n *Node) Amend(change func(*Report)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change(&n.own)
}

// Reports returns the latest of every node, this one included, oldest node first.
func (n *Node) Reports() []Report {
	n.mu.Lock()
	defer n.mu.Unlock()
	reports := append(make([]Report, 0, 1+len(n.links)), n.own)
	reports[0].Node = n.ID()
	for id, l := range n.links {
		l.report.Node = id
		reports = append(reports, l.report)
	}
	slices.SortFunc(reports, func(a, b Report) int { return cmp.Compare(a.Node, b.Node) })
	return reports
}

// Place implements [world.Peers]. It chooses this node while that has room, and then the one
// with most.
func (n *Node) Place(id grid.Region, beside [2]world.Node) world.Node {
	if n.scatter {
		return n.scattered(id, beside)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.own.Load < 1 {
		return n.ID()
	}
	// A region away from its players costs both nodes, so the other must be far better off.
	best, load := n.ID(), min(n.own.Load*2/3, 1)
	for id, l := range n.links {
		if l.report.Load < load && !l.report.Draining {
			best, load = id, l.report.Load
		}
	}
	return best
}

// scattered deals regions out like the squares of a chessboard, which all nodes do alike.
func (n *Node) scattered(id grid.Region, beside [2]world.Node) world.Node {
	nodes := n.Reports()
	// The squares shift as nodes come and go, so it also avoids the owners in its row. Avoiding
	// those north and south too would drive two regions of a row to the same node.
	for _, avoided := range [][]world.Node{beside[:], nil} {
		for i := range nodes {
			r := nodes[(int(uint32(id.X+id.Y+1<<24))+i)%len(nodes)]
			if !r.Draining && !slices.Contains(avoided, r.Node) {
				return r.Node
			}
		}
	}
	return n.ID()
}

// Traffic counts what a node has sent to others since it joined.
type Traffic struct {
	// Messages are the world's own. A tick's messages to one node share a packet, and
	// Published also counts acknowledgements and repeats.
	Messages  uint64 `json:"messages_total"`
	Published uint64 `json:"published_total"`
	Bytes     uint64 `json:"published_bytes_total"`
	// Crossings are the avatars that have come from other nodes. Each is timed from when the
	// tick in which it left was due, until it has had its first here. The percentiles are
	// of the last 4,096.
	Crossings     uint64  `json:"crossings_total"`
	CrossingP50MS float64 `json:"crossing_p50_ms"`
	CrossingP99MS float64 `json:"crossing_p99_ms"`
}

type meter struct {
	mu        sync.Mutex
	traffic   Traffic
	crossings [4096]time.Duration
}

func (m *meter) published(bytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.traffic.Published++
	m.traffic.Bytes += uint64(bytes)
}

// Count implements [world.Peers].
func (n *Node) Count(messages int) {
	n.meter.mu.Lock()
	defer n.meter.mu.Unlock()
	n.meter.traffic.Messages += uint64(messages)
}

// Crossed implements [world.Peers].
func (n *Node) Crossed(took time.Duration) {
	m := &n.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	m.crossings[m.traffic.Crossings%uint64(len(m.crossings))] = took
	m.traffic.Crossings++
}

// Traffic returns the counts so far.
func (n *Node) Traffic() Traffic {
	m := &n.meter
	m.mu.Lock()
	t := m.traffic
	times := slices.Clone(m.crossings[:min(t.Crossings, uint64(len(m.crossings)))])
	m.mu.Unlock()
	if slices.Sort(times); len(times) > 0 {
		percentile := func(p int) float64 { return float64(arith.Percentile(times, p).Microseconds()) / 1000 }
		t.CrossingP50MS, t.CrossingP99MS = percentile(50), percentile(99)
	}
	return t
}
