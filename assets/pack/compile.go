package pack

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	maxPoints = 1024
	// maxCollisionTiles bounds the tiles that the manifest's collision classes cover in a map.
	maxCollisionTiles = 1 << 24
)

// summary is all that stays in memory of a compiled map.
type summary struct {
	// Hash names the compiled file, which has Sections sections.
	Hash     blob.Hash
	Sections int
	Plan     blob.Hash
	// Needs is the key of what else it was compiled from.
	Needs blob.Hash
	// Stamp covers its files, and Meanings what its Classes meant.
	Stamp, Meanings uint64
	Classes         []string

	Title string
	// Tiles counts those of all its layers.
	Tiles int64
	// Bounds is in tiles. Cells also covers what sticks out of them.
	Bounds, Cells image.Rectangle
	// Origin is the tile at which the map has its own (0, 0).
	Origin    image.Point
	Entrance  gmath.Vec
	Points    []point
	Landmarks []assets.Landmark
}

// point is a spawn point.
type point struct {
	Name string
	Pos  gmath.Vec
}

// needs is what maps share, and so is kept once for all that have the same.
type needs struct {
	Files, Images []string
	Tilesets      []blob.Hash
}

// compiled is a map on its way to the cache.
type compiled struct {
	summary
	needs needs
	file  []byte
	parts map[blob.Hash][]byte

	source  *tiled.Map
	things  map[image.Point][]thing
	solids  map[image.Point]*grid.Solids
	blocked float64
	// taken are the objects that are drawn as instances, or not at all.
	taken map[uint32]bool
	// landings are the objects of the spawn points.
	landings []*tiled.Object
	// repeats has the objects that become instances, for each id that is repeated.
	repeats map[uint32][]*tiled.Object
	faults  tiled.Faults
}

// compileMap fails with [tiled.Faults].
func compileMap(ctx context.Context, loader *tiled.Loader, v *vocabulary, at placement) (*compiled, error) {
	m, err := loader.MapAt(at.Path, at.Pixel)
	if err == nil && at.Tile != (image.Point{}) {
		// Only the map can say how many pixels a tile is.
		at.Pixel = at.Pixel.Add(image.Pt(at.Tile.X*m.Plan.TileSize.X, at.Tile.Y*m.Plan.TileSize.Y))
		m, err = loader.MapAt(at.Path, at.Pixel)
	}
	if err != nil {
		return nil, err
	}
	c := &compiled{
		source: m, faults: m.Faults, repeats: map[uint32][]*tiled.Object{},
		things: map[image.Point][]thing{}, solids: map[image.Point]*grid.Solids{}, taken: map[uint32]bool{},
	}
	c.Bounds, c.Cells = m.Plan.Bounds, picture.CellsOf(m.Plan.Bounds)
	if c.Bounds.Empty() || !c.Bounds.In(image.Rect(-grid.EdgeTiles, -grid.EdgeTiles, grid.EdgeTiles, grid.EdgeTiles)) {
		return nil, tiled.Faults{{File: at.Path, Line: 1, Cause: "the map has no tiles, or lies beyond the edge of the world",
			Remedy: fmt.Sprintf("draw some ground within %d tiles of the origin", grid.EdgeTiles)}}
	}
	c.Origin = picture.Covering(image.Rectangle{Min: at.Pixel, Max: at.Pixel.Add(image.Pt(1, 1))}, m.Plan.TileSize).Min
	c.Title = fmt.Sprintf("%.64s", cmp.Or(m.Properties.Text("title"), m.Properties.Text("name")))
	for i := range m.Objects {
		c.readObject(v, &m.Objects[i])
	}
	c.settleRepeats()
	c.checkLandings()
	slices.Sort(c.Classes)
	c.Classes = slices.Clone(slices.Compact(c.Classes))
	c.Meanings = v.stamp(c.Classes)
	c.Entrance = c.entrance()
	c.Plan, c.parts = scenery.EncodePlan(m.Plan)
	if err := c.encode(ctx); err != nil {
		return nil, tiled.Faults{{File: at.Path, Line: 1, Cause: err.Error(), Remedy: "split the map"}}
	}
	c.listNeeds()
	return c, nil
}

