package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// value is a piece of JSON, named by its key. A scalar has text, and an array or
// an object has members.
type value struct {
	name    string
	kind    valueKind
	line    int
	text    []byte
	members []*value
}

type valueKind uint8

const (
	jsonNull valueKind = iota
	jsonString
	jsonNumber
	jsonBool
	jsonArray
	jsonObject
)

func (p *parser) json(kind string) (*node, *Fault) {
	decoder := json.NewDecoder(bytes.NewReader(p.text))
	decoder.UseNumber()
	root, fault := p.value(decoder, kind, 0)
	if fault != nil {
		return nil, fault
	}
	switch said := root.member("type").scalar(); said {
	case "map", "tileset", "template", "world":
		kind = said
	}
	return p.recast(root, kind), nil
}

func (p *parser) value(d *json.Decoder, key string, depth int) (*value, *Fault) {
	if key == "data" && p.arrayFollows(d) {
		return p.numbers(d, depth)
	}
	token, err := d.Token()
	if err != nil {
		return nil, p.jsonFault(d, err)
	}
	v := &value{name: key}
	switch t := token.(type) {
	case string:
		v.kind, v.text = jsonString, []byte(t)
	case json.Number:
		v.kind, v.text = jsonNumber, []byte(t)
	case bool:
		v.kind, v.text = jsonBool, strconv.AppendBool(nil, t)
	case json.Delim:
		return p.compound(d, key, t, depth)
	}
	if p.scalars++; p.scalars > maxScalars {
		return nil, p.fault(int(d.InputOffset()), "split the file", fmt.Sprintf("the file has more than %d values", maxScalars))
	}
	v.line = p.lineAt(int(d.InputOffset()))
	return v, nil
}

func (p *parser) compound(d *json.Decoder, key string, opening json.Delim, depth int) (*value, *Fault) {
	n, fault := p.open(key, int(d.InputOffset()), depth)
	if fault != nil {
		return nil, fault
	}
	v := &value{name: key, kind: jsonArray, line: n.line}
	if opening == '{' {
		v.kind = jsonObject
	}
	for d.More() {
		name := ""
		if v.kind == jsonObject {
			token, err := d.Token()
			if err != nil {
				return nil, p.jsonFault(d, err)
			}
			name, _ = token.(string)
		}
		member, fault := p.value(d, name, depth+1)
		if fault != nil {
			return nil, fault
		}
		v.members = append(v.members, member)
	}
	if _, err := d.Token(); err != nil {
		return nil, p.jsonFault(d, err)
	}
	return v, nil
}

func (p *parser) arrayFollows(d *json.Decoder) bool {
	return bytes.HasPrefix(bytes.TrimLeft(p.text[d.InputOffset():], ": \t\r\n"), []byte("["))
}

// numbers takes an array of tiles whole: between its brackets it is CSV.
func (p *parser) numbers(d *json.Decoder, depth int) (*value, *Fault) {
	n, fault := p.open("data", int(d.InputOffset()), depth)
	if fault != nil {
		return nil, fault
	}
	var raw json.RawMessage
	if err := d.Decode(&raw); err != nil {
		return nil, p.jsonFault(d, err)
	}
	return &value{name: n.name, kind: jsonArray, line: n.line, text: raw[1 : len(raw)-1]}, nil
}

// jsonFault checks the whole text again, since a decoder that is read by tokens
// does not know where in the text an error lies.
func (p *parser) jsonFault(d *json.Decoder, err error) *Fault {
	offset := int(d.InputOffset())
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(p.text, new(struct{}))); ok {
		offset, err = int(syntax.Offset)-1, syntax
	} else if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return p.fault(offset, resave, "the JSON is broken ("+err.Error()+")")
}

func (v *value) member(name string) *value {
	if v != nil {
		for _, m := range v.members {
			if m.name == name {
				return m
			}
		}
	}
	return nil
}

func (v *value) scalar() string {
	if v == nil {
		return ""
	}
	return string(v.text)
}
