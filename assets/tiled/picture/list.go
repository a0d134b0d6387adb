package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// View is a part of a map to draw.
type View struct {
	// Area is the rectangle, in the map's pixels.
	Area image.Rectangle
	// Camera is the middle of the screen, which parallax follows. When it is nil
	// every layer lies where the map has it.
	Camera *gmath.Vec
}

// List is the pieces of a view. The zero value is ready. Keep one between frames,
// and Fill allocates nothing once it has grown. It is for one goroutine.
type List struct {
	// Pieces are in drawing order, and valid until the next Fill.
	Pieces []Piece

	stamps []*Stamp
	row    []*GIDs
}

// Fill replaces the pieces with those that touch a view. It asks cells for the
// cells within [Plan.Needs], and draws without those for which it gets nil.
func (l *List) Fill(plan *Plan, view View, cells func(image.Point) *Cell) {
	l.Pieces = l.Pieces[:0]
	if view.Area.Empty() {
		return
	}
	l.gatherStamps(plan, view, cells)
	stamps := l.stamps
	for i := range plan.Layers {
		layer := &plan.Layers[i]
		pass := pass{plan: plan, layer: layer, index: i, area: view.Area, shift: plan.shift(layer, view)}
		l.addTiles(&pass, cells)
		l.addImage(&pass)
		for j := range layer.Stamps {
			l.addStamp(&pass, &layer.Stamps[j])
		}
		for ; len(stamps) > 0 && stamps[0].Layer <= i; stamps = stamps[1:] {
			l.addStamp(&pass, stamps[0])
		}
	}
	clear(l.stamps)
}

// Needs returns the cells that a view can show something of. Large tiles and
// offsets add a rim to those under it, and a tile layer with parallax adds
// cells that may be far off.
func (p *Plan) Needs(view View) image.Rectangle {
	tiles := Covering(view.Area, p.TileSize)
	for i := range p.Layers {
		layer := &p.Layers[i]
		tiles = tiles.Union(p.tilesSeen(layer, view.Area, p.shift(layer, view)))
	}
	return CellsOf(tiles)
}

// shift returns how far parallax moves a layer.
func (p *Plan) shift(layer *Layer, view View) gmath.Vec {
	if view.Camera == nil {
		return gmath.Vec{}
	}
	return view.Camera.Sub(p.ParallaxOrigin).Mul(gmath.Vec{X: 1, Y: 1}.Sub(layer.Parallax))
}

// tilesSeen returns the places in the grid from which a layer can reach an area.
func (p *Plan) tilesSeen(layer *Layer, area image.Rectangle, shift gmath.Vec) image.Rectangle {
	if layer.Reach.Empty() {
		return image.Rectangle{}
	}
	r := before(area, layer.Offset.Add(shift))
	r.Min = r.Min.Sub(layer.Reach.Max).Add(p.TileSize)
	r.Max = r.Max.Sub(layer.Reach.Min)
	return Covering(r, p.TileSize).Intersect(p.Bounds)
}

// before returns the pixels that a shift moves into an area.
func before(area image.Rectangle, shift gmath.Vec) image.Rectangle {
	return Shift(gmath.VecFromStd(area.Min).Sub(shift)).Box(gmath.VecFromStd(area.Size()))
}

// pass is the drawing of one layer.
type pass struct {
	plan  *Plan
	layer *Layer
	index int
	area  image.Rectangle
	shift gmath.Vec
}

func (p *pass) piece(sprite Sprite) Piece {
	l := p.layer
	return Piece{Sprite: sprite, Opacity: l.Opacity, Tint: l.Tint, Parallax: l.Parallax, Layer: p.index, Level: l.Level}
}

// tile returns the piece of a GID, as yet unplaced, and its tileset or nil.
func (p *pass) tile(gid GID) (Piece, *Tileset) {
	if index, id := p.plan.Find(gid); index >= 0 {
		set := p.plan.Tilesets[index].Tileset
		if sprite, ok := set.Sprite(id); ok {
			piece := p.piece(sprite)
			piece.Frames = set.Animations[id]
			return piece, set
		}
	}
	return Piece{}, nil
}