func (c *compiled) fault(o *tiled.Object, remedy, format string, args ...any) {
	if len(c.faults) < tiled.MaxFaults {
		c.faults = append(c.faults, Fault{File: c.source.Path, Line: o.Line, Cause: fmt.Sprintf(format, args...), Remedy: remedy, Minor: true})
	}
}

// settleRepeats gives an instance back an id that it shares only with other kinds of
// object, so that editing those cannot change it.
func (c *compiled) settleRepeats() {
	restored := map[uint32]uint32{}
	for _, id := range slices.Sorted(maps.Keys(c.repeats)) {
		objects := c.repeats[id]
		if len(objects) == 1 {
			restored[objects[0].ID] = id
		}
		for _, o := range objects[1:] {
			c.fault(o, "give each an id of its own before the map is played",
				"the object has the id %d, as has the one on line %d, so moving or deleting either can double one in a save", id, objects[0].Line)
		}
	}
	for _, things := range c.things {
		for i := range things {
			things[i].Object = cmp.Or(restored[things[i].Object], things[i].Object)
		}
	}
}

func (c *compiled) readObject(v *vocabulary, o *tiled.Object) {
	fault := func(remedy, format string, args ...any) { c.fault(o, remedy, format, args...) }
	class, values := fold(o.Class), v.valuesOf(o)
	c.Classes = append(c.Classes, class)
	meaning := v.meaning(class)
	if meaning != ignoredClass {
		meaning = cmp.Or(fold(values["record"]), meaning)
	}
	if name := fold(o.Name); class == "" && meaning == "" && (name == spawnClass || name == startName) {
		meaning = spawnClass
	}
	tile := image.Pt(grid.TileAt(standing(o)))
	cell := cellOf(tile)
	switch {
	case meaning == collisionClass:
		if !o.Collision && !c.block(o.Bounds) {
			fault("use fewer or smaller ones", "the map's collision objects cover more than %d tiles", maxCollisionTiles)
		}
	case meaning == "" && (values["to"] != "" || values["contents"] != ""):
		fault(suggest(class, v.records), "the object's class %.64q is no record, so it does nothing", o.Class)
	case meaning == "" && v.meant(class) != "":
		fault(fmt.Sprintf("did you mean %q? If not, set it to ignore under [classes]", v.meant(class)),
			"the object's class %.64q is no record, so it does nothing", o.Class)
	case meaning == "" || meaning == ignoredClass:
	case !tile.In(c.Bounds):
		fault("move it onto the map", "the %.64s lies outside the map, and is left out", meaning)
	case meaning == landmarkClass:
		c.readLandmark(o, values)
	case meaning == spawnClass || meaning == assets.PlayerRecord:
		name := fmt.Sprintf("%.64s", fold(o.Name))
		c.taken[o.ID] = true
		if len(c.Points) == maxPoints {
			fault("remove some", "the map has more than %d spawn points", maxPoints)
		} else if _, taken := c.point(name); !taken {
			c.Points = append(c.Points, point{name, standing(o)})
			c.landings = append(c.landings, o)
		} else if name != "" {
			fault("rename one", "there are two spawn points named %q", name)
		}
	case len(c.things[cell]) == maxThings:
		fault("spread them out", "one cell has more than %d instances, and the rest are left out", maxThings)
	default:
		c.taken[o.ID] = true
		c.things[cell] = append(c.things[cell], readThing(o, meaning, values, fault))
		if o.Repeated != 0 {
			c.repeats[o.Repeated] = append(c.repeats[o.Repeated], o)
		}
	}
}

// maxThings bounds the objects of one map that become instances in one cell.
const maxThings = ref.PerCell / 4

