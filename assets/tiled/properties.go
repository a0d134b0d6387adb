package tiled

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
)

// Properties are custom properties by name. The members of a class or a list
// are named like "lock.key" and "loot.0". They may be shared: do not edit them.
type Properties map[string]Property

// Property is one custom property.
type Property struct {
	// Type is string, int, float, bool, color, file or object.
	Type string
	// Value is the text in the file. That of a file property is made a path in the
	// loader's file system, unless it leads outside.
	Value string
}

// Text returns the value of a property, or "" if there is none.
func (p Properties) Text(name string) string { return p[name].Value }

// Bool returns a property that reads as true or false, whatever its type.
func (p Properties) Bool(name string) (value, ok bool) {
	text := p.Text(name)
	if text == "" {
		return false, false
	}
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	return value, err == nil
}

// Number returns a property that reads as a number, whatever its type.
func (p Properties) Number(name string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(p.Text(name)), 64)
	return value, err == nil
}

// over returns p with whatever it lacks taken from base.
func (p Properties) over(base Properties) Properties {
	if len(base) == 0 {
		return p
	}
	if len(p) == 0 {
		return base
	}
	merged := maps.Clone(base)
	maps.Copy(merged, p)
	return merged
}

// maxNameBytes bounds a property's name, which its members repeat.
const maxNameBytes = 256

func (r *report) properties(owner *node) Properties {
	list := owner.child("properties")
	if list == nil || len(list.children) == 0 {
		return nil
	}
	p := Properties{}
	r.addProperties(p, "", list.children)
	return p
}

func (r *report) addProperties(p Properties, prefix string, list []*node) {
	for i, n := range list {
		name, kind := prefix+n.get("name"), cmp.Or(n.get("type"), "string")
		if n.name == "item" {
			name = prefix + strconv.Itoa(i)
		}
		if len(name) > maxNameBytes {
			r.fail(n, "shorten it", "the name of property %.40q is longer than %d bytes", name, maxNameBytes)
			continue
		}
		if kind == "class" || kind == "list" {
			r.addProperties(p, name+".", append(n.all("item"), n.child("properties").all("property")...))
			continue
		}
		value, ok := n.lookup("value")
		if !ok {
			value = string(n.text)
		}
		if kind == "file" && value != "" {
			if path, ok := resolve(n.file, value); ok {
				value = path
			}
		}
		p[name] = Property{kind, value}
	}
}
