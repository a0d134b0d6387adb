package tiled

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

// Map is a map as the engine understands it. It is read-only, so any goroutine
// may use it. Its cells are addressed as in package picture.
type Map struct {
	// Path is the map's file.
	Path       string
	Class      string
	Properties Properties
	// Plan is the map-wide part of the picture.
	Plan *picture.Plan
	// Objects are those of all layers, hidden ones too, in the file's order.
	Objects []Object
	// Faults are the minor faults in spite of which the map loaded.
	Faults Faults
	// Files are the tilesets and templates that it refers to, in order.
	Files []string

	cells  map[image.Point]*picture.Cell
	solids map[image.Point]*grid.Solids
}

// Cell returns a cell's share of the picture, or nil if nothing is drawn there.
// The method suits [picture.List.Fill].
func (m *Map) Cell(at image.Point) *picture.Cell { return m.cells[at] }

// Solids returns the tiles of a cell that block movement. What lies beyond the
// map's bounds is left free.
func (m *Map) Solids(cell image.Point) grid.Solids {
	if solids := m.solids[cell]; solids != nil {
		return *solids
	}
	return grid.Solids{}
}

// Solid reports whether one tile blocks movement.
func (m *Map) Solid(x, y int) bool {
	solids := m.solids[cellOf(x, y)]
	return solids != nil && solids.At(x, y)
}

// Cells lists the cells that have a picture or solids, row by row.
func (m *Map) Cells() []image.Point {
	cells := slices.AppendSeq(slices.Collect(maps.Keys(m.cells)), maps.Keys(m.solids))
	slices.SortFunc(cells, func(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return slices.Compact(cells)
}

// Images lists the images that the map's tilesets and image layers name, by path.
func (m *Map) Images() []picture.Image {
	set := map[picture.Image]bool{}
	for _, r := range m.Plan.Tilesets {
		set[r.Tileset.Sheet] = true
		for _, sprite := range r.Tileset.Sprites {
			set[sprite.Image] = true
		}
	}
	for i := range m.Plan.Layers {
		set[m.Plan.Layers[i].Image] = true
	}
	delete(set, picture.Image{})
	return slices.SortedFunc(maps.Keys(set), func(a, b picture.Image) int {
		x, y := a.Transparent, b.Transparent
		return cmp.Or(cmp.Compare(a.Path, b.Path), slices.Compare([]uint8{x.R, x.G, x.B, x.A}, []uint8{y.R, y.G, y.B, y.A}))
	})
}

func cellOf(x, y int) image.Point {
	cell := grid.CellOfTile(grid.Exterior, x, y)
	return image.Pt(int(cell.X), int(cell.Y))
}

// Map reads a map. An error is of type [Faults], and has all of them.
func (l *Loader) Map(name string) (*Map, error) { return l.MapAt(name, image.Point{}) }

// MapAt reads a map with its origin moved to a pixel, such as the corner of its
// place in a world. The picture, solids and objects all move, so the map's cells
// are the world's. What is less than a whole tile becomes an offset of each layer.
func (l *Loader) MapAt(name string, origin image.Point) (*Map, error) {
	m, r := l.readMap(name, origin)
	if r.failed {
		return nil, r.faults
	}
	m.Faults, m.Files = r.faults, slices.Sorted(maps.Keys(r.files))
	return m, nil
}

// builder is a map while it is read.
type builder struct {
	*Map
	report
	loader *Loader
	// origin is the whole tiles by which the map is moved.
	origin   image.Point
	infinite bool
	members  []*member
	// highest is the highest GID that the file itself has used so far.
	highest picture.GID
	// spoilt has the faulty tiles that the map uses.
	spoilt map[*tile]bool
	// blank stands for every tile of which its tileset says nothing.
	blank tile
	// The totals that have limits.
	tiles, cellLayers, work int64
	decoder                 decoder
}

func (l *Loader) readMap(name string, origin image.Point) (*Map, *report) {
	b := &builder{loader: l, spoilt: map[*tile]bool{}, Map: &Map{
		Path: name, cells: map[image.Point]*picture.Cell{}, solids: map[image.Point]*grid.Solids{},
	}}
	defer b.decoder.close()
	root, fault := l.document(name, "map")
	if fault != nil {
		b.add(*fault)
		return nil, &b.report
	}
	if !b.readHeader(root, origin) {
		return nil, &b.report
	}
	b.readTilesets(root)
	b.readLayers(root, gmath.VecFromStd(origin).Sub(b.pixel(b.origin)))
	b.reportTilesets()
	return b.Map, &b.report
}

// readHeader reports whether the rest of the map can be given a meaning.
func (b *builder) readHeader(root *node, origin image.Point) bool {
	if kind := root.get("orientation"); kind != "orthogonal" && kind != "" {
		b.fail(root, "only orthogonal maps can be used", "the map is %.40q", kind)
		return false
	}
	order := b.choice(root, "renderorder", "right-down", "left-down", "right-up", "left-up")
	b.infinite = b.flag(root, "infinite", false)
	size := image.Pt(b.required(root, "tilewidth", MaxImageSide), b.required(root, "tileheight", MaxImageSide))
	b.origin = picture.Covering(image.Rectangle{Min: origin, Max: origin.Add(image.Pt(1, 1))}, size).Min
	b.Plan = &picture.Plan{TileSize: size, Leftward: order&1 != 0, Upward: order&2 != 0}
	if !b.infinite {
		b.Plan.Bounds = image.Rect(0, 0, b.required(root, "width", MaxSideTiles), b.required(root, "height", MaxSideTiles)).Add(b.origin)
	}
	sound := !b.failed
	b.Plan.Background = b.colour(root, "backgroundcolor", color.NRGBA{})
	b.Plan.ParallaxOrigin = b.vec(root, "parallaxoriginx", "parallaxoriginy", gmath.Vec{}).Add(gmath.VecFromStd(origin))
	b.Class, b.Properties = root.get("class"), b.properties(root)
	return sound
}

// pixel returns the north-west corner of a tile.
func (b *builder) pixel(tile image.Point) gmath.Vec {
	return gmath.VecFromStd(tile).Mul(gmath.VecFromStd(b.Plan.TileSize))
}

// inTiles is the transform from the map's pixels to tiles.
func (b *builder) inTiles() picture.Affine {
	return picture.Scale(gmath.Vec{X: 1, Y: 1}.Div(gmath.VecFromStd(b.Plan.TileSize)))
}

// spend charges for work on behalf of n, and reports whether it may be done.
func (b *builder) spend(n *node, steps int64) bool {
	if b.work <= maxWork {
		if b.work += min(steps, maxWork+1); b.work > maxWork {
			b.fail(n, "use fewer or smaller ones, or split the map", "the map's objects and collision shapes are too large or too many")
		}
	}
	return b.work <= maxWork
}

// cell returns a cell's share of the picture, and makes it if need be.
func (b *builder) cell(n *node, at image.Point) *picture.Cell {
	cell := b.cells[at]
	if cell == nil {
		cell = &picture.Cell{}
		if len(b.cells) < maxCells {
			b.cells[at] = cell
		} else {
			b.spend(n, maxWork+1)
		}
	}
	return cell
}
