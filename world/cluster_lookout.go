package world

import (
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/streaming"
	"github.com/farfield-engine/farfield/world/tick"
)

// lookoutTicks is how long a cell stays claimed after it was last wanted. It bridges the
// ticks in which a teleport's ground is claimed by nobody, while its avatar is in the mail.
const lookoutTicks = tick.PerSecond / 2

// lookouts are the cells of other nodes that this one has a use for, and the reverse.
type lookouts struct {
	byRegion map[grid.Region]map[grid.Cell]*lookout
	// farSights are the things in them.
	farSights map[ref.Num]farSight
	// unopened are the watches of others that are owed a first feed.
	unopened map[*watch]struct{}
	// entangled says that some lookout had a watcher at the end of the last step.
	entangled bool
}

func newLookouts() lookouts {
	return lookouts{byRegion: map[grid.Region]map[grid.Cell]*lookout{}, farSights: map[ref.Num]farSight{}, unopened: map[*watch]struct{}{}}
}

// lookout is a cell that is not this node's. It passes the owner's feeds on to the players
// and regions here, and keeps a copy of the cell for what the world itself is asked.
type lookout struct {
	feed.Mirror
	c *cluster

	purpose streaming.Purpose
	// wantedAt is the last tick in which the streamer had it claimed.
	wantedAt tick.Tick
	// owner has been asked with this keenness, and opening says for a first feed.
	owner   Node
	asked   keenness
	opening bool
	open    bool

	// watchers have had a first feed, and waiting are to get the next.
	watchers, waiting []*presence
	// regions have a loaded cell beside it, and so mirror it.
	regions []*Region
}

type farSight struct {
	*feed.Sight
	in    *lookout
	guise *guise
}

// Saw implements [feed.Observer].
func (l *lookout) Saw(s *feed.Sight) {
	l.c.farSights[s.Ref] = farSight{Sight: s, in: l}
	l.c.bytes.Add(sightBytes)
}

// Lost implements [feed.Observer].
func (l *lookout) Lost(s *feed.Sight) {
	if l.c.farSights[s.Ref].Sight == s {
		delete(l.c.farSights, s.Ref)
	}
	l.c.bytes.Add(-sightBytes)
}

// lookoutOn returns the lookout on a cell of another node, or nil. The receiver may be nil.
func (c *cluster) lookoutOn(id grid.Cell) *lookout {
	if c == nil {
		return nil
	}
	return c.byRegion[id.Region()][id]
}

// farSolids returns what is solid in another node's cell, or nil unless that is at hand.
func (c *cluster) farSolids(id grid.Cell) *grid.Solids {
	if l := c.lookoutOn(id); l != nil && l.open {
		return &l.Solids
	}
	return nil
}

func (c *cluster) startLookout(id grid.Cell) *lookout {
	l := c.lookoutOn(id)
	if l == nil {
		l = &lookout{Cell: id, c: c, wantedAt: -lookoutTicks}
		if c.byRegion[id.Region()] == nil {
			c.byRegion[id.Region()] = map[grid.Cell]*lookout{}
		}
		c.byRegion[id.Region()][id] = l
		c.bytes.Add(cellBytes)
	}
	return l
}

func (c *cluster) lookAt(id grid.Cell, purpose streaming.Purpose) {
	l := c.startLookout(id)
	l.purpose, l.wantedAt = purpose, c.Now()
}

func (c *cluster) endLookout(l *lookout) {
	l.shut()
	for _, p := range l.waiting {
		p.far = slices.DeleteFunc(p.far, func(other *lookout) bool { return other == l })
		c.behind[p] = struct{}{}
	}
	c.send(l.owner, &watchRequest{Cell: l.Cell, End: true})
	c.bytes.Add(-cellBytes)
	region := l.Cell.Region()
	if delete(c.byRegion[region], l.Cell); len(c.byRegion[region]) == 0 {
		delete(c.byRegion, region)
	}
}

// sweepLookouts tells the owners what has changed in this tick.
func (c *cluster) sweepLookouts() {
	c.entangled = false
	for region, cells := range c.byRegion {
		owner := c.owners[region].Node
		if owner == 0 && c.Now()%tick.PerSecond != 0 {
			continue // Most lookouts wait for a region that nobody runs.
		}
		for _, l := range cells {
			c.entangled = c.entangled || len(l.watchers) > 0
			var keen keenness
			if c.Now() < l.wantedAt+lookoutTicks {
				keen = keenness{true, l.purpose}
			}
			open := !l.opening && (!l.open || len(l.waiting) > 0 || slices.ContainsFunc(l.regions, l.awaitedBy))
			switch {
			case !keen.Claims && len(l.regions) == 0:
				c.endLookout(l)
			case owner != 0 && (open || keen != l.asked):
				c.send(owner, &watchRequest{Cell: l.Cell, keenness: keen, Open: open})
				l.owner, l.asked, l.opening = owner, keen, l.opening || open
			}
		}
	}
}

// followOwner starts a region's lookouts and watches afresh, now that its owner has changed.
func (c *cluster) followOwner(id grid.Region) {
	for _, l := range c.byRegion[id] {
		if c.owns(id) {
			c.endLookout(l)
			continue
		}
		l.shut()
		// The old owner may have the region again by now, and have taken up the watch.
		c.send(l.owner, &watchRequest{Cell: l.Cell, End: true})
		l.owner, l.opening = 0, false
	}
	if c.owns(id) {
		return
	}
	for _, p := range c.others {
		for cell, w := range p.watches {
			if cell.Region() == id {
				c.endWatch(w)
			}
		}
	}
	// While it was this node's own, the regions beside it needed no lookouts on it.
	all := cellsOf(id)
	inner := grid.Area{Space: id.Space, MinX: all.MinX + 1, MinY: all.MinY + 1, MaxX: all.MaxX - 1, MaxY: all.MaxY - 1}
	c.remirroring = slices.AppendSeq(c.remirroring, all.Without(inner))
}

