package world

import (
	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// keenness is how much a node wants another's cell.
type keenness struct {
	// Claims says that the cell is to be loaded for Purpose. Otherwise it is only to be
	// mirrored if it is loaded.
	Claims  bool
	Purpose streaming.Purpose
}

// watchRequest starts, changes or ends a node's watch on a cell.
type watchRequest struct {
	Cell grid.Cell
	keenness
	// Open asks for a first feed, for someone who has not had one.
	Open, End bool
}

// watch is another node's interest in one cell of this one. Its feeds go there once,
// however many players and regions take them.
type watch struct {
	c    *cluster
	by   *peer
	cell grid.Cell
	// watcher stands among the cell's watchers while it is open. The claim is apart from
	// it, since a watch need not claim what it watches.
	watcher presence
	claim   streaming.Claim
}

func (m *watchRequest) arrive(c *cluster, from *peer, _ tick.Tick) {
	// A player of the sender's may be about to come here from any node.
	for _, p := range c.others {
		c.attend(p)
	}
	w := from.watches[m.Cell]
	if m.End || !c.owns(m.Cell.Region()) {
		// In the second case its sender is about to hear of the release.
		if w != nil {
			c.endWatch(w)
		}
		return
	}
	if w == nil {
		w = &watch{c: c, by: from, cell: m.Cell}
		w.watcher.player, from.watches[m.Cell] = w, w
	}
	c.streamer.Set(&w.claim, streaming.Interest{})
	if w.claim.Purpose = m.Purpose; m.Claims {
		c.streamer.Set(&w.claim, streaming.Around(m.Cell, 0, m.Cell.Around(0)))
	}
	if m.Open {
		c.unopened[w] = struct{}{}
	}
}

func (c *cluster) endWatch(w *watch) {
	c.streamer.Set(&w.claim, streaming.Interest{})
	c.unwatchAll(&w.watcher)
	delete(c.unopened, w)
	delete(w.by.watches, w.cell)
}

// openWatches follows a tick's feeds, so that a first feed ends where the next one starts.
func (c *cluster) openWatches() {
	for w := range c.unopened {
		cell := c.Cell(w.cell)
		if cell == nil {
			continue
		}
		delete(c.unopened, w)
		w.Feed(encoded(c.opener.open(cell)))
		if p := &w.watcher; len(p.watching) == 0 {
			p.watching, cell.watchers = append(p.watching, cell), append(cell.watchers, p)
		}
	}
}

// Feed implements [Player].
func (w *watch) Feed(data []byte) {
	m := &farFeed{Cell: w.cell, Data: data}
	var f feed.Feed
	_ = f.UnmarshalVT(data) // This node has just encoded it.
	if f.Closed {
		w.c.unopened[w] = struct{}{}
	}
	for _, t := range f.Shown {
		if inst := w.c.regions[w.cell.Region()].registry.get(ref.Num(t.Ref)); inst != nil && inst.extra().guise != nil {
			m.Guises = append(m.Guises, farGuise{inst.ref, inst.extra().guise})
		}
	}
	w.c.send(w.by.node, m)
}

func (*watch) Entered()      {}
func (*watch) Tell(any)      {}
func (*watch) Dropped(error) {}

// nearby is a note for the players around a spot. It goes to the owner of the spot's
// cell, and from there to each node that watches that.
type nearby struct {
	Spot   grid.Spot
	Tiles  float64
	Note   any
	Except ref.Num
	// Spread says that the owner has sent it.
	Spread bool
}

func (m *nearby) arrive(c *cluster, from *peer, _ tick.Tick) {
	if c.tellWatchers(m.Spot, m.Tiles, m.Note, m.Except); !m.Spread {
		c.spread(m, from)
	}
}

// spread passes on a note that this node's own players have been told.
func (c *cluster) spread(m *nearby, origin *peer) {
	id := m.Spot.Cell()
	if m.Spread = c.owns(id.Region()); !m.Spread && origin == nil {
		c.send(c.owners[id.Region()].Node, m)
	}
	for _, p := range c.others {
		if w := p.watches[id]; w != nil && p != origin {
			c.send(p.node, m)
		}
	}
}
