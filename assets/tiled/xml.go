package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
)

func (p *parser) xml() (*node, *Fault) {
	input := bytes.NewReader(p.text)
	decoder := xml.NewDecoder(input)
	// The bytes are text already, whatever the declaration calls them.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	offset := func() int { return len(p.text) - input.Len() }
	var open []*node
	for {
		start := offset()
		token, err := decoder.Token()
		if err != nil {
			return nil, p.fault(offset(), resave, "the XML is broken ("+xmlCause(err)+")")
		}
		switch t := token.(type) {
		case xml.StartElement:
			if last := len(open) - 1; last >= 0 && t.Name.Local == "tile" && holdsTiles(open[last]) {
				appendTile(open[last], t)
				if err := decoder.Skip(); err != nil {
					return nil, p.fault(offset(), resave, "the XML is broken ("+xmlCause(err)+")")
				}
				continue
			}
			n, fault := p.open(t.Name.Local, start, len(open))
			if fault != nil {
				return nil, fault
			}
			n.attrs = make([]attr, len(t.Attr))
			for i, a := range t.Attr {
				n.attrs[i] = attr{a.Name.Local, a.Value}
			}
			open = append(open, n)
			if holdsTiles(n) && !bytes.HasSuffix(p.text[:offset()], []byte("/>")) {
				// Tile data is most of a file, and the decoder takes it a byte at a time.
				n.text = plainText(p.text[offset():])
				_, _ = input.Seek(int64(len(n.text)), io.SeekCurrent) // within the text, so it cannot fail
			}
		case xml.CharData:
			if last := len(open) - 1; last >= 0 && keepsText(open[last], t) {
				open[last].text = append(open[last].text, t...)
			}
		case xml.EndElement:
			n := open[len(open)-1]
			if open = open[:len(open)-1]; len(open) == 0 {
				return n, nil
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, n)
		}
	}
}

// xmlCause drops the decoder's line number, which misses the text taken past it.
func xmlCause(err error) string {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return syntax.Msg
	}
	return err.Error()
}

func holdsTiles(n *node) bool { return n.name == "data" || n.name == "chunk" }

func keepsText(n *node, text []byte) bool {
	return n.name == "property" || n.name == "item" || n.name == "text" || holdsTiles(n) && len(bytes.TrimSpace(text)) > 0
}

// plainText returns the start of text, up to the first markup or entity.
func plainText(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte("<"))
	text, _, _ = bytes.Cut(text, []byte("&"))
	return slices.Clip(text)
}

// appendTile writes a <tile> element as CSV, to spare millions of nodes.
func appendTile(data *node, tile xml.StartElement) {
	gid := "0"
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			gid = a.Value
		}
	}
	data.text = append(append(data.text, gid...), ',')
}
