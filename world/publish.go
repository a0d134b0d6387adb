package world

import (
	"slices"

	"github.com/farfield-engine/farfield/world/feed"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

// cellFeed is where a cell's feed for this tick is in its region's encoder.
type cellFeed struct {
	cell       *Cell
	start, end int
}

// encoder turns cells into feeds, reusing its memory.
type encoder struct {
	feed feed.Feed
	out  []byte
}

// encodeFeeds encodes this tick's news, once for all who watch each cell.
func (r *Region) encodeFeeds() {
	r.feeds, r.encoder.out = reset(r.feeds), reset(r.encoder.out)
	r.bulletins.discard()
	for _, c := range r.changed {
		f := &r.encoder.feed
		if len(c.mirrors) > 0 {
			f = r.bulletins.start(c)
		}
		if c.observed() {
			c.news(f)
		}
		if len(c.watchers) > 0 {
			start := len(r.encoder.out)
			r.encoder.encode(f)
			r.feeds = append(r.feeds, cellFeed{c, start, len(r.encoder.out)})
		}
		for i := range c.slots {
			c.slots[i].news = 0
		}
		c.announced, c.solidsChanged = false, false
	}
	r.changed = reset(r.changed)
}

// observed reports whether anybody gets the cell's feeds.
func (c *Cell) observed() bool { return len(c.watchers)+len(c.mirrors) > 0 }

// news fills in f with what has changed in this tick.
func (c *Cell) news(f *feed.Feed) {
	f.Key, f.Left, f.Shown, f.Motions, f.Solids = feed.Key(c.id), f.Left[:0], nil, f.Motions[:0], nil
	for i, s := range c.slots {
		switch {
		case s.news&shown != 0:
			f.Shown = append(f.Shown, describe(s.inst, new(feed.Thing)))
		case s.news&left != 0:
			f.Left = append(f.Left, uint32(i))
		case s.news&turned != 0:
			x, y := offsetOf(s.inst)
			f.Motions = append(f.Motions, int32(i), x, y, s.inst.body.Velocity.X, s.inst.body.Velocity.Y)
		}
	}
	if c.solidsChanged {
		f.Solids = feed.AppendSolids(nil, &c.solids)
	}
}

func (e *encoder) encode(f *feed.Feed) {
	start, size := len(e.out), f.SizeVT()
	e.out = slices.Grow(e.out, size)[:start+size]
	_, _ = f.MarshalToSizedBufferVT(e.out[start:]) // Fails for no message without a oneof or a map.
}

// opener makes cells' first feeds, reusing its memory.
type opener struct {
	feed    feed.Feed
	opening feed.Opening
	things  []feed.Thing
}

// open returns a watcher's first feed of a cell, which is good until the next call.
func (o *opener) open(c *Cell) *feed.Feed {
	o.things = slices.Grow(reset(o.things), len(c.slots))[:len(c.slots)]
	o.opening = feed.Opening{Space: uint64(c.id.Space), X: c.id.X, Y: c.id.Y, Tiles: c.tiles, Scenery: c.scenery}
	f := &o.feed
	f.Key, f.Opening, f.Solids, f.Shown = feed.Key(c.id), &o.opening, feed.AppendSolids(f.Solids[:0], &c.solids), reset(f.Shown)
	for inst := range c.Instances() {
		f.Shown = append(f.Shown, describe(inst, &o.things[inst.slot]))
	}
	return f
}

// describe fills in t, and returns it.
func describe(inst *Instance, t *feed.Thing) *feed.Thing {
	x, y := offsetOf(inst)
	*t = feed.Thing{
		Slot: uint32(inst.slot), Ref: uint64(inst.ref), Record: inst.record.ID, Count: uint32(inst.count),
		Name: inst.Name(), Look: uint32(inst.look), Guise: inst.extra().guise.sum(), X: x, Y: y,
		VelocityX: inst.body.Velocity.X, VelocityY: inst.body.Velocity.Y, Components: inst.extra().replicas,
	}
	return t
}

func offsetOf(inst *Instance) (x, y int32) {
	origin := motion.Origin(inst.cell.id)
	return int32(inst.body.X - origin.X), int32(inst.body.Y - origin.Y)
}

func encoded(f *feed.Feed) []byte {
	var e encoder
	e.encode(f)
	return e.out
}

// publish hands out this tick's feeds. Cells open only after that, so that a new
// watcher's first feed ends exactly where its next one starts.
func (w *World) publish() {
	for _, r := range w.due {
		for _, f := range r.feeds {
			data := r.encoder.out[f.start:f.end]
			for _, p := range f.cell.watchers {
				p.player.Feed(data)
			}
		}
	}
	w.circulateBulletins()
	w.remirror()
	if len(w.behind) == 0 {
		return
	}
	openings := map[*Cell][]byte{}
	for p := range w.behind {
		if p.player == nil || w.watchReach(p, openings) {
			delete(w.behind, p)
		}
	}
}

// watchReach makes a player watch the cells in reach and no others. It reports
// false while some are not loaded.
func (w *World) watchReach(p *presence, openings map[*Cell][]byte) bool {
	reach, far := p.claim.Interest().Reach, 0
	if w.cluster != nil {
		far = w.cluster.watchFar(p, reach)
	}
	for _, c := range slices.Clone(p.watching) {
		if !reach.Contains(c.id) {
			w.closeCell(p, c)
		}
	}
	for id := range reach.Cells() {
		if slices.ContainsFunc(p.watching, func(c *Cell) bool { return c.id == id }) {
			continue
		}
		if c := w.Cell(id); c != nil {
			if openings[c] == nil {
				openings[c] = encoded(w.opener.open(c))
			}
			p.player.Feed(openings[c])
			p.watching, c.watchers = append(p.watching, c), append(c.watchers, p)
		}
	}
	return int64(len(p.watching)+far) == reach.Len()
}

// closing returns a watcher's last feed of a cell.
func closing(id grid.Cell) []byte { return encoded(&feed.Feed{Key: feed.Key(id), Closed: true}) }

func (w *World) closeCell(p *presence, c *Cell) {
	p.player.Feed(closing(c.id))
	w.unwatch(p, c)
}

func (w *World) unwatch(p *presence, c *Cell) {
	p.watching = slices.DeleteFunc(p.watching, func(other *Cell) bool { return other == c })
	c.watchers = slices.DeleteFunc(c.watchers, func(other *presence) bool { return other == p })
	w.behind[p] = struct{}{}
}

func (w *World) unwatchAll(p *presence) {
	for len(p.watching) > 0 {
		w.unwatch(p, p.watching[0])
	}
	if w.cluster != nil {
		w.cluster.watchFar(p, grid.Area{})
	}
}

// unpublish ends the feeds of a cell that is leaving memory.
func (w *World) unpublish(c *Cell) {
	for len(c.watchers) > 0 {
		w.closeCell(c.watchers[0], c)
	}
	for _, m := range c.mirrors {
		m.region.dropMirror(c.id)
	}
	c.mirrors = nil
	w.remirrorAround(c.id)
}
