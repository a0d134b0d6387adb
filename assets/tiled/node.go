package tiled

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/quasilyte/gmath"
)

// node is an element of a file, in the shape that Tiled's XML has. JSON is
// recast into that shape, so that every rule is written once. The methods that
// look things up accept a nil node, which has nothing.
type node struct {
	name     string
	file     string
	line     int
	attrs    []attr
	children []*node
	text     []byte
}

type attr struct{ name, value string }

func (n *node) lookup(name string) (string, bool) {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (n *node) get(name string) string {
	value, _ := n.lookup(name)
	return value
}

func (n *node) child(name string) *node {
	if n != nil {
		for _, c := range n.children {
			if c.name == name {
				return c
			}
		}
	}
	return nil
}

func (n *node) all(name string) []*node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool { return c.name != name })
}

// class returns the attribute that Tiled 1.9 calls class, and other versions type.
func (n *node) class() string {
	if class := n.get("class"); class != "" {
		return class
	}
	return n.get("type")
}

func (n *node) fault(remedy, format string, args ...any) Fault {
	return Fault{File: n.file, Line: n.line, Cause: fmt.Sprintf(format, args...), Remedy: remedy}
}

// number reads an attribute. Like the readers below, it gives the fallback for
// one that is absent or faulty.
func (r *report) number(n *node, name string, fallback float64) float64 {
	text := n.get(name)
	if text == "" {
		return fallback
	}
	v, ok := parseNumber(text)
	if !ok {
		r.fail(n, fmt.Sprintf("write a number such as 1.5, within ±%d", maxPixel), "%s is %.40q", name, text)
		return fallback
	}
	return v
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && math.Abs(v) <= maxPixel
}

func (r *report) vec(n *node, x, y string, fallback gmath.Vec) gmath.Vec {
	return gmath.Vec{X: r.number(n, x, fallback.X), Y: r.number(n, y, fallback.Y)}
}

func (r *report) whole(n *node, name string, fallback, low, high int64) int64 {
	text := n.get(name)
	if text == "" {
		return fallback
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || v != math.Trunc(v) || v < float64(low) || v > float64(high) {
		r.fail(n, fmt.Sprintf("use a whole number from %d to %d", low, high), "%s is %.40q", name, text)
		return fallback
	}
	return int64(v)
}

func (r *report) integer(n *node, name string, fallback, low, high int) int {
	return int(r.whole(n, name, int64(fallback), int64(low), int64(high)))
}

// required reads a positive number that must be present.
func (r *report) required(n *node, name string, high int) int {
	if n.get(name) == "" {
		r.fail(n, resave, "the %s has no %s", n.name, name)
	}
	return r.integer(n, name, 1, 1, high)
}

func (r *report) flag(n *node, name string, fallback bool) bool {
	text := n.get(name)
	if text == "" {
		return fallback
	}
	v, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		r.fail(n, "use 0 or 1 in XML, and false or true in JSON", "%s is %.40q", name, text)
		return fallback
	}
	return v
}

// choice returns the index of an attribute's value. The first is the default.
func (r *report) choice(n *node, name string, values ...string) int {
	text := n.get(name)
	index := slices.Index(values, text)
	if index < 0 && text != "" {
		r.fail(n, "use one of "+strings.Join(values, ", "), "%s is %.40q", name, text)
	}
	return max(index, 0)
}

func (r *report) colour(n *node, name string, fallback color.NRGBA) color.NRGBA {
	digits := strings.TrimPrefix(n.get(name), "#")
	if digits == "" {
		return fallback
	}
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		r.fail(n, "write the colour as #RRGGBB or #AARRGGBB", "%s is %.40q", name, n.get(name))
		return fallback
	}
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: uint8(v >> 24)}
}
