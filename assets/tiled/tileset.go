package tiled

import (
	"cmp"
	"image"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// tileset is a tileset's art, with what only the server needs to know.
type tileset struct {
	art        *picture.Tileset
	properties Properties
	tiles      map[uint32]*tile
	// anchor is the point of a tile object that its position names, as a share of its size.
	anchor gmath.Vec
	// span is one more than the highest id.
	span uint32
	// report has the faults of the whole set, which refuse a map that uses any of it.
	report
	// damaged lists the tiles with faults, in the file's order.
	damaged []*tile
}

// tile is what a tileset says of one tile.
type tile struct {
	class      string
	properties Properties
	// shapes block movement. They are in the pixels of the tile's sprite.
	shapes []outline
	// faults refuse a map that uses the tile.
	faults Faults
}

func (l *Loader) externalTileset(name string) *tileset {
	return l.tilesets.get(name, func(name string) *tileset {
		root, fault := l.document(name, "tileset")
		if fault != nil {
			return brokenTileset(*fault)
		}
		if root.get("source") != "" {
			return brokenTileset(root.fault("refer to the other file from the map",
				"a tileset file refers to another, which could form a cycle"))
		}
		return l.readTileset(root)
	})
}

func brokenTileset(faults ...Fault) *tileset {
	t := &tileset{art: &picture.Tileset{}}
	t.add(faults...)
	return t
}

func (l *Loader) readTileset(n *node) *tileset {
	t := &tileset{tiles: map[uint32]*tile{}}
	t.properties = t.report.properties(n)
	t.art = &picture.Tileset{
		Offset:     t.vec(n.child("tileoffset"), "x", "y", gmath.Vec{}),
		GridSized:  t.choice(n, "tilerendersize", "tile", "grid") == 1,
		KeepAspect: t.choice(n, "fillmode", "stretch", "preserve-aspect-fit") == 1,
	}
	if max(t.art.Offset.X, -t.art.Offset.X, t.art.Offset.Y, -t.art.Offset.Y) > MaxImageSide {
		t.fail(n.child("tileoffset"), "move the layer instead", "the tile offset is more than %d pixels", MaxImageSide)
	}
	t.anchor = gmath.Vec{Y: 1}
	if i := t.choice(n, "objectalignment", "unspecified", "topleft", "top", "topright",
		"left", "center", "right", "bottomleft", "bottom", "bottomright") - 1; i >= 0 {
		t.anchor = gmath.Vec{X: float64(i%3) / 2, Y: float64(i/3) / 2}
	}
	if sheet := n.child("image"); hasImage(sheet) {
		l.cutSheet(t, n, sheet)
	}
	tiles := n.all("tile")
	for _, element := range tiles {
		l.readTile(t, element)
	}
	// A frame may name a tile that comes later in the file.
	for _, element := range tiles {
		t.readAnimation(element)
	}
	return t
}

func hasImage(n *node) bool { return n.get("source") != "" || n.child("data") != nil }

func (l *Loader) cutSheet(t *tileset, n, sheet *node) {
	art := t.art
	art.TileSize = image.Pt(t.required(n, "tilewidth", MaxImageSide), t.required(n, "tileheight", MaxImageSide))
	art.Margin, art.Spacing = t.integer(n, "margin", 0, 0, MaxImageSide), t.integer(n, "spacing", 0, 0, MaxImageSide)
	var faults Faults
	art.Sheet, faults = l.image(sheet)
	t.add(faults...)
	// Tiled wants no margin on the far sides.
	fit := func(length, tile int) int { return max(0, length-art.Margin+art.Spacing) / (tile + art.Spacing) }
	art.Columns = fit(art.Sheet.Size.X, art.TileSize.X)
	art.Count = art.Columns * fit(art.Sheet.Size.Y, art.TileSize.Y)
	t.span = uint32(art.Count)
}

func (t *tileset) tileID(n *node, name string) uint32 {
	return uint32(t.integer(n, name, 0, 0, int(picture.MaxGID)))
}

func (l *Loader) readTile(t *tileset, n *node) {
	id := t.tileID(n, "id")
	t.span = max(t.span, id+1)
	// Old JSON gives one tile in two parts.
	entry := cmp.Or(t.tiles[id], &tile{})
	t.tiles[id] = entry
	var r report
	entry.class = cmp.Or(n.class(), entry.class)
	entry.properties = r.properties(n).over(entry.properties)
	if own := n.child("image"); hasImage(own) {
		img, faults := l.image(own)
		r.add(faults...)
		corner := image.Pt(r.integer(n, "x", 0, 0, MaxImageSide), r.integer(n, "y", 0, 0, MaxImageSide))
		size := image.Pt(cmp.Or(r.integer(n, "width", 0, 0, MaxImageSide), img.Size.X),
			cmp.Or(r.integer(n, "height", 0, 0, MaxImageSide), img.Size.Y))
		if !r.failed {
			if t.art.Sprites == nil {
				t.art.Sprites = map[uint32]picture.Sprite{}
			}
			t.art.Sprites[id] = picture.Sprite{Image: img, Source: image.Rectangle{Min: corner, Max: corner.Add(size)}}
		}
	}
	for _, element := range n.child("objectgroup").all("object") {
		d := l.readDraft(&r, element)
		if solid, said := d.properties.Bool(solidProperty); solid || !said {
			entry.shapes = append(entry.shapes, d.outline())
		}
	}
	for file := range r.files {
		t.need(file)
	}
	t.damage(entry, r.faults)
}

func (t *tileset) damage(entry *tile, faults Faults) {
	if len(entry.faults) == 0 && len(faults) > 0 {
		t.damaged = append(t.damaged, entry)
	}
	entry.faults = append(entry.faults, faults[:min(len(faults), MaxFaults-len(entry.faults))]...)
}

func (t *tileset) readAnimation(n *node) {
	var frames []picture.Frame
	id := t.tileID(n, "id")
	for _, element := range n.child("animation").all("frame") {
		shown := t.tileID(element, "tileid")
		duration := time.Duration(t.integer(element, "duration", 0, 0, maxPixel)) * time.Millisecond
		if sprite, ok := t.art.Sprite(shown); ok {
			frames = append(frames, picture.Frame{Sprite: sprite, Duration: duration})
		} else if other := t.tiles[shown]; other != nil && len(other.faults) > 0 {
			t.damage(t.tiles[id], other.faults[:1])
		} else if !t.failed {
			t.warn(element, "remove the frame", "a frame shows tile %d, which the tileset lacks", shown)
		}
	}
	if frames != nil {
		if t.art.Animations == nil {
			t.art.Animations = map[uint32][]picture.Frame{}
		}
		t.art.Animations[id] = frames
	}
}
