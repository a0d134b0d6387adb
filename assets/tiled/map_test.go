package tiled_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

const mapJSON = `{"width":4,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"source":"sets/ground.tsx"}],
"layers":[{"type":"tilelayer","width":4,"height":2,"data":[1,0,0,2,0,2147483651,0,0]},
{"type":"objectgroup","objects":[{"id":7,"class":"zone","x":16,"y":8,"polygon":[{"x":0,"y":0},{"x":32,"y":0},{"x":0,"y":16}],
"properties":[{"name":"lock","type":"class","value":{"pins":3}},{"name":"to","type":"file","value":"sets/../b.tmx"}]}]}]}`

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	gids, csv := []uint32{1, 0, 0, 2, 0, 1<<31 | 3, 0, 0}, "1,0,0,2,\r\n0,2147483651,0,0\r\n"
	for name, text := range map[string]string{
		"csv": tmx(csvLayer("", csv)), "bom": "\ufeff" + tmx(csvLayer("", csv)), "json": mapJSON,
		"xml":    tmx(`<layer width="4" height="2"><data> <tile gid="1"/><tile/><tile/><tile gid="2"/><tile/><tile gid="2147483651"/><tile/><tile/></data></layer>`),
		"base64": tmx(packedLayer(4, 2, "", gids)), "gzip": tmx(packedLayer(4, 2, "gzip", gids)),
		"zlib": tmx(packedLayer(4, 2, "zlib", gids)), "zstd": tmx(packedLayer(4, 2, "zstd", gids)),
	} {
		m := load(t, text, nil)
		got := m.Cell(image.Point{}).Layers[0].GIDs
		want(t, name, []any{got[:4], got[32:36], solids(m)}, "[[1 0 0 2] [0 2147483651 0 0] ...#/.#..]")
	}
}

func TestJSONObjects(t *testing.T) {
	o := load(t, mapJSON, nil).Objects[0]
	want(t, "object", []any{o.ID, o.Class, o.Line, o.Shape == tiled.Polygon, o.Bounds.Min.Y, o.Bounds.Max.X, o.Properties},
		"[7 zone 3 true 0.5 3 map[lock.pins:{int 3} to:{file b.tmx}]]")
}

func TestInfiniteMap(t *testing.T) {
	m := load(t, strings.Replace(tmx(`<layer><data encoding="csv"><chunk x="-33" y="-1" width="2" height="1">1,2</chunk></data></layer>`),
		"<map", `<map infinite="1"`, 1), nil)
	want(t, "map", []any{m.Plan.Bounds, m.Cells(), m.Solid(-32, -1), m.Solid(-33, -1)}, "[(-48,-16)-(-16,0) [(-2,-1) (-1,-1)] true false]")
}

func TestCollision(t *testing.T) {
	objects := func(layer, body string) string { return `<objectgroup name="` + layer + `">` + body + `</objectgroup>` }
	for _, c := range [][2]string{
		{csvLayer("", "1,2,3,0,0,0,0,1"), ".##./...."},
		{csvLayer(`name="COLLISION" visible="0"`, "1,0,0,0,0,0,0,1"), "#.../...#"},
		{csvLayer(`offsetx="16" offsety="16"`, "2,0,0,0,0,0,0,0"), "..../.#.."},
		{objects("Collisions", `<object x="15" width="35" height="17"/><object x="8" y="24"><point/></object>`), ".##./...."},
		{objects("", `<object class="Collision" x="16" width="32" height="16" rotation="90"/><object x="32" width="16" height="16"/>`), "#.../#..."},
		{objects("collision", `<object><polygon points="0,0 64,0 64,32 48,32 48,16 0,16"/></object>`), "####/...#"},
		{objects("collision", `<object y="16"><polyline points="16,0 48,0"/></object>`), "..../.##."},
		{objects("", `<object gid="3" y="32" width="32" height="32"/>`), "##../...."},
		{objects("", `<object gid="1073741827" y="32" width="32" height="32"/>`), "..../##.."},
		{objects("", `<object gid="2" y="16"><properties><property name="solid" value="false"/></properties></object>`), "..../...."},
	} {
		want(t, c[0], solids(load(t, tmx(c[0]), nil)), c[1])
	}
}

