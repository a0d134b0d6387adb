package tiled

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// parser holds what the two syntaxes share: the text, lines and limits.
type parser struct {
	file string
	text []byte
	// line is the line at offset counted.
	counted, line     int
	elements, scalars int
}

// parse reads a file of either syntax, whose root should be of the given kind.
// Extensions say little: Tiled saves any kind as .xml or .json on request.
func parse(file, kind string, raw []byte) (*node, *Fault) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, &Fault{File: file, Cause: err.Error(), Remedy: "save the file as UTF-8"}
	}
	p := &parser{file: file, text: text, line: 1}
	var root *node
	var fault *Fault
	switch start := bytes.TrimSpace(text); {
	case bytes.HasPrefix(start, []byte("<")):
		root, fault = p.xml()
	case bytes.HasPrefix(start, []byte("{")):
		root, fault = p.json(kind)
	default:
		return nil, p.fault(0, "save it from Tiled as XML or JSON", "this is not a Tiled "+kind)
	}
	if fault == nil && root.name != kind {
		f := root.fault("name a "+kind+" file instead", "the file holds a %.40q where a %s belongs", root.name, kind)
		return nil, &f
	}
	return root, fault
}

func (p *parser) lineAt(offset int) int {
	offset = min(max(offset, 0), len(p.text))
	if offset < p.counted {
		p.counted, p.line = 0, 1
	}
	p.line += bytes.Count(p.text[p.counted:offset], []byte("\n"))
	p.counted = offset
	return p.line
}

func (p *parser) fault(offset int, remedy, cause string) *Fault {
	return &Fault{File: p.file, Line: p.lineAt(offset), Cause: cause, Remedy: remedy}
}

// open starts a node, unless there are too many or it lies too deep.
func (p *parser) open(name string, offset, depth int) (*node, *Fault) {
	if p.elements++; p.elements > MaxElements {
		return nil, p.fault(offset, "split the file", fmt.Sprintf("the file has more than %d elements", MaxElements))
	}
	if depth >= MaxDepth {
		return nil, p.fault(offset, "use fewer groups within groups", fmt.Sprintf("elements nest more than %d deep", MaxDepth))
	}
	return &node{name: name, file: p.file, line: p.lineAt(offset)}, nil
}
