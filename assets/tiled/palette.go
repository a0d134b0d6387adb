package tiled

import (
	"cmp"
	"slices"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// member is a tileset as one map has it.
type member struct {
	*tileset
	first picture.GID
	// faults are the tileset's, with a missing file blamed on this map.
	faults Faults
	used   bool
}

func (b *builder) readTilesets(root *node) {
	for _, n := range root.all("tileset") {
		m := &member{first: picture.GID(b.required(n, "firstgid", int(picture.MaxGID)))}
		var r report
		if n.get("source") == "" {
			m.tileset = b.loader.readTileset(n)
		} else if name, ok := r.follow(n, "source"); ok {
			m.tileset = b.loader.externalTileset(name)
			b.need(name)
		} else {
			m.tileset = brokenTileset(r.faults...)
		}
		m.faults = blame(n, "source", m.tileset.faults)
		if b.members = append(b.members, m); len(b.members) > MaxTilesets {
			b.fail(n, "merge some, or split the map", "the map has more than %d tilesets", MaxTilesets)
			break
		}
	}
	slices.SortStableFunc(b.members, func(a, b *member) int { return cmp.Compare(a.first, b.first) })
	for _, m := range b.members {
		b.Plan.Tilesets = append(b.Plan.Tilesets, picture.Range{First: m.first, Tileset: m.art})
	}
}

// adopt returns the map's GID for a template's tile. It adds the template's
// tileset to the map if that lacks it.
func (b *builder) adopt(t *template, gid picture.GID) picture.GID {
	set := b.loader.externalTileset(t.tileset)
	b.need(t.tileset)
	index := slices.IndexFunc(b.members, func(m *member) bool { return m.tileset == set })
	if index < 0 {
		m := &member{tileset: set, first: 1, faults: blame(t.reference, "source", set.faults)}
		if index = len(b.members); index > 0 {
			m.first = max(b.members[index-1].first+picture.GID(b.members[index-1].span), b.members[index-1].first+1, b.highest+1)
		}
		b.members = append(b.members, m)
		b.Plan.Tilesets = append(b.Plan.Tilesets, picture.Range{First: m.first, Tileset: set.art})
	}
	plain := b.members[index].first + gid.Plain() - t.first
	if plain > picture.MaxGID {
		b.fail(t.reference, "add the tileset to the map in Tiled", "the map has no GIDs left for this tileset")
		return 0
	}
	return gid&^picture.MaxGID | plain
}

// use looks up a tile that the map has at n, and reports what is wrong with it.
// The tileset is nil if there is no such tile. The tile is never nil.
func (b *builder) use(n *node, gid picture.GID) (*tileset, *tile, picture.Sprite) {
	if index, id := b.Plan.Find(gid); index >= 0 {
		m := b.members[index]
		m.used = true
		entry := cmp.Or(m.tiles[id], &b.blank)
		if len(entry.faults) > 0 {
			b.add(entry.faults...)
			b.spoilt[entry] = true
		}
		if sprite, ok := m.art.Sprite(id); ok {
			return m.tileset, entry, sprite
		}
		if m.failed || len(entry.faults) > 0 {
			return nil, entry, picture.Sprite{}
		}
	}
	b.warn(n, "erase the tile, or restore it to its tileset", "tile %d is in no tileset, and is not drawn", gid.Plain())
	return nil, &b.blank, picture.Sprite{}
}

// reportTilesets adds the faults of the tilesets, as minor where the map can do
// without what is broken.
func (b *builder) reportTilesets() {
	for _, m := range b.members {
		for file := range m.files {
			b.need(file)
		}
		if m.used {
			b.add(m.faults...)
		} else {
			b.addMinor(m.faults...)
		}
		for _, entry := range m.damaged[:min(len(m.damaged), MaxFaults)] {
			if !b.spoilt[entry] {
				b.addMinor(entry.faults...)
			}
		}
	}
}
