package tiled

import (
	"bytes"
	"image"
	"math"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/world/grid"
)

// block is a rectangle of tile data: a whole layer, or a part of an infinite one.
type block struct {
	node *node
	area image.Rectangle
}

// blockTiles is the step by which Tiled grows the bounds of an infinite map.
const blockTiles = 16

func (b *builder) findBlocks(layer *node) []block {
	var r report
	corner := func(n *node) image.Point {
		return image.Pt(r.integer(n, "x", 0, -grid.EdgeTiles, grid.EdgeTiles), r.integer(n, "y", 0, -grid.EdgeTiles, grid.EdgeTiles))
	}
	var blocks []block
	add := func(data, sized *node, at image.Point) {
		area := image.Rect(0, 0, r.required(sized, "width", MaxSideTiles), r.required(sized, "height", MaxSideTiles))
		b.tiles += int64(area.Dx()) * int64(area.Dy())
		blocks = append(blocks, block{data, area.Add(at)})
	}
	data, origin := layer.child("data"), corner(layer).Add(b.origin)
	for _, part := range data.all("chunk") {
		add(part, part, origin.Add(corner(part)))
	}
	if data != nil && blocks == nil && (!b.infinite || len(bytes.TrimSpace(data.text)) > 0) {
		add(data, layer, origin)
	}
	if b.add(r.faults...); r.failed {
		return nil
	}
	return blocks
}

// tileLayer is a tile layer while it is read.
type tileLayer struct {
	*layer
	cells map[image.Point]*picture.GIDs
	// footprints has an entry for each GID met: the tiles that it makes solid,
	// counted from its own. recent spares most look-ups in it.
	footprints map[picture.GID][]run
	recent     [256]struct {
		gid       picture.GID
		footprint []run
	}
}

func (b *builder) readTiles(l *layer, blocks []block) {
	t := &tileLayer{layer: l, cells: map[image.Point]*picture.GIDs{}, footprints: map[picture.GID][]run{}}
	data := l.node.child("data")
	for _, block := range blocks {
		source, err := b.decoder.open(block.node.text, data.get("encoding"), data.get("compression"))
		row := make([]picture.GID, block.area.Dx())
		for y := block.area.Min.Y; y < block.area.Max.Y && err == nil; y++ {
			if ctx := b.loader.Context; ctx != nil && ctx.Err() != nil {
				b.fail(l.node, "try again", "reading was interrupted")
				return
			}
			if err = source.next(row); err == nil && !b.putRow(t, block.node, block.area.Min.X, y, row) {
				return
			}
		}
		if err == nil {
			err = source.end()
		}
		if err != nil {
			f := block.node.fault(resave, "the data of layer %.40q (%d×%d tiles) is faulty, as %v", l.Name, block.area.Dx(), block.area.Dy(), err)
			if csv, ok := source.(*csvRows); ok {
				f.Line += bytes.Count(block.node.text[:len(block.node.text)-len(csv.rest)], []byte("\n"))
			}
			b.add(f)
		}
	}
}

// putRow shares a row among its cells, and reports whether the map may go on.
func (b *builder) putRow(t *tileLayer, n *node, x, y int, row []picture.GID) bool {
	for len(row) > 0 {
		part := row[:min(len(row), grid.CellTiles-x&(grid.CellTiles-1))]
		first, last := -1, -1
		for i, gid := range part {
			if gid.Plain() == 0 {
				part[i] = 0
				continue
			}
			if last = i; first < 0 {
				first = i
			}
			recent := &t.recent[uint8(gid)]
			if recent.gid != gid {
				recent.gid, recent.footprint = gid, b.meet(t, n, gid)
			}
			for _, r := range recent.footprint {
				b.block(n, run{r.y + y, r.from + x + i, r.to + x + i})
			}
		}
		if first >= 0 && !b.putPart(t, n, x+first, y, part[first:last+1]) {
			return false
		}
		x, row = x+len(part), row[len(part):]
	}
	return b.work <= maxWork
}

// putPart stores tiles that lie in one row of one cell.
func (b *builder) putPart(t *tileLayer, n *node, x, y int, part []picture.GID) bool {
	if area := image.Rect(x, y, x+len(part), y+1); b.infinite && !area.In(b.Plan.Bounds) {
		r := picture.Covering(area.Sub(b.origin), image.Pt(blockTiles, blockTiles))
		b.Plan.Bounds = b.Plan.Bounds.Union(image.Rectangle{Min: r.Min.Mul(blockTiles), Max: r.Max.Mul(blockTiles)}.Add(b.origin))
	}
	if t.hidden {
		return true
	}
	at := cellOf(x, y)
	gids := t.cells[at]
	if gids == nil {
		if b.cellLayers++; b.cellLayers > maxCells {
			b.fail(t.node, "split it into a world of several maps", "the map's layers touch more than %d cells in all", maxCells)
			return false
		}
		gids = new(picture.GIDs)
		t.cells[at] = gids
		cell := b.cell(n, at)
		cell.Layers = append(cell.Layers, picture.Tiles{Layer: t.index, GIDs: gids})
	}
	copy(gids[(y&(grid.CellTiles-1))*grid.CellTiles+x&(grid.CellTiles-1):], part)
	return true
}

// meet does what is due once for each GID of a layer, and returns its footprint.
func (b *builder) meet(t *tileLayer, n *node, gid picture.GID) []run {
	footprint, known := t.footprints[gid]
	if known || !b.spend(n, stampWork) {
		return footprint
	}
	b.highest = max(b.highest, gid.Plain())
	set, entry, sprite := b.use(n, gid)
	solid, said := solidity(set, entry)
	switch {
	case t.open || said && !solid:
	case t.blocks:
		shift := b.inTiles().Apply(t.Offset)
		x, y := int(math.Round(shift.X)), int(math.Round(shift.Y))
		footprint = []run{{y, x, x + 1}}
	case set != nil && !t.Scrolls():
		place := b.Plan.PlaceInGrid(gid, set.art, sprite).Moved(t.Offset).Then(b.inTiles())
		for _, shape := range entry.blocking(solid, sprite) {
			footprint = append(footprint, b.cover(n, shape.placed(place))...)
		}
		footprint = merged(footprint)
	}
	if set != nil {
		t.Reach = t.Reach.Union(b.Plan.PlaceInGrid(gid, set.art, sprite).Box(sprite.Size()))
	}
	t.footprints[gid] = footprint
	return footprint
}
