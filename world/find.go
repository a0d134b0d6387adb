package world

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// MaxSearchCells is the largest area that a search generates: 8,192 tiles square.
const MaxSearchCells = 1 << 16

// Find searches the running world, as [Find] does a save. It first waits for the
// writes that are queued, and so may be called from any goroutine but the
// world's own.
func (w *World) Find(ctx context.Context, q store.Query) iter.Seq2[store.Match, error] {
	return func(yield func(store.Match, error) bool) {
		if err := w.store.Wait(ctx, w.store.Submitted()); err != nil {
			yield(store.Match{}, cannotSave(err))
			return
		}
		Find(ctx, w.store.Reader, w.content, q)(yield)
	}
}

// Find searches a save, whether or not a server is running it. It covers every
// saved instance, and the untouched generated ones that q names by RefNum or by
// area. A nameless creature is found where it starts.
func Find(ctx context.Context, save *store.Reader, content assets.Content, q store.Query) iter.Seq2[store.Match, error] {
	return func(yield func(store.Match, error) bool) {
		generator, err := generatorOf(content, save.Meta())
		var area grid.Area
		if err == nil {
			area, err = areaToGenerate(generator, q)
		}
		if err != nil {
			yield(store.Match{}, err)
			return
		}
		// An instance gains a row but never loses one, so reading the rows last
		// misses nothing that is touched during the search.
		reported := map[ref.Num]bool{}
		for cell := range area.Cells() {
			matches, err := findGenerated(ctx, save, generator, cell, q)
			if err != nil {
				yield(store.Match{}, err)
				return
			}
			for _, match := range matches {
				if reported[match.Ref] = true; !yield(match, nil) {
					return
				}
			}
		}
		for match, err := range save.Find(ctx, q) {
			if !reported[match.Ref] && !yield(match, err) {
				return
			}
		}
	}
}

func areaToGenerate(generator assets.Generator, q store.Query) (grid.Area, error) {
	var area grid.Area
	switch {
	case q.Owner != "":
	case q.Ref.Kind() == ref.Generated:
		area = q.Ref.Home().Around(0)
	case q.Ref == 0 && q.Within != nil:
		corner := func(pos gmath.Vec) grid.Area {
			limit := func(v float64) float64 { return math.Max(math.Min(v, grid.EdgeTiles), -grid.EdgeTiles) }
			return grid.Spot{Space: q.Within.Space, Pos: gmath.Vec{X: limit(pos.X), Y: limit(pos.Y)}}.Cell().Around(0)
		}
		area = corner(q.Within.Rect.Min).Union(corner(q.Within.Rect.Max.Sub(gmath.Vec{X: 1e-6, Y: 1e-6})))
	}
	space, exists := generator.Space(area.Space)
	if area = area.Intersect(space.Bounds); !exists {
		return grid.Area{}, nil
	}
	if area.Len() > MaxSearchCells {
		return area, fmt.Errorf("the area covers %d cells, and a search can generate %d: make it smaller, "+
			"or leave it out to search only what is saved", area.Len(), MaxSearchCells)
	}
	return area, nil
}

func findGenerated(ctx context.Context, save *store.Reader, generator assets.Generator, cell grid.Cell, q store.Query) ([]store.Match, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	claimed, err := save.Claimed(ctx, cell)
	if err != nil {
		return nil, err
	}
	var matches []store.Match
	var root generated
	for g, err := range untouched(cell, generator.Land(cell).Spawns, claimed) {
		if err != nil {
			return nil, err
		}
		if g.holder == 0 {
			root = g
		}
		if cmp.Or(q.Record, g.spawn.Record) == g.spawn.Record && cmp.Or(q.Ref, g.ref) == g.ref &&
			(q.Within == nil || q.Within.Space == cell.Space && q.Within.Rect.Contains(root.spawn.Pos)) {
			matches = append(matches, store.Match{
				Ref: g.ref, Record: g.spawn.Record, Count: cmp.Or(g.spawn.Count, 1), Name: g.spawn.Name,
				Holder: g.holder, Root: root.ref, Spot: grid.Spot{Space: cell.Space, Pos: root.spawn.Pos},
			})
		}
	}
	return matches, nil
}

// generated is a spawn with its RefNum.
type generated struct {
	spawn       *assets.Spawn
	ref, holder ref.Num
}

// untouched numbers a cell's spawns and yields, holders first, those that the
// save has not claimed.
func untouched(cell grid.Cell, spawns []assets.Spawn, claimed []ref.Num) iter.Seq2[generated, error] {
	return func(yield func(generated, error) bool) {
		slices.Sort(claimed)
		first := ref.First(cell)
		next := first
		var visit func(spawns []assets.Spawn, holder ref.Num, skip bool) bool
		visit = func(spawns []assets.Spawn, holder ref.Num, skip bool) bool {
			for i := range spawns {
				g := generated{&spawns[i], next, holder}
				if next++; next-first > ref.PerCell {
					yield(g, fmt.Errorf("the generator put more than %d instances in %v", ref.PerCell, cell))
					return false
				}
				_, taken := slices.BinarySearch(claimed, g.ref)
				if !skip && !taken && !yield(g, nil) || !visit(g.spawn.Contents, g.ref, skip || taken) {
					return false
				}
			}
			return true
		}
		visit(spawns, 0, false)
	}
}