// shut closes the cell for all who have it. They wait for its next first feed.
func (l *lookout) shut() {
	for _, p := range l.watchers {
		p.player.Feed(closing(l.Cell))
	}
	l.watchers, l.waiting = nil, append(l.waiting, l.watchers...)
	for _, r := range l.regions {
		l.unmirror(r)
	}
	l.empty()
	l.open = false
}

func (l *lookout) empty() {
	for s := range l.Things() {
		l.Lost(s)
	}
	l.Mirror = feed.Mirror{Cell: l.Cell}
}

// farFeed is a cell's feed for another node, with the guises of what it shows.
type farFeed struct {
	Cell   grid.Cell
	Data   []byte
	Guises []farGuise
}

type farGuise struct {
	Ref   ref.Num
	Guise *guise
}

func (m *farFeed) arrive(c *cluster, from *peer, sent tick.Tick) {
	l := c.lookoutOn(m.Cell)
	var f feed.Feed
	if l == nil || l.owner != from.node || f.UnmarshalVT(m.Data) != nil || !l.open && f.Opening == nil {
		return // It is left over from an earlier lookout.
	}
	switch {
	case f.Closed:
		l.shut()
		l.opening = true // The owner sends one when the cell is back.
		return
	case f.Opening != nil:
		if !l.opening {
			l.shut() // The watch has ended and begun again, and may have missed a tick.
		}
		l.empty()
		l.open, l.opening = true, false
		for _, p := range l.waiting {
			p.player.Feed(m.Data)
		}
		l.watchers, l.waiting = append(l.watchers, l.waiting...), nil
	default:
		for _, p := range l.watchers {
			p.player.Feed(m.Data)
		}
	}
	l.apply(&f, sent)
	for _, g := range m.Guises {
		if s, ok := c.farSights[g.Ref]; ok {
			c.farSights[g.Ref] = farSight{s.Sight, s.in, g.Guise}
		}
	}
}

func (l *lookout) apply(f *feed.Feed, sent tick.Tick) {
	if err := l.Apply(f, sent, l); err != nil {
		l.c.log.Error("cannot mirror another node's cell", "cell", l.Cell, "error", err)
	}
	for _, r := range l.regions {
		switch {
		case f.Opening != nil && l.awaitedBy(r):
			// A late feed can leave a thing in two mirrors, and the index must have seen which came last.
			r.indexSights()
			r.addMirror(l.Cell).apply(f, sent)
		case f.Opening == nil && l.mirroredBy(r):
			r.mirrors[l.Cell].apply(f, sent)
		}
	}
}

// A region that has been dropped stays in the list until the mirrors are next reviewed.
func (l *lookout) awaitedBy(r *Region) bool {
	return l.c.regions[r.id] == r && r.mirrors[l.Cell] == nil
}
func (l *lookout) mirroredBy(r *Region) bool {
	return l.c.regions[r.id] == r && r.mirrors[l.Cell] != nil
}

func (l *lookout) unmirror(r *Region) {
	if l.mirroredBy(r) {
		r.dropMirror(l.Cell)
	}
}

// remirrorFar is [World.remirror] for a cell that is not loaded here.
func (c *cluster) remirrorFar(id grid.Cell) {
	if c.owns(id.Region()) {
		return
	}
	regions := slices.DeleteFunc(c.regionsBeside(id), func(r *Region) bool { return !r.space.Bounds.Contains(id) })
	if len(regions) == 0 && c.lookoutOn(id) == nil {
		return
	}
	l := c.startLookout(id)
	for _, r := range l.regions {
		if !slices.Contains(regions, r) {
			l.unmirror(r)
		}
	}
	l.regions = regions
}

// watchFar makes a player watch the other nodes' cells in a reach and no others. It
// returns how many those are.
func (c *cluster) watchFar(p *presence, reach grid.Area) int {
	p.far = slices.DeleteFunc(p.far, func(l *lookout) bool {
		if reach.Contains(l.Cell) {
			return false
		}
		if slices.Contains(l.watchers, p) && p.player != nil {
			p.player.Feed(closing(l.Cell))
		}
		is := func(other *presence) bool { return other == p }
		l.watchers, l.waiting = slices.DeleteFunc(l.watchers, is), slices.DeleteFunc(l.waiting, is)
		return true
	})
	for id := range reach.Cells() {
		if !c.owns(id.Region()) && !slices.ContainsFunc(p.far, func(l *lookout) bool { return l.Cell == id }) {
			l := c.startLookout(id)
			p.far, l.waiting = append(p.far, l), append(l.waiting, p)
		}
	}
	return len(p.far)
}

// spotOf returns where the avatar of one of this node's players is on another node.
func (c *cluster) spotOf(p *presence) grid.Spot {
	centre := p.interest.Centre
	if s, ok := c.farSights[p.avatar]; ok {
		return grid.Spot{Space: s.in.Cell.Space, Pos: s.On(c.Now() - 1)}
	}
	return grid.Spot{Space: centre.Space, Pos: centre.Origin().Add(gmath.Vec{X: grid.CellTiles / 2, Y: grid.CellTiles / 2})}
}

// Entangled reports whether any of this node's players sees a cell of another.
func (w *World) Entangled() bool { return w.cluster.entangled }

// Spans reports whether a player's frames draw on other nodes, and so are complete only
// once those have been heard.
func (w *World) Spans(avatar ref.Num) bool {
	p := w.players[avatar]
	return p != nil && (!p.hosted() || slices.ContainsFunc(p.far, func(l *lookout) bool { return l.open }))
}
