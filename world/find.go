package world

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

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
		s := search{w.chart, w.generator, w.store.Reader, q, w.records}
		s.run(ctx, yield)
	}
}

// Find searches a save, whether or not a server is running it. It covers every
// saved instance, every authored one, and the untouched generated ones that q
// names by RefNum or by area. A nameless creature is found where it starts.
func Find(ctx context.Context, save *store.Reader, content assets.Content, q store.Query) iter.Seq2[store.Match, error] {
	return func(yield func(store.Match, error) bool) {
		s := search{save: save, q: q, records: assets.NewRecords(content.FS, func() time.Duration { return 0 })}
		var err error
		if s.generator, err = generatorOf(content, save.Meta()); err == nil {
			s.chart, err = readChart(ctx, save, s.generator)
		}
		if err != nil {
			yield(store.Match{}, err)
			return
		}
		s.run(ctx, yield)
	}
}

type search struct {
	chart
	generator assets.Generator
	save      *store.Reader
	q         store.Query
	records   *assets.Records
}

func (s *search) run(ctx context.Context, yield func(store.Match, error) bool) {
	// An instance gains a row but never loses one, so reading the rows last
	// misses nothing that is touched during the search.
	reported := map[ref.Num]bool{}
	for lot, err := range s.lots() {
		var matches []store.Match
		if err = cmp.Or(err, ctx.Err()); err == nil {
			matches, err = s.findUntouched(ctx, lot)
		}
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
	for match, err := range s.save.Find(ctx, s.q) {
		if err == nil && s.atlas != nil && match.Root.Kind() == ref.Authored {
			err = s.compare(ctx, &match)
		}
		if !reported[match.Ref] && !yield(match, err) {
			return
		}
	}
}

// compare corrects a saved match by what its map now says.
func (s *search) compare(ctx context.Context, match *store.Match) error {
	tree, err := s.save.Tree(ctx, match.Root)
	if err != nil || len(tree) == 0 || !unplaced(&tree[0]) {
		return err
	}
	record, err := s.records.Get(tree[0].Record)
	if err != nil {
		record = assets.Placeholder(tree[0].Record)
	}
	spawn, space, err := s.object(match.Root)
	if match.Unmatched = spawn == nil && !record.Ride; spawn != nil && !roams(record) {
		match.Spot = grid.Spot{Space: space, Pos: spawn.Pos}
	}
	return err
}

// lot is some of the spawns of a cell. If any is generated, it is all of them.
type lot struct {
	cell   grid.Cell
	spawns []assets.Spawn
}

// lots yields the spawns that might match.
func (s *search) lots() iter.Seq2[lot, error] {
	one := func(space grid.Space, spawn assets.Spawn) lot {
		return lot{grid.Spot{Space: space, Pos: spawn.Pos}.Cell(), []assets.Spawn{spawn}}
	}
	return func(yield func(lot, error) bool) {
		switch q := s.q; {
		case q.Owner != "":
		case q.Ref.Kind() == ref.Authored:
			if spawn, space, err := s.object(q.Ref); spawn != nil {
				yield(one(space, *spawn), err)
			}
		case q.Ref != 0 || q.Within != nil:
			area, err := areaToGenerate(s.generator, q)
			if err != nil {
				yield(lot{}, err)
				return
			}
			for cell := range area.Cells() {
				if land := s.generator.Land(cell, nil); !yield(lot{cell, land.Spawns}, land.Err) {
					return
				}
			}
		case s.atlas != nil:
			for _, name := range s.atlas.Maps() {
				space, spawns := s.atlas.Objects(name)
				for spawn, err := range spawns {
					if !yield(one(space, spawn), err) {
						return
					}
				}
			}
		}
	}
}

func areaToGenerate(generator assets.Generator, q store.Query) (grid.Area, error) {
	var area grid.Area
	switch {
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

func (s *search) findUntouched(ctx context.Context, l lot) ([]store.Match, error) {
	if len(l.spawns) == 0 {
		return nil, nil
	}
	claimed, err := s.save.Claimed(ctx, l.cell, s.objects(l.spawns)...)
	if err != nil {
		return nil, err
	}
	var matches []store.Match
	var root numbered
	q := s.q
	for g, err := range s.untouched(l.cell, l.spawns, claimed) {
		if err != nil {
			return nil, err
		}
		if g.holder == 0 {
			root = g
		}
		if cmp.Or(q.Record, g.spawn.Record) == g.spawn.Record && cmp.Or(q.Ref, g.ref) == g.ref &&
			(q.Within == nil || q.Within.Space == l.cell.Space && q.Within.Rect.Contains(root.spawn.Pos)) {
			matches = append(matches, store.Match{
				Ref: g.ref, Record: g.spawn.Record, Count: cmp.Or(g.spawn.Count, 1), Name: g.spawn.Name,
				Holder: g.holder, Root: root.ref, Spot: grid.Spot{Space: l.cell.Space, Pos: root.spawn.Pos},
			})
		}
	}
	return matches, nil
}

// numbered is a spawn with its RefNum.
type numbered struct {
	spawn       *assets.Spawn
	ref, holder ref.Num
}

// untouched numbers a cell's spawns and yields, holders first, those that the
// save has not claimed.
func (c chart) untouched(cell grid.Cell, spawns []assets.Spawn, claimed []ref.Num) iter.Seq2[numbered, error] {
	return func(yield func(numbered, error) bool) {
		slices.Sort(claimed)
		first := ref.First(cell)
		next := first
		var visit func(spawns []assets.Spawn, holder ref.Num, skip bool) bool
		visit = func(spawns []assets.Spawn, holder ref.Num, skip bool) bool {
			for i := range spawns {
				g := numbered{&spawns[i], next, holder}
				if g.spawn.Origin.Map != "" {
					g.ref = c.refOf(g.spawn.Origin)
				} else if next++; next-first > ref.PerCell {
					yield(g, fmt.Errorf("the generator put more than %d instances in %v", ref.PerCell, cell))
					return false
				}
				_, taken := slices.BinarySearch(claimed, g.ref)
				absent := skip || taken || g.spawn.Covered || g.ref == 0
				if !absent && !yield(g, nil) || !visit(g.spawn.Contents, g.ref, absent) {
					return false
				}
			}
			return true
		}
		visit(spawns, 0, false)
	}
}
