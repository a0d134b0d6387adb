package tiled

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	solidProperty = "solid"
	// rim is how far into a tile a shape may stray and leave it free, since shapes
	// are often drawn by eye.
	rim = 0.25
	// hair settles ties: a line on a border blocks the tiles east or south of it.
	hair = 1.0 / (1 << 20)
)

func meansCollision(name string) bool {
	name = strings.TrimSpace(name)
	return strings.EqualFold(name, "collision") || strings.EqualFold(name, "collisions")
}

// solidity returns what a tile or else its tileset says about being solid.
func solidity(set *tileset, t *tile) (solid, said bool) {
	if solid, said = t.properties.Bool(solidProperty); said {
		return solid, true
	}
	if meansCollision(t.class) {
		return true, true
	}
	if set == nil {
		return false, false
	}
	return set.properties.Bool(solidProperty)
}

// blocking returns a tile's shapes. A solid tile with none blocks all that it covers.
func (t *tile) blocking(solid bool, sprite picture.Sprite) []outline {
	if solid && len(t.shapes) == 0 {
		return []outline{rectangle(sprite.Size())}
	}
	return t.shapes
}

// run is the tiles of row y from one x up to, and without, another.
type run struct{ y, from, to int }

// block makes a run solid.
func (b *builder) block(n *node, r run) {
	if !b.spend(n, int64(1+(r.to-r.from)/grid.CellTiles)) {
		return
	}
	for x := r.from; x < r.to; {
		at := cellOf(x, r.y)
		solids := b.solids[at]
		if solids == nil {
			if len(b.solids) >= maxCells {
				b.spend(n, maxWork+1)
				return
			}
			solids = new(grid.Solids)
			b.solids[at] = solids
		}
		first := x & (grid.CellTiles - 1)
		count := min(r.to-x, grid.CellTiles-first)
		solids[r.y&(grid.CellTiles-1)] |= uint32((uint64(1)<<count - 1) << first)
		x += count
	}
}

// cover returns the tiles that a shape, given in tiles, makes solid.
func (b *builder) cover(n *node, o outline) []run {
	if o.open {
		var runs []run
		for i := 1; i < len(o.points); i++ {
			runs = append(runs, b.cover(n, outline{points: o.points[i-1 : i+1]})...)
		}
		return runs
	}
	if len(o.points) == 0 {
		return nil
	}
	box := o.bounds()
	if max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) > grid.EdgeTiles {
		b.fail(n, "move it nearer the origin", "a collision shape lies more than %d tiles out", grid.EdgeTiles)
		return nil
	}
	size := box.Size()
	if !b.spend(n, int64(size.Y+2)*int64(len(o.points))*pointWork) {
		return nil
	}
	// A thin shape gets a thin rim, or a fence along a tile's edge would not block.
	inset := gmath.Vec{X: min(rim, size.X*rim), Y: min(rim, size.Y*rim)}
	if runs := o.scan(box, inset); len(runs) > 0 {
		return runs
	}
	return o.scan(box, gmath.Vec{X: min(4*hair, inset.X), Y: min(4*hair, inset.Y)})
}

// scan finds the tiles that a polygon touches further in than inset.
func (o outline) scan(box gmath.Rect, inset gmath.Vec) []run {
	reached := func(low, high, inset float64) (from, to int) {
		if inset < hair {
			return int(math.Floor(low + hair)), int(math.Floor(high+hair)) + 1
		}
		return int(math.Floor(low + inset + hair)), int(math.Ceil(high - inset - hair))
	}
	var runs, row []run
	var crossings []float64
	first, end := reached(box.Min.Y, box.Max.Y, inset.Y)
	for y := first; y < end; y++ {
		row, crossings = row[:0], crossings[:0]
		add := func(a, b float64) {
			if from, to := reached(min(a, b), max(a, b), inset.X); from < to {
				row = append(row, run{y, from, to})
			}
		}
		top, middle, bottom := float64(y)+inset.Y, float64(y)+0.5, float64(y+1)-inset.Y
		for i, p := range o.points {
			q := o.points[(i+1)%len(o.points)]
			if p.Y > q.Y {
				p, q = q, p
			}
			if from, to := reached(p.Y, q.Y, inset.Y); y < from || y >= to {
				continue
			}
			if p.Y == q.Y {
				add(p.X, q.X)
				continue
			}
			xAt := func(y float64) float64 { return p.X + (q.X-p.X)*(gmath.Clamp(y, p.Y, q.Y)-p.Y)/(q.Y-p.Y) }
			add(xAt(top), xAt(bottom))
			if p.Y <= middle && middle < q.Y {
				crossings = append(crossings, xAt(middle))
			}
		}
		// A tile that no edge touches is inside or outside as a whole.
		slices.Sort(crossings)
		for i := 1; i < len(crossings); i += 2 {
			add(crossings[i-1], crossings[i])
		}
		runs = append(runs, merged(row)...)
	}
	return runs
}

// merged sorts runs and joins those that meet, in place.
func merged(runs []run) []run {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.from, b.from)) })
	joined := runs[:0]
	for _, r := range runs {
		if last := len(joined) - 1; last >= 0 && joined[last].y == r.y && r.from <= joined[last].to {
			joined[last].to = max(joined[last].to, r.to)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
