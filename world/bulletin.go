package world

import (
	"slices"

	"github.com/farfield-engine/farfield/world/feed"
)

// bulletin is a cell's feed for this tick, on its way to the regions that mirror the cell.
type bulletin struct {
	cell *Cell
	feed feed.Feed
}

// bulletins are what a region has to tell its neighbours, and they to tell it.
type bulletins struct {
	// out keeps its elements, beyond its length, to be used again.
	out []*bulletin
	// readers mirror the cells in out, and writers have bulletins for this region.
	readers, writers []*Region
}

// start returns the feed to fill in for a mirrored cell.
func (b *bulletins) start(c *Cell) *feed.Feed {
	b.out = slices.Grow(b.out, 1)[:len(b.out)+1]
	last := &b.out[len(b.out)-1]
	if *last == nil {
		*last = new(bulletin)
	}
	(*last).cell = c
	for _, m := range c.mirrors {
		if !slices.Contains(b.readers, m.region) {
			b.readers = append(b.readers, m.region)
		}
	}
	return &(*last).feed
}

func (b *bulletins) discard() {
	for _, old := range b.out {
		old.cell, old.feed.Shown = nil, nil
	}
	b.out = b.out[:0]
}

// circulateBulletins has each region read its neighbours' bulletins. They do so in
// parallel, since a quarter of a busy region's cells lie on its border.
func (w *World) circulateBulletins() {
	for _, writer := range w.due {
		for _, r := range writer.bulletins.readers {
			if len(r.bulletins.writers) == 0 {
				w.reading = append(w.reading, r)
			}
			r.bulletins.writers = append(r.bulletins.writers, writer)
		}
		writer.bulletins.readers = reset(writer.bulletins.readers)
	}
	w.readers.RunAfter(&w.steppers, w.reading, (*Region).readBulletins)
	w.reading = reset(w.reading)
}

func (r *Region) readBulletins() {
	for _, writer := range r.bulletins.writers {
		for _, b := range writer.bulletins.out {
			// This also leaves out whichever of the two regions has just failed.
			if m := b.cell.mirrorIn(r); m != nil {
				m.apply(&b.feed, r.Now())
			}
		}
	}
	r.bulletins.writers = reset(r.bulletins.writers)
}