func cellOf(tile image.Point) image.Point {
	cell := grid.CellOfTile(grid.Exterior, tile.X, tile.Y)
	return image.Pt(int(cell.X), int(cell.Y))
}

// block makes solid the tiles that a box covers well, and reports false if it is too much.
func (c *compiled) block(box gmath.Rect) bool {
	if c.blocked += (box.Width() + 1) * (box.Height() + 1); c.blocked > maxCollisionTiles {
		return false
	}
	rim := gmath.Vec{X: min(box.Width(), 1) / 4, Y: min(box.Height(), 1) / 4}
	tiles := image.Rectangle{Min: image.Pt(grid.TileAt(box.Min.Add(rim))), Max: image.Pt(grid.TileAt(box.Max.Sub(rim))).Add(image.Pt(1, 1))}
	for tile := range pointsOf(tiles.Intersect(c.Bounds)) {
		cell := cellOf(tile)
		if c.solids[cell] == nil {
			c.solids[cell] = new(c.source.Solids(cell))
		}
		c.solids[cell].Set(tile.X, tile.Y)
	}
	return true
}

func (c *compiled) solidsOf(cell image.Point) grid.Solids {
	if solids := c.solids[cell]; solids != nil {
		return *solids
	}
	return c.source.Solids(cell)
}

func (s *summary) point(name string) (gmath.Vec, bool) {
	if i := slices.IndexFunc(s.Points, func(p point) bool { return p.Name == name }); i >= 0 {
		return s.Points[i].Pos, true
	}
	return gmath.Vec{}, false
}

func (c *compiled) encode(ctx context.Context) (err error) {
	sections := map[key][]byte{planKey: c.parts[c.Plan]}
	put := func(k key, value any) {
		data, failure := json.Marshal(value)
		sections[k], err = data, errors.Join(err, failure)
	}
	if len(c.faults) > 0 {
		put(faultsKey, c.faults)
	}
	for cell, things := range c.things {
		put(cellKey(thingsKind, cell), things)
		for _, t := range things {
			sections[objectKind|key(t.Object)] = binary.LittleEndian.AppendUint64(nil, uint64(cellKey(thingsKind, cell)))
		}
	}
	for _, cell := range slices.AppendSeq(c.source.Cells(), maps.Keys(c.solids)) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if max(cell.X, -cell.X, cell.Y, -cell.Y) > grid.EdgeCells {
			continue
		}
		c.Cells = c.Cells.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
		share := scenery.Share{Plan: c.Plan, At: cell}
		if drawn := c.source.Cell(cell); drawn != nil {
			stamps := slices.DeleteFunc(slices.Clone(drawn.Stamps), func(s picture.Stamp) bool { return c.taken[s.Object] })
			share.Cell = &picture.Cell{Layers: drawn.Layers, Stamps: stamps}
		}
		var data []byte
		for _, row := range c.solidsOf(cell) {
			data = binary.LittleEndian.AppendUint32(data, row)
		}
		sections[cellKey(groundKind, cell)] = append(data, scenery.Encode([]scenery.Share{share})...)
	}
	for _, part := range c.parts {
		if len(part) > scenery.MaxPartBytes {
			return fmt.Errorf("the map's layers or one of its tilesets take more than %d MiB to describe", scenery.MaxPartBytes>>20)
		}
	}
	c.file, c.Sections = joinSections(sections), len(sections)
	c.Hash = blob.Of(c.file)
	delete(c.parts, c.Plan)
	return err
}

func (c *compiled) listNeeds() {
	n := &c.needs
	for _, img := range c.source.Images() {
		n.Images = append(n.Images, img.Path)
	}
	n.Files = c.source.Files
	n.Tilesets = slices.SortedFunc(maps.Keys(c.parts), func(a, b blob.Hash) int { return slices.Compare(a[:], b[:]) })
	c.Needs = blob.Of(fmt.Appendf(nil, "%q %q %v", n.Files, n.Images, n.Tilesets))
}
