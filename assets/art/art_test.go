package art

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

const valid = `
icon = "post"
fallback = "post"
tiles = [{id = 2, sprite = "lamp", upright = true, jitter = 1}]
[sprites]
post = {at = [0, 0], size = [4, 4], anchor = [2, 3]}
lamp = {at = [0, 4], size = [2, 2], anchor = [1, 1], columns = 4, variants = 2, poses = "looks", frames = 2, fps = 10}
`

func content(t *testing.T, description string) fstest.MapFS {
	t.Helper()
	sheet := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	sheet.Set(1, 1, color.White)
	sheet.Set(1, 2, color.White)
	sheet.Set(2, 3, color.NRGBA{A: 80})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{DescriptionPath: {Data: []byte(description)}, SheetPath: {Data: encoded.Bytes()}}
}

func TestLoadFindsAndTrimsPictures(t *testing.T) {
	a, err := Load(content(t, valid))
	if err != nil {
		t.Fatal(err)
	}
	want := Picture{Anchor: image.Pt(2, 3), Bounds: image.Rect(1, 1, 3, 4), Body: image.Rect(1, 1, 2, 3), Shadow: image.Rect(2, 3, 3, 4)}
	if got := *a.Sprite("no such sprite").Picture(7, 0, time.Hour); got != want {
		t.Errorf("the fallback is %+v, want %+v", got, want)
	}
	// Variant 1, pose 1 and frame 1 is the last of eight.
	if got := a.Tile(2).Sprite.Picture(1, 1, 150*time.Millisecond).Anchor; got != image.Pt(7, 7) {
		t.Errorf("the last picture is anchored at %v", got)
	}
	if a.Tile(0) != nil || a.Tile(1).Sprite != a.Sprite("post") || a.Tile(900).Sprite != a.Sprite("post") {
		t.Error("tile 0 must be nothing, and undescribed tiles the fallback")
	}
	if a.Overhang != image.Rect(-2, -2, 2, 2) {
		t.Errorf("overhang is %v", a.Overhang)
	}
}

func TestLightsGlowAndMapColours(t *testing.T) {
	a, err := Load(content(t, `
icon = "post"
fallback = "post"
tiles = [{id = 1, sprite = "post", indoors = [9, 9, 9]}, {id = 2, sprite = "post", map = [1, 2, 3]}]
[sprites.post]
size = [4, 4]
glow = [{from = [255, 255, 255], to = [255, 200, 0]}]
lights = [{at = [0, -8], radius = 2}]
`))
	if err != nil {
		t.Fatal(err)
	}
	if p := a.Sprite("post").Picture(0, 0, 0); p.Glow != p.Body || a.Glow.RGBAAt(1, 1) != (color.RGBA{255, 200, 0, 255}) || a.Glow.RGBAAt(2, 3).A != 0 {
		t.Errorf("%v glows, in %v", p.Glow, a.Glow.RGBAAt(1, 1))
	}
	if a.Overhang != image.Rect(-32, -40, 32, 24) {
		t.Errorf("the light reaches %v", a.Overhang)
	}
	if faint, given := a.Tile(1).Map, a.Tile(2).Map; faint.A == 0 || faint.A > 16 || faint.R != faint.A || given != (color.RGBA{1, 2, 3, 255}) {
		t.Errorf("the map has %v and %v", faint, given)
	}
	if *a.Tile(1).IndoorsNight != (Colour{9, 9, 9}) || a.Tile(2).Indoors != nil {
		t.Error("a room's light at night must default to that by day")
	}
}

func TestLoadExplainsMistakes(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"upright", "uprite", "uprite"},
		{`icon = "post"`, `icon = "pots"`, "icon and fallback"},
		{`sprite = "lamp"`, `sprite = "lump"`, `no sprite "lump"`},
		{"id = 2", "id = 0", "its own id"},
		{"columns = 4", "columns = 5", "picture 5 of 8 lies outside"},
		{`"looks"`, `"moods"`, "write looks"},
		{"fps = 10", `fps = 10, worn = "hat"`, `no sprite "hat"`},
		{"fps = 10", "fps = 10, lights = [{radius = 13}]", "radius above 0"},
		{"fps = 10", "fps = 10, lights = [{radius = nan}]", "radius above 0"},
		{"fps = 10", "fps = 10, lights = [{radius = 1, at = [0, -999]}]", "light's at"},
		{"fps = 10", "fps = 0", "need an fps"},
		{"size = [4, 4]", "size = [0, 4]", "side of size"},
		{"jitter = 1", "jitter = -1", "jitter must"},
		{"jitter = 1", `edge = "post"`, "corners"},
		{"jitter = 1", "patch = 9", "both have an edge"},
	} {
		_, err := Load(content(t, strings.Replace(valid, c.from, c.to, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), DescriptionPath) {
			t.Errorf("with %s: got %v, want a mention of %q", c.to, err, c.want)
		}
	}
	if _, err := Load(fstest.MapFS{}); err == nil || !strings.Contains(err.Error(), "docs/art.md") {
		t.Errorf("with no art: got %v", err)
	}
}
