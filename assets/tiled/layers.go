package tiled

import (
	"image/color"
	"slices"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// layer is a layer of the file, with the settings of its groups folded in.
type layer struct {
	picture.Layer
	node   *node
	hidden bool
	// blocks says that all that is on the layer is solid, and open that nothing is.
	blocks, open bool
	// stated and named are the levels that a property and a name ask for.
	stated, named *picture.Level
	// index is the place in the plan, if the layer is not hidden.
	index int
}

func (b *builder) readLayers(root *node, offset gmath.Vec) {
	top := layer{Offset: offset, Opacity: 1, Tint: color.NRGBA{255, 255, 255, 255}, Parallax: gmath.Vec{X: 1, Y: 1}}
	layers := b.flatten(nil, root, &top)
	if len(layers) > MaxLayers {
		b.fail(layers[MaxLayers].node, "merge some", "the map has more than %d layers", MaxLayers)
		return
	}
	assignLevels(layers)
	// All sizes are judged before anything is unpacked.
	blocks := make([][]block, len(layers))
	for i, l := range layers {
		if l.node.name == "layer" {
			blocks[i] = b.findBlocks(l.node)
		}
		if !l.hidden {
			l.index = len(b.Plan.Layers)
			b.Plan.Layers = append(b.Plan.Layers, picture.Layer{})
		}
	}
	if b.tiles > MaxTiles {
		b.fail(root, "split it into a world of several maps", "the map's layers have more than %d tiles in all", MaxTiles)
		return
	}
	for i, l := range layers {
		switch l.node.name {
		case "layer":
			b.readTiles(l, blocks[i])
		case "imagelayer":
			b.readImageLayer(l)
		}
	}
	b.readObjects(layers)
	for _, l := range layers {
		if !l.hidden {
			b.Plan.Layers[l.index] = l.Layer
		}
	}
}

func (b *builder) flatten(layers []*layer, parent *node, outer *layer) []*layer {
	for _, n := range parent.children {
		switch {
		case len(layers) > MaxLayers:
			return layers
		case n.name == "group":
			layers = b.flatten(layers, n, b.settings(n, outer))
		case slices.Contains([]string{"layer", "objectgroup", "imagelayer"}, n.name):
			layers = append(layers, b.settings(n, outer))
		}
	}
	return layers
}

func (b *builder) settings(n *node, outer *layer) *layer {
	l := *outer
	l.node, l.Name = n, n.get("name")
	l.hidden = !b.flag(n, "visible", true) || l.hidden
	var offset gmath.Vec
	if n.name == "imagelayer" {
		// Before Tiled 0.15 these were an image layer's offset.
		offset = b.vec(n, "x", "y", offset)
	}
	l.Offset = l.Offset.Add(b.vec(n, "offsetx", "offsety", offset))
	l.Opacity *= gmath.Clamp(b.number(n, "opacity", 1), 0, 1)
	l.Parallax = l.Parallax.Mul(b.vec(n, "parallaxx", "parallaxy", gmath.Vec{X: 1, Y: 1}))
	l.Parallax = gmath.Vec{X: gmath.Clamp(l.Parallax.X, -maxParallax, maxParallax), Y: gmath.Clamp(l.Parallax.Y, -maxParallax, maxParallax)}
	l.Tint = multiply(l.Tint, b.colour(n, "tintcolor", color.NRGBA{255, 255, 255, 255}))
	if mode := n.get("mode"); mode != "" && mode != "normal" {
		b.warn(n, "set the blend mode to Normal", "blend mode %.40q is drawn as normal", mode)
	}

	properties := b.properties(n)
	if meansCollision(l.Name) || meansCollision(n.get("class")) {
		l.Collision, l.blocks, l.open = true, true, false
	}
	if solid, said := properties.Bool(solidProperty); said {
		l.blocks, l.open = solid, !solid
	}
	if level, ok := levelOfName(l.Name); ok {
		l.named = &level
	}
	if text := properties.Text(levelProperty); text != "" {
		if i := slices.Index([]string{"below", "among", "above"}, strings.ToLower(text)); i >= 0 {
			l.stated = new(picture.Level(i))
		} else {
			b.warn(n, "use below, among or above", "the layer's level is %.40q", text)
		}
	}
	return &l
}

// maxParallax keeps the product of nested groups' factors finite.
const maxParallax = 1 << 10

func multiply(a, b color.NRGBA) color.NRGBA {
	times := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{times(a.R, b.R), times(a.G, b.G), times(a.B, b.B), times(a.A, b.A)}
}

func (b *builder) readImageLayer(l *layer) {
	l.RepeatX, l.RepeatY = b.flag(l.node, "repeatx", false), b.flag(l.node, "repeaty", false)
	l.Offset = l.Offset.Add(b.pixel(b.origin))
	n := l.node.child("image")
	if !hasImage(n) {
		return
	}
	var faults Faults
	if l.Image, faults = b.loader.image(n); l.hidden {
		b.addMinor(faults...)
	} else {
		b.add(faults...)
	}
}
