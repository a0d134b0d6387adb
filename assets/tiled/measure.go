package tiled

import "image"

// Measure returns how many tiles a map has in all its layers, or in its rectangle if
// that is more, without unpacking any. It reports false for a file that is no map.
// A size that [Loader.Map] would refuse counts as none.
func (l *Loader) Measure(name string) (tiles int64, isMap bool) {
	root, fault := l.document(name, "map")
	if fault != nil {
		return 0, false
	}
	b := &builder{loader: l, Map: &Map{Path: name}}
	if b.readHeader(root, image.Point{}) {
		for _, layer := range b.flatten(nil, root, &layer{}) {
			if layer.node.name == "layer" {
				b.findBlocks(layer.node)
			}
		}
		if size := b.Plan.Bounds.Size(); b.tiles <= MaxTiles {
			tiles = max(b.tiles, int64(size.X)*int64(size.Y))
		}
	}
	// JSON need not say what it is, and a tileset has a tile size too.
	return tiles, root.get("orientation") != "" || b.tiles > 0
}
