package tiled_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

type files map[string]string

// Tile 1 is solid, 2 has a thin fence along its north edge, and 3 is animated.
const groundXML = `<tileset tilewidth="16" tileheight="16"><image source="..\art\sheet.png"/>
<tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object width="16" height="2"/></objectgroup></tile>
<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
</tileset>`

// loader adds a sheet of 4×2 tiles and its tileset to some files.
func loader(extra files) *tiled.Loader {
	var sheet bytes.Buffer
	_ = png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 64, 32)))
	fsys := fstest.MapFS{"art/sheet.png": {Data: sheet.Bytes()}, "sets/ground.tsx": {Data: []byte(groundXML)}}
	for name, text := range extra {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tiled.NewLoader(fsys)
}

// tmx wraps a body, which begins on line 2, in a map of 4×2 tiles.
func tmx(body string) string {
	return `<map width="4" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="sets/ground.tsx"/>` + "\n" + body + `</map>`
}

func csvLayer(attributes, csv string) string {
	return `<layer width="4" height="2" ` + attributes + `><data encoding="csv">` + csv + `</data></layer>`
}

func packedLayer(width, height int, compression string, gids []uint32) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, gids)
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	}
	if w != nil {
		_, _ = w.Write(raw)
		_ = w.Close()
		raw = packed.Bytes()
	}
	return fmt.Sprintf(`<layer width="%d" height="%d"><data encoding="base64" compression="%s"> %s </data></layer>`,
		width, height, compression, base64.StdEncoding.EncodeToString(raw))
}

func load(t testing.TB, text string, extra files) *tiled.Map {
	t.Helper()
	all := files{"a.tmx": text}
	maps.Copy(all, extra)
	m, err := loader(all).Map("a.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func pieces(m *tiled.Map, view picture.View) []picture.Piece {
	var list picture.List
	list.Fill(m.Plan, view, m.Cell)
	return list.Pieces
}

// solids draws the first 4×2 tiles, like "#.../..#.".
func solids(m *tiled.Map) string {
	rows := []string{"", ""}
	for i := range 8 {
		rows[i/4] += map[bool]string{false: ".", true: "#"}[m.Solid(i%4, i/4)]
	}
	return strings.Join(rows, "/")
}

// want compares printed forms.
func want(t *testing.T, what string, got any, expected string) {
	t.Helper()
	if text := fmt.Sprint(got); text != expected {
		t.Errorf("%s: got %s, want %s", what, text, expected)
	}
}
