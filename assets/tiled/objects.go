package tiled

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// Shape is the kind of an object.
type Shape uint8

// The shapes of objects.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
	Tile
)

// FirstSubstitute is the lowest id given to an object whose own is missing or
// repeated. Ids in files are below it.
const FirstSubstitute = 1 << 31

// Object is an object of a map. What it does not state comes from its template,
// and then from its tile. Positions are in tiles, with layer offsets applied.
type Object struct {
	// ID is unique in the map, and not zero. A substitute depends on the object's
	// layer name, class, name and position, so edits to others leave it alone.
	ID uint32
	// Repeated is the id in the file, if other objects have it too. Else it is zero.
	Repeated    uint32
	Class, Name string
	Properties  Properties
	// Layer is the name of the object's layer, and Line its line in the map's file.
	Layer string
	Line  int
	Shape Shape
	// Pos is the point that Tiled shows as X and Y, a corner of most shapes.
	Pos gmath.Vec
	// Bounds is the box around the turned shape. Its centre is where a thing stands.
	Bounds gmath.Rect
	// Outline is the corners of the turned shape. Curves are approximated.
	Outline []gmath.Vec
	// Rotation is clockwise about Pos.
	Rotation gmath.Rad
	// GID is the tile of a tile object, in the map's plan.
	GID picture.GID
	// Text is what a text object says.
	Text string
	// Hidden says that the object or its layer is not visible.
	Hidden bool
	// Collision says that the object is there to block: by its class or its layer's name.
	Collision bool
}

func (b *builder) readObjects(layers []*layer) {
	ids := identifier{uses: map[uint32]int{}, taken: map[uint32]bool{}, alike: map[string]int{}}
	written := func(n *node) uint32 { return uint32(b.integer(n, "id", 0, math.MinInt32, math.MaxInt32)) }
	// A tileset that only a template brings must not capture a GID of the file's.
	for _, l := range layers {
		for _, n := range l.node.all("object") {
			b.highest = max(b.highest, picture.GID(b.whole(n, "gid", 0, 0, math.MaxUint32)).Plain())
			ids.uses[written(n)]++
		}
	}
	for _, l := range layers {
		if l.node.name != "objectgroup" {
			continue
		}
		var stamps []pendingStamp
		for _, n := range l.node.all("object") {
			d := b.loader.readDraft(&b.report, n)
			if !b.spend(n, int64(len(d.points)*pointWork+len(d.properties)*propertyWork)) {
				return
			}
			own := written(n)
			id := ids.assign(own, l.Name, &d)
			if stamp := b.readObject(l, n, id, &d); stamp != nil {
				stamps = append(stamps, *stamp)
			}
			if own != id && own < FirstSubstitute {
				b.Objects[len(b.Objects)-1].Repeated = own
			}
		}
		if b.choice(l.node, "draworder", "topdown", "index") == 0 {
			slices.SortStableFunc(stamps, func(a, b pendingStamp) int { return cmp.Compare(a.y, b.y) })
		}
		for order, stamp := range stamps {
			stamp.Order = order
			b.spread(l, &stamp)
		}
	}
}

// pendingStamp is a stamp whose turn is not yet known.
type pendingStamp struct {
	picture.Stamp
	node *node
	y    float64
	box  image.Rectangle
}

