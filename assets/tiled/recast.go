package tiled

import (
	"strconv"
	"strings"
)

// recast gives a JSON object the shape of the XML element of the given name.
func (p *parser) recast(v *value, name string) *node {
	n := p.element(v, name)
	for _, m := range v.members {
		switch m.name {
		case "layers":
			for _, layer := range m.members {
				n.children = append(n.children, p.recast(layer, strings.TrimPrefix(layer.member("type").scalar(), "tile")))
			}
		case "tilesets", "objects", "maps", "patterns":
			n.children = append(n.children, p.each(m, strings.TrimSuffix(m.name, "s"))...)
		case "tiles", "tileproperties":
			n.children = append(n.children, p.tiles(m)...)
		case "animation":
			n.children = append(n.children, p.element(m, m.name, p.each(m, "frame")...))
		case "properties":
			n.children = append(n.children, p.properties(m))
		case "polygon", "polyline":
			n.children = append(n.children, p.outline(m))
		case "ellipse", "point", "capsule":
			if m.scalar() == "true" {
				n.children = append(n.children, p.element(m, m.name))
			}
		case "image":
			image := p.element(m, m.name)
			image.attrs = []attr{{"source", m.scalar()}, {"trans", v.member("transparentcolor").scalar()}}
			n.children = append(n.children, image)
		case "data", "chunks":
			if m.kind == jsonNull {
				continue
			}
			if name == "chunk" {
				n.text = m.text
				continue
			}
			data := p.element(m, "data", p.each(m, "chunk")...)
			data.text = m.text
			data.attrs = []attr{{"encoding", v.member("encoding").scalar()}, {"compression", v.member("compression").scalar()}}
			n.children = append(n.children, data)
		case "text":
			if text := m.member("text"); text != nil {
				n.children = append(n.children, p.element(m, m.name))
				n.children[len(n.children)-1].text = text.text
			}
		default:
			if m.kind == jsonObject {
				n.children = append(n.children, p.recast(m, m.name))
			} else if m.kind != jsonNull {
				n.attrs = append(n.attrs, attr{m.name, m.scalar()})
			}
		}
	}
	return n
}

func (p *parser) element(at *value, name string, children ...*node) *node {
	return &node{name: name, file: p.file, line: at.line, children: children}
}

func (p *parser) each(list *value, name string) []*node {
	nodes := make([]*node, len(list.members))
	for i, m := range list.members {
		nodes[i] = p.recast(m, name)
	}
	return nodes
}

// tiles also reads the form before Tiled 1.2: objects keyed by the tile's id.
func (p *parser) tiles(list *value) []*node {
	if list.kind == jsonArray {
		return p.each(list, "tile")
	}
	var tiles []*node
	for _, m := range list.members {
		var tile *node
		if list.name == "tileproperties" {
			tile = p.element(m, "tile", p.properties(m))
		} else {
			tile = p.recast(m, "tile")
		}
		tile.attrs = append(tile.attrs, attr{"id", m.name})
		tiles = append(tiles, tile)
	}
	return tiles
}

func (p *parser) outline(list *value) *node {
	points := make([]string, len(list.members))
	for i, m := range list.members {
		points[i] = m.member("x").scalar() + "," + m.member("y").scalar()
	}
	n := p.element(list, list.name)
	n.attrs = []attr{{"points", strings.Join(points, " ")}}
	return n
}

// properties reads a list of names, types and values, or else an object of bare
// values, which is the form of a class's members and of old files.
func (p *parser) properties(list *value) *node {
	n := p.element(list, "properties")
	for i, m := range list.members {
		name, kind, content := m.name, m.propertyType(), m
		if list.kind == jsonArray {
			name, kind, content = m.member("name").scalar(), m.member("type").scalar(), m.member("value")
			if m.member("name") == nil {
				name = strconv.Itoa(i)
			}
		}
		property := p.element(m, "property")
		property.attrs = []attr{{"name", name}, {"type", kind}, {"value", content.scalar()}}
		if content != nil && len(content.members) > 0 {
			property.children = []*node{p.properties(content)}
		}
		n.children = append(n.children, property)
	}
	return n
}

func (v *value) propertyType() string {
	switch v.kind {
	case jsonBool:
		return "bool"
	case jsonNumber:
		if strings.ContainsAny(v.scalar(), ".eE") {
			return "float"
		}
		return "int"
	case jsonObject:
		return "class"
	case jsonArray:
		return "list"
	default:
		return "string"
	}
}
