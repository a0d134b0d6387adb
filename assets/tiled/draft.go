package tiled

import (
	"cmp"
	"math"
	"strings"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

// draft is an object as a file has it: in pixels, and with its template applied.
type draft struct {
	name, class, text string
	properties        Properties
	shape             Shape
	points            []gmath.Vec
	pos, size         gmath.Vec
	degrees, opacity  float64
	hidden            bool
	gid               picture.GID
	// lender is the template among whose GIDs gid counts, or nil for the map.
	lender *template
}

// template names its tileset and does not load it, since a tileset's shapes may
// use templates in turn.
type template struct {
	draft
	tileset   string
	reference *node
	first     picture.GID
	faults    Faults
}

func (l *Loader) readTemplate(name string) *template {
	t := &template{opacity: 1}
	root, fault := l.document(name, "template")
	if fault != nil {
		t.faults = Faults{*fault}
		return t
	}
	var r report
	switch object := root.child("object"); {
	case object == nil:
		r.fail(root, resave, "the template has no object")
	case object.get("template") != "":
		r.fail(object, "detach it in Tiled", "a template uses a template, which could form a cycle")
	default:
		t.overlay(&r, object)
	}
	if t.gid != 0 {
		t.lender, t.reference = t, root.child("tileset")
		if t.reference.get("source") == "" {
			r.fail(root, resave, "the template has a tile but names no tileset file")
		} else {
			t.tileset, _ = r.follow(t.reference, "source")
			t.first = picture.GID(r.integer(t.reference, "firstgid", 1, 1, int(t.gid.Plain())))
		}
	}
	if t.faults = r.faults; r.failed {
		t.gid = 0
	}
	return t
}

func (l *Loader) readDraft(r *report, n *node) draft {
	d := draft{opacity: 1}
	if n.get("template") != "" {
		if name, ok := r.follow(n, "template"); ok {
			t := l.templates.get(name, l.readTemplate)
			r.add(blame(n, "template", t.faults)...)
			d = t.draft
		}
	}
	d.overlay(r, n)
	return d
}

// overlay replaces what an <object> states, and keeps the rest.
func (d *draft) overlay(r *report, n *node) {
	d.name, d.class = cmp.Or(n.get("name"), d.name), cmp.Or(n.class(), d.class)
	d.properties = r.properties(n).over(d.properties)
	d.pos, d.size = r.vec(n, "x", "y", gmath.Vec{}), r.vec(n, "width", "height", d.size)
	d.degrees, d.opacity = r.number(n, "rotation", d.degrees), gmath.Clamp(r.number(n, "opacity", d.opacity), 0, 1)
	d.hidden = !r.flag(n, "visible", !d.hidden)
	if gid := picture.GID(r.whole(n, "gid", 0, 0, math.MaxUint32)); gid.Plain() != 0 {
		d.gid, d.lender = gid, nil
	}
	for _, c := range n.children {
		switch c.name {
		case "ellipse":
			d.shape = Ellipse
		case "capsule":
			d.shape = Capsule
		case "point":
			d.shape = Point
		case "text":
			d.shape, d.text = Text, string(c.text)
		case "polygon":
			d.shape, d.points = Polygon, r.points(c)
		case "polyline":
			d.shape, d.points = Polyline, r.points(c)
		}
	}
}

func (r *report) points(n *node) []gmath.Vec {
	var points []gmath.Vec
	for pair := range strings.FieldsSeq(n.get("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := parseNumber(first)
		y, okY := parseNumber(second)
		if !okX || !okY {
			r.fail(n, resave, "%.40q is not a point", pair)
			return nil
		}
		if points = append(points, gmath.Vec{X: x, Y: y}); len(points) > maxPoints {
			r.fail(n, "split it", "the %s has more than %d points", n.name, maxPoints)
			return nil
		}
	}
	return points
}

// frame is the transform from the object's own pixels to those of its layer.
func (d *draft) frame() picture.Affine { return picture.Turn(d.degrees).Moved(d.pos) }

// outline returns the shape in the pixels of its layer or tile.
func (d *draft) outline() outline {
	var o outline
	switch d.shape {
	case Point:
		o = outline{points: []gmath.Vec{{}}}
	case Polygon, Polyline:
		o = outline{points: d.points, open: d.shape == Polyline}
	case Ellipse:
		o = rounded(d.size, d.size.Mulf(0.5))
	case Capsule:
		radius := min(d.size.X, d.size.Y) / 2
		o = rounded(d.size, gmath.Vec{X: radius, Y: radius})
	default:
		o = rectangle(d.size)
	}
	return o.placed(d.frame())
}
