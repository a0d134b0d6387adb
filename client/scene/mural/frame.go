package mural

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// View maps a space onto a screen.
type View struct {
	Space grid.Space
	// Screen is in pixels from the origin of the space.
	Screen image.Rectangle
	// Tile is the side of a tile on the screen, in pixels.
	Tile int
}

// Mark is a piece with its place on the screen.
type Mark struct {
	// Bounds holds all that it paints.
	Bounds image.Rectangle
	// Foot is the y of the ground that it stands on, in tiles.
	Foot float64

	look look
	// corner is where the first block of its look goes.
	corner image.Point
}

// Ground is where a map lies on the screen.
type Ground struct {
	Bounds image.Rectangle
	colour color.NRGBA
}

// Paint fills the ground with its map's background colour, if that has one.
func (g Ground) Paint(dst *image.RGBA) {
	if g.colour.A == 0xff {
		draw.Draw(dst, g.Bounds, image.NewUniform(g.colour), image.Point{}, draw.Src)
	} else if g.colour.A != 0 {
		draw.Draw(dst, g.Bounds, image.NewUniform(g.colour), image.Point{}, draw.Over)
	}
}

// Layout is the scenery of a view, in drawing order. Its coordinates are pixels
// from the corner of the screen.
type Layout struct {
	Grounds []Ground
	// Among is in order of Foot.
	Below, Among, Above []Mark
}

// frame is the work of laying out, kept for its memory.
type frame struct {
	Layout
	placed []placed
	list   picture.List
}

// placed is a map in a space. Two maps can have one plan.
type placed struct {
	plan  blob.Hash
	shift image.Point
}

// Lay returns the prepared scenery of a view. It is valid until the next call.
func (m *Mural) Lay(v View, now time.Duration) *Layout {
	f := &m.frame
	for _, marks := range []*[]Mark{&f.Below, &f.Among, &f.Above} {
		clear(*marks)
		*marks = (*marks)[:0]
	}
	f.Grounds, f.placed = f.Grounds[:0], f.placed[:0]
	if len(m.cells) == 0 || v.Tile <= 0 {
		return &f.Layout
	}
	cells := picture.CellsOf(picture.Covering(v.Screen, image.Pt(v.Tile, v.Tile)).Inset(-RimTiles))
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			id := grid.Cell{Space: v.Space, X: int32(x), Y: int32(y)}
			f.order(id, m.cells[id])
		}
	}
	for _, p := range f.placed {
		if plan := m.stock.loadedPlan(p.plan); plan != nil {
			m.layMap(v, p, plan, now)
		}
	}
	slices.SortStableFunc(f.Among, func(a, b Mark) int { return cmp.Compare(a.Foot, b.Foot) })
	return &f.Layout
}

// RimTiles is how far beyond the screen a cell's maps are looked at, since large
// tiles stick out of their cells.
const RimTiles = 8

// order adds the maps of a cell, each after the one that it lies on there.
func (f *frame) order(id grid.Cell, c *cell) {
	if c == nil {
		return
	}
	under := -1
	for _, share := range c.shares {
		p := placed{share.Plan, shiftOf(id, share)}
		at := slices.Index(f.placed, p)
		if at >= 0 && at < under {
			f.placed, under, at = slices.Delete(f.placed, at, at+1), under-1, -1
		}
		if at < 0 {
			at = under + 1
			f.placed = slices.Insert(f.placed, at, p)
		}
		under = at
	}
}

func (m *Mural) layMap(v View, p placed, plan *picture.Plan, now time.Duration) {
	f := &m.frame
	screen := image.Rectangle{Max: v.Screen.Size()}
	origin := p.shift.Mul(grid.CellTiles * v.Tile).Sub(v.Screen.Min)
	zoom := gmath.Vec{X: float64(v.Tile), Y: float64(v.Tile)}.Div(gmath.VecFromStd(plan.TileSize))
	toScreen := picture.Scale(zoom).Moved(gmath.VecFromStd(origin))
	toMap, _ := toScreen.Inverse() // Tile sizes are above zero.
	size := gmath.VecFromStd(screen.Max)
	camera := toMap.Apply(size.Mulf(0.5))
	f.list.Fill(plan, picture.View{Area: toMap.Box(size), Camera: &camera}, func(at image.Point) *picture.Cell {
		return m.share(v.Space, p, at)
	})
	ground := image.Rectangle{plan.Bounds.Min.Mul(v.Tile), plan.Bounds.Max.Mul(v.Tile)}.Add(origin).Intersect(screen)
	if !ground.Empty() {
		f.Grounds = append(f.Grounds, Ground{ground, plan.Background})
	}

	var (
		last   picture.Image
		pixels *image.RGBA
	)
	for i := range f.list.Pieces {
		piece := &f.list.Pieces[i]
		layer := &plan.Layers[piece.Layer]
		sprite, placement := piece.At(now)
		if sprite.Image != last {
			last, pixels = sprite.Image, m.stock.images[sprite.Image].get()
		}
		if pixels == nil || layer.Collision {
			continue
		}
		mark := place(pixels, sprite.Source, placement.Then(toScreen), piece)
		mark.Foot = piece.Foot/float64(plan.TileSize.Y) + float64(p.shift.Y*grid.CellTiles)
		// What has no end, or slides about, would otherwise cover the neighbours.
		if mark.Bounds = mark.Bounds.Intersect(screen); layer.RepeatX || layer.RepeatY || layer.Scrolls() {
			mark.Bounds = mark.Bounds.Intersect(ground)
		}
		if !mark.Bounds.Empty() {
			level := [...]*[]Mark{&f.Below, &f.Among, &f.Above}[piece.Level]
			*level = append(*level, mark)
		}
	}
}

// share returns a cell of a map, given in the map's own coordinates.
func (m *Mural) share(space grid.Space, p placed, at image.Point) *picture.Cell {
	in := at.Add(p.shift)
	if c := m.cells[grid.Cell{Space: space, X: int32(in.X), Y: int32(in.Y)}]; c != nil {
		for _, share := range c.shares {
			if share.Plan == p.plan && share.At == at {
				return share.Cell
			}
		}
	}
	return nil
}

// place puts a sprite on whole pixels, so that its decals serve wherever it is.
func place(pixels *image.RGBA, source image.Rectangle, to picture.Affine, piece *picture.Piece) Mark {
	const far = 1 << 24
	w, h := float64(source.Dx()), float64(source.Dy())
	ux, uy, vx, vy := to.XX*w, to.YX*w, to.XY*h, to.YY*h
	if source.Empty() || !(math.Abs(ux)+math.Abs(uy)+math.Abs(vx)+math.Abs(vy)+math.Abs(to.X)+math.Abs(to.Y) < far) {
		return Mark{}
	}
	// Rounding sizes up leaves no gap between sprites that touch.
	side := func(n float64) int32 { return int32(math.Copysign(math.Ceil(math.Abs(n)-0.01), n)) }
	nearest := func(n float64) int { return int(math.Floor(n + 0.501)) }
	l := look{
		image: pixels, source: source, across: [2]int32{side(ux), side(uy)}, down: [2]int32{side(vx), side(vy)},
		tint: piece.Tint,
	}
	l.tint.A = uint8(math.Round(float64(l.tint.A) * min(max(piece.Opacity, 0), 1)))
	corner := image.Pt(nearest(to.X+min(ux, 0)+min(vx, 0)), nearest(to.Y+min(uy, 0)+min(vy, 0)))
	return Mark{Bounds: image.Rectangle{corner, corner.Add(l.size())}, look: l, corner: corner}
}