// readObject adds an object and its solids, and returns its stamp if it shows one.
func (b *builder) readObject(l *layer, n *node, id uint32, d *draft) *pendingStamp {
	offset := l.Offset.Add(b.pixel(b.origin))
	toTiles := picture.Shift(offset).Then(b.inTiles())
	o := Object{
		ID: id, Class: d.class, Name: d.name, Properties: d.properties, Layer: l.Name, Line: n.line, Shape: d.shape,
		Pos: toTiles.Apply(d.pos), Rotation: gmath.DegToRad(d.degrees), Text: d.text, Hidden: d.hidden || l.hidden,
	}
	whole := d.outline().placed(toTiles)
	var parts []outline
	var stamp *pendingStamp
	solid, said := false, false
	if o.GID = d.gid; d.gid != 0 && d.lender != nil {
		o.GID = b.adopt(d.lender, d.gid)
	}
	if o.GID != 0 {
		set, entry, sprite := b.use(n, o.GID)
		b.spend(n, int64(len(entry.properties)*propertyWork))
		o.Shape, o.Class, o.Properties = Tile, cmp.Or(o.Class, entry.class), o.Properties.over(entry.properties)
		if solid, said = solidity(set, entry); set != nil {
			size := gmath.Vec{X: cmp.Or(d.size.X, sprite.Size().X), Y: cmp.Or(d.size.Y, sprite.Size().Y)}
			frame := picture.Shift(size.Mul(set.anchor).Neg()).Then(d.frame()).Moved(offset)
			place := set.art.Place(o.GID, sprite, size).Then(frame)
			whole = rectangle(sprite.Size()).placed(place.Then(b.inTiles()))
			for _, shape := range entry.shapes {
				if b.spend(n, int64(len(shape.points))) {
					parts = append(parts, shape.placed(place.Then(b.inTiles())))
				}
			}
			if !o.Hidden {
				stamp = &pendingStamp{node: n, y: d.pos.Y, box: place.Box(sprite.Size()),
					Layer: l.index, Object: id, GID: o.GID, Placement: place, Opacity: d.opacity}
			}
		}
	}
	o.Outline, o.Bounds = whole.points, whole.bounds()
	if len(whole.points) == 0 {
		o.Bounds = gmath.Rect{Min: o.Pos, Max: o.Pos}
	}
	o.Collision = l.Collision || meansCollision(o.Class)
	if own, ok := o.Properties.Bool(solidProperty); ok {
		solid, said = own, true
	}
	switch {
	case l.open || said && !solid || l.Scrolls() && !l.blocks:
		parts = nil
	case parts == nil && (solid || l.blocks && o.Shape != Point && o.Shape != Text || meansCollision(o.Class)):
		parts = []outline{whole}
	}
	for _, part := range parts {
		for _, r := range b.cover(n, part) {
			b.block(n, r)
		}
	}
	b.Objects = append(b.Objects, o)
	return stamp
}

// spread gives a stamp to each cell that it touches.
func (b *builder) spread(l *layer, stamp *pendingStamp) {
	if l.Scrolls() {
		l.Stamps = append(l.Stamps, stamp.Stamp)
		return
	}
	span := picture.CellsOf(picture.Covering(stamp.box, b.Plan.TileSize))
	if !b.spend(stamp.node, int64(min(float64(span.Dx())*float64(span.Dy()), maxWork))*stampWork) {
		return
	}
	for y := span.Min.Y; y < span.Max.Y; y++ {
		for x := span.Min.X; x < span.Max.X; x++ {
			cell := b.cell(stamp.node, image.Pt(x, y))
			cell.Stamps = append(cell.Stamps, stamp.Stamp)
		}
	}
}

// identifier hands out the ids of one map's objects.
type identifier struct {
	// uses counts the objects that have each id in the file.
	uses  map[uint32]int
	taken map[uint32]bool
	// alike counts the attempts for each description, to tell twins apart.
	alike map[string]int
}

// assign gives a repeated id to none of its objects, so that their order does not matter.
func (ids identifier) assign(id uint32, layer string, d *draft) uint32 {
	if id == 0 || id >= FirstSubstitute || ids.uses[id] > 1 {
		// Saves refer to objects by id, so this recipe must never change.
		description := fmt.Sprintf("%.64q %.64q %.64q %g %g", layer, d.class, d.name, d.pos.X, d.pos.Y)
		for id = 0; id == 0 || ids.taken[id]; ids.alike[description]++ {
			hash := fnv.New32a()
			fmt.Fprintf(hash, "%s %d", description, ids.alike[description])
			id = hash.Sum32() | FirstSubstitute
		}
	}
	ids.taken[id] = true
	return id
}
