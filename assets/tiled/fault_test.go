package tiled_test

import (
	"image"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

func refusals() map[string]string {
	return map[string]string{
		`<map orientation="hexagonal"/>`:                                             `a.tmx:1: the map is "hexagonal"`,
		"{\n\"width\": 1,,}":                                                         "a.tmx:2: the JSON is broken",
		tmx(csvLayer("", "1,1,1,1,\n1,1,1,1") + "\n<a></b>"):                         "a.tmx:4: the XML is broken",
		tmx(csvLayer("", "1,1,1,1,\n1,x,1,1")):                                       `a.tmx:3: the data of layer "" (4×2 tiles) is faulty, as "x"`,
		tmx(csvLayer("", "1,1")):                                                     "fewer tiles",
		tmx(packedLayer(4, 2, "zstd", make([]uint32, 1<<16))):                        "more tiles",
		tmx(packedLayer(30000, 30000, "zlib", nil)):                                  "tiles in all",
		tmx(strings.Repeat("<group>", 100)):                                          "nest more than",
		tmx(`<imagelayer><image source="../x.png"/></imagelayer>`):                   "outside the content",
		tmx(`<objectgroup><object template="self.tx"/></objectgroup>`):               "self.tx:1: a template uses a template",
		tmx(`<objectgroup><object template="a.tmx"/></objectgroup>`):                 "where a template belongs",
		tmx(`<objectgroup><object x="NaN"/></objectgroup>`):                          `a.tmx:2: x is "NaN"`,
		tmx(`<objectgroup><object gid="1" width="1e9" height="1e9"/></objectgroup>`): "too large or too many",
	}
}

func TestRefusals(t *testing.T) {
	for text, expected := range refusals() {
		_, err := loader(files{"a.tmx": text, "self.tx": `<template><object template="self.tx"/></template>`}).Map("a.tmx")
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, want %s", err, expected)
		}
	}
}

func TestCheckListsEveryFault(t *testing.T) {
	var got []any
	for _, f := range loader(files{"a.tmx": tmx(`<tileset firstgid="20"><tile id="0"><image source="unused.png"/></tile>
<tile id="5"><image source="used.png"/></tile></tileset>
` + csvLayer("", "25,22,0,0,0,0,0,0") + `
<objectgroup><object template="gone.tx"/></objectgroup>`)}).Check("a.tmx") {
		got = append(got, f.Line, f.Minor)
	}
	want(t, "lines and minor marks", got, "[3 false 4 true 5 false 2 true]")
}

// FuzzLoader reads one text as a map, a world, a tileset and a template.
func FuzzLoader(f *testing.F) {
	for text := range refusals() {
		f.Add(text)
	}
	for _, text := range []string{mapJSON, groundXML, `{"type":"template","object":{"ellipse":true,"width":9}}`, `{"patterns":[{"regexp":"(.)(.)"}]}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l := loader(files{"a.tmx": text, "a.world": text,
			"b.tmx": tmx(`<tileset firstgid="20" source="a.tmx"/><objectgroup><object gid="21"/><object template="a.tmx"/></objectgroup>`)})
		for _, name := range []string{"a.tmx", "a.world", "b.tmx"} {
			for _, fault := range l.Check(name) {
				if fault.File == "" || fault.Cause == "" || fault.Remedy == "" {
					t.Errorf("incomplete fault %#v", fault)
				}
			}
			if m, err := l.Map(name); err == nil {
				pieces(m, picture.View{Area: image.Rect(-8, -8, 64, 64)})
			}
		}
	})
}
