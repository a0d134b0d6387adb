package cluster

import (
	"testing"

	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
)

// nodeOne is node 1 with a load, among others that are numbered from 2.
func nodeOne(load float64, others ...Report) *Node {
	n := &Node{own: Report{Load: load}, links: map[world.Node]*link{}}
	n.id.Store(1)
	for i, report := range others {
		n.links[world.Node(2+i)] = &link{report: report}
	}
	return n
}

func TestARegionStaysWithItsPlayersWhileTheirNodeHasRoom(t *testing.T) {
	for name, c := range map[string]struct {
		*Node
		want world.Node
	}{
		"it has room":               {nodeOne(0.9, Report{}), 1},
		"it is full":                {nodeOne(1, Report{Load: 0.5}, Report{Load: 0.2}), 3},
		"the other is nearly so":    {nodeOne(1, Report{Load: 0.9}), 1},
		"the other is full as well": {nodeOne(3, Report{Load: 1}), 1},
		"the other is draining":     {nodeOne(1, Report{Draining: true}), 1},
	} {
		if got := c.Place(grid.Region{}, [2]world.Node{}); got != c.want {
			t.Errorf("%s: got node %d, want %d", name, got, c.want)
		}
	}
}

func TestScatteringDividesARow(t *testing.T) {
	for count := 2; count <= 3; count++ {
		n := nodeOne(0, make([]Report, count-1)...)
		n.scatter = true
		if n.Place(grid.Region{X: -1}, [2]world.Node{}) == n.Place(grid.Region{}, [2]world.Node{}) {
			t.Errorf("of %d nodes, one got both of two regions that were placed at once", count)
		}
		for west := range world.Node(count) {
			if n.Place(grid.Region{}, [2]world.Node{west + 1}) == west+1 {
				t.Errorf("of %d nodes, number %d got the region beside its own", count, west+1)
			}
		}
	}
}