func (l *List) addTiles(p *pass, cells func(image.Point) *Cell) {
	tiles := p.plan.tilesSeen(p.layer, p.area, p.shift)
	span, origin := CellsOf(tiles), p.layer.Offset.Add(p.shift)
	var (
		last  GID
		piece Piece
		set   *Tileset
		place Affine
		box   image.Rectangle
	)
	seen, size, rowY := before(p.area, origin), p.plan.TileSize, math.MinInt
	for j := range tiles.Dy() {
		y := step(tiles.Min.Y, tiles.Max.Y, j, p.plan.Upward)
		if cellY := arith.FloorDiv(y, grid.CellTiles); cellY != rowY {
			rowY, l.row = cellY, l.row[:0]
			for x := span.Min.X; x < span.Max.X; x++ {
				l.row = append(l.row, cells(image.Pt(x, cellY)).gids(p.index))
			}
		}
		for i := range tiles.Dx() {
			x := step(tiles.Min.X, tiles.Max.X, i, p.plan.Leftward)
			gids := l.row[arith.FloorDiv(x, grid.CellTiles)-span.Min.X]
			if gids == nil {
				continue
			}
			gid := gids[(y&(grid.CellTiles-1))*grid.CellTiles+x&(grid.CellTiles-1)]
			if gid == 0 {
				continue
			}
			if gid != last {
				last = gid
				if piece, set = p.tile(gid); set != nil {
					place = p.plan.PlaceInGrid(gid, set, piece.Sprite)
					box = place.Box(piece.Size())
				}
			}
			if corner := image.Pt(x*size.X, y*size.Y); set != nil && box.Add(corner).Overlaps(seen) {
				at := origin.Add(gmath.VecFromStd(corner))
				piece.Placement, piece.Foot = place.Moved(at), at.Y+float64(size.Y)
				l.Pieces = append(l.Pieces, piece)
			}
		}
	}
	clear(l.row)
}

// step returns the ith number from low up to high, or from the other end.
func step(low, high, i int, backwards bool) int {
	if backwards {
		return high - 1 - i
	}
	return low + i
}

func (l *List) addImage(p *pass) {
	size := p.layer.Image.Size
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	origin := p.layer.Offset.Add(p.shift)
	copies := Covering(before(p.area, origin), size)
	if !p.layer.RepeatX {
		copies.Min.X, copies.Max.X = max(copies.Min.X, 0), min(copies.Max.X, 1)
	}
	if !p.layer.RepeatY {
		copies.Min.Y, copies.Max.Y = max(copies.Min.Y, 0), min(copies.Max.Y, 1)
	}
	piece := p.piece(Sprite{p.layer.Image, image.Rectangle{Max: size}})
	for y := copies.Min.Y; y < copies.Max.Y; y++ {
		for x := copies.Min.X; x < copies.Max.X; x++ {
			at := origin.Add(gmath.VecFromStd(image.Pt(x*size.X, y*size.Y)))
			piece.Placement, piece.Foot = Shift(at), at.Y+float64(size.Y)
			l.Pieces = append(l.Pieces, piece)
		}
	}
}

// gatherStamps lists the stamps of the cells under a view, in order and once each.
func (l *List) gatherStamps(plan *Plan, view View, cells func(image.Point) *Cell) {
	l.stamps = l.stamps[:0]
	span := CellsOf(Covering(view.Area, plan.TileSize))
	for y := span.Min.Y; y < span.Max.Y; y++ {
		for x := span.Min.X; x < span.Max.X; x++ {
			if cell := cells(image.Pt(x, y)); cell != nil {
				for i := range cell.Stamps {
					l.stamps = append(l.stamps, &cell.Stamps[i])
				}
			}
		}
	}
	order := func(a, b *Stamp) int { return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Order, b.Order)) }
	slices.SortFunc(l.stamps, order)
	l.stamps = slices.CompactFunc(l.stamps, func(a, b *Stamp) bool { return order(a, b) == 0 })
}

func (l *List) addStamp(p *pass, stamp *Stamp) {
	piece, set := p.tile(stamp.GID)
	piece.Placement = stamp.Placement.Moved(p.shift)
	if box := piece.Placement.Box(piece.Size()); set != nil && box.Overlaps(p.area) {
		piece.Opacity *= stamp.Opacity
		piece.Object, piece.Foot = stamp.Object, float64(box.Max.Y)
		l.Pieces = append(l.Pieces, piece)
	}
}