func TestObjectsInherit(t *testing.T) {
	m := load(t, `<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup><object id="1" template="t/rock.tx" x="32" y="48">
<properties><property name="b" value="own"/></properties></object></objectgroup></map>`,
		files{"t/rock.tx": `<template><tileset firstgid="5" source="../sets/ground.tsx"/><object name="Tor" gid="6" width="32" height="32">
<properties><property name="a">lent</property><property name="b" value="lent"/></properties></object></template>`})
	o := m.Objects[0]
	want(t, "object", []any{o.Name, o.Class, o.GID, o.Bounds.Center().X, o.Bounds.Center().Y, o.Properties},
		"[Tor rock 2 3 2 map[a:{string lent} b:{string own} solid:{bool true}]]")
}

func TestSubstituteIDsSurviveOtherEdits(t *testing.T) {
	const objects = `<object id="4"/><object id="4" x="9"/><object/><object/></objectgroup>`
	before := load(t, tmx(`<objectgroup>`+objects), nil).Objects
	after := load(t, tmx(`<objectgroup><object name="new"/><object id="99"/>`+objects), nil).Objects[2:]
	seen := map[uint32]bool{}
	for i, o := range before {
		if seen[o.ID] || o.ID != after[i].ID || o.ID < tiled.FirstSubstitute || (o.Repeated == 4) != (i < 2) {
			t.Errorf("object %d has id %d, then %d", i, o.ID, after[i].ID)
		}
		seen[o.ID] = true
	}
}

func TestLevels(t *testing.T) {
	for names, expected := range map[string]string{"Overworld Fringe Over2 Sky": "[0 1 2 2]", "Ground * Trees": "[0 0 2]", "* Ground AbovePlayer": "[0 0 2]"} {
		body := ""
		for name := range strings.FieldsSeq(names) {
			body += map[bool]string{false: `<layer name="` + name + `"/>`, true: `<objectgroup/>`}[name == "*"]
		}
		var levels []picture.Level
		for _, l := range load(t, tmx(body), nil).Plan.Layers {
			levels = append(levels, l.Level)
		}
		want(t, names, levels, expected)
	}
}

func TestPieces(t *testing.T) {
	m := load(t, tmx(`<group offsetx="2" opacity="0.5" tintcolor="#ff8000">`+csvLayer(`opacity="0.5" parallaxx="0.5"`, "0,536870916,0,0,0,0,0,0")+
		`</group><objectgroup><object id="1" gid="1" x="504" y="20"/><object id="2" gid="1" x="504" y="16"/></objectgroup>
<imagelayer repeatx="1"><image source="art/sheet.png"/></imagelayer>`), nil)
	all := pieces(m, picture.View{Area: image.Rect(0, 0, 640, 32), Camera: &gmath.Vec{X: 20}})
	tile := all[0]
	want(t, "tile", []any{tile.Image.Path, tile.Placement, tile.Opacity, tile.Tint}, "[art/sheet.png {0 1 28 1 0 0} 0.25 {255 128 0 255}]")
	frame, _ := tile.At(260 * time.Millisecond)
	want(t, "frame", frame.Source, "(16,0)-(32,16)")
	want(t, "stamps in two cells, and copies", []any{all[1].Object, all[2].Object, len(m.Cell(image.Pt(1, 0)).Stamps), len(all)}, "[2 1 2 13]")
	var list picture.List
	want(t, "allocations", testing.AllocsPerRun(3, func() { list.Fill(m.Plan, picture.View{Area: image.Rect(0, 0, 640, 32)}, m.Cell) }), "0")
}

func TestWorld(t *testing.T) {
	l := loader(files{"m-1_2.tmx": mapJSON, "m-1_2.tmx.bak": "", "a.tmx": mapJSON, "w.world": `{"maps":[{"fileName":"a.tmx","x":512,"y":0,"width":64,"height":32}],
"patterns":[{"regexp":"m(-?\\d+)_(\\d+)","multiplierX":64,"multiplierY":32,"offsetY":16}]}`})
	w, err := l.World("w.world")
	if err != nil {
		t.Fatal(err)
	}
	want(t, "places", w.Places, "[{a.tmx (512,0)-(576,32)} {m-1_2.tmx (-64,80)-(0,112)}]")
	a, _ := l.Map("a.tmx")
	b, _ := l.MapAt(w.Places[1].Map, w.Places[1].Area.Min)
	want(t, "moved map", []any{b.Plan.Bounds, b.Solid(-1, 5), b.Objects[0].Pos.X, a.Plan.Tilesets[0] == b.Plan.Tilesets[0]}, "[(-4,5)-(0,7) true -3 true]")
}
