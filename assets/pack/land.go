package pack

import (
	"cmp"
	"encoding/binary"
	"image"
	"iter"
	"math"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

// land is the maps laid over terrain, which is nil if there is none. It implements
// [assets.Atlas].
type land struct {
	*atlas
	terrain assets.Generator
}

func (l land) Maps() []string { return l.names }

func (l land) Start() grid.Spot {
	if l.start != nil {
		return *l.start
	}
	return l.terrain.Start()
}

func (l land) Space(space grid.Space) (assets.Space, bool) {
	area := func(cells image.Rectangle) grid.Area {
		return grid.Area{Space: space, MinX: int32(cells.Min.X), MinY: int32(cells.Min.Y), MaxX: int32(cells.Max.X), MaxY: int32(cells.Max.Y)}
	}
	switch s := l.interiors[space]; {
	case s != nil:
		return assets.Space{Name: cmp.Or(s.Title, s.name), Bounds: area(picture.CellsOf(s.Bounds)), Entrance: s.Entrance}, true
	case l.terrain != nil:
		return l.terrain.Space(space)
	case space != grid.Exterior || l.outdoors.Empty():
		return assets.Space{}, false
	}
	entrance := l.sheets[0].Entrance
	if l.start.Space == grid.Exterior {
		entrance = l.start.Pos
	}
	return assets.Space{Name: l.title, Bounds: area(l.outdoors), Entrance: entrance}, true
}

func (l land) Objects(name string) (grid.Space, iter.Seq2[assets.Spawn, error]) {
	s := l.byName[name]
	if s == nil {
		return 0, func(func(assets.Spawn, error) bool) {}
	}
	return s.space, func(yield func(assets.Spawn, error) bool) {
		for t, err := range l.allThings(s) {
			if err != nil {
				yield(assets.Spawn{}, err)
			} else if !yield(l.spawn(s, t), nil) {
				return
			}
		}
	}
}

// Object finds one spawn of a map without reading the rest. It is nil if there is none.
func (l land) Object(name string, id uint32) (*assets.Spawn, grid.Space, error) {
	s := l.byName[name]
	if s == nil || s.summary == nil {
		return nil, 0, nil
	}
	_, data, err := l.section(s, objectKind|key(id), objectKind|key(id))
	if data == nil {
		return nil, 0, err
	}
	among := key(binary.LittleEndian.Uint64(data))
	for t, err := range l.things(s, among, among) {
		if err != nil {
			return nil, 0, err
		} else if t.Object == id {
			return new(l.spawn(s, t)), s.space, nil
		}
	}
	return nil, 0, nil
}

func (l land) spawn(s *sheet, t *thing) assets.Spawn {
	spawn := t.spawn(s.name)
	switch to, lost := l.destination(s, t.To, t.ToTile); {
	case lost != nil:
		spawn.To = grid.Spot{Space: grid.Named("")} // No map has that name.
	case to == nil:
		spawn.To = l.terrain.Start()
	default:
		spawn.To = *to
	}
	return spawn
}

func (l land) Land(cell grid.Cell, scratch *assets.Scratch) (out assets.Land) {
	if l.terrain != nil && !cell.Space.Authored() {
		out = l.terrain.Land(cell, scratch)
	} else {
		for y := range out.Solids {
			out.Solids[y] = math.MaxUint32
		}
	}
	at, sheets := image.Pt(int(cell.X), int(cell.Y)), l.touching(cell)
	var shares [][]byte
	for i, s := range sheets {
		if s.role == asPatch || i == 0 {
			// The maps of one exterior add up, and a patch replaces all that is under it.
			for _, same := range sheets[i:] {
				if same == s || same.role == asExterior {
					clearUnder(&out, at, same.Bounds)
				}
			}
		}
		share, err := l.lay(&out, s, at)
		if err != nil {
			return assets.Land{Err: err}
		}
		shares = append(shares, share)
	}
	out.Scenery, out.Err = joinShares(shares)
	return out
}

// clearUnder leaves only bare ground within some tiles.
func clearUnder(out *assets.Land, cell image.Point, tiles image.Rectangle) {
	corner := cell.Mul(grid.CellTiles)
	tiles = tiles.Intersect(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(grid.CellTiles, grid.CellTiles))})
	for tile := range pointsOf(tiles) {
		out.Solids.Clear(tile.X, tile.Y)
		for i := 1; i < len(out.Layers); i++ {
			out.Layers[i].Set(tile.X, tile.Y, 0)
		}
	}
	// The slice is the generator's, which may hand out the same one again.
	spawns := make([]assets.Spawn, len(out.Spawns))
	for i, spawn := range out.Spawns {
		spawn.Covered = spawn.Covered || spawn.Origin.Map == "" && image.Pt(grid.TileAt(spawn.Pos)).In(tiles)
		spawns[i] = spawn
	}
	out.Spawns = spawns
}

// lay adds a map's solids and spawns to a cell, and returns its encoded share.
func (l land) lay(out *assets.Land, s *sheet, cell image.Point) ([]byte, error) {
	for t, err := range l.things(s, cellKey(thingsKind, cell), cellKey(thingsKind, cell)) {
		if err != nil {
			return nil, err
		}
		out.Spawns = append(out.Spawns, l.spawn(s, t))
	}
	_, data, err := l.section(s, cellKey(groundKind, cell), cellKey(groundKind, cell))
	if data == nil {
		return scenery.Encode([]scenery.Share{{Plan: s.Plan, At: cell}}), err
	}
	for y := range out.Solids {
		out.Solids[y] |= binary.LittleEndian.Uint32(data[4*y:])
	}
	return append([]byte(nil), data[4*len(out.Solids):]...), nil
}

func joinShares(encoded [][]byte) ([]byte, error) {
	if len(encoded) == 1 {
		return encoded[0], nil
	}
	var all []scenery.Share
	for _, data := range encoded {
		shares, err := scenery.Decode(data)
		if err != nil {
			return nil, err
		}
		all = append(all, shares...)
	}
	return scenery.Encode(all), nil
}
