package scene

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/grid"
)

// land is ground without maps.
type land func(grid.Cell) []grid.Layer

func (l land) Layers(c grid.Cell) []grid.Layer { return l(c) }
func (land) Scenery(grid.Cell) []byte          { return nil }

// The hut is grey like the ground, with a blue window that lights up.
const hamlet = `
icon = "grey"
fallback = "grey"
tiles = [{id = 1, sprite = "grey"}, {id = 2, sprite = "hut", upright = true}]
[sprites]
grey = {at = [0, 0], size = [16, 16], anchor = [8, 8]}
[sprites.hut]
at = [16, 0]
size = [16, 16]
anchor = [8, 8]
glow = [{from = [0, 0, 255], to = [255, 220, 0]}]
lights = [{radius = 3, colour = [255, 200, 130]}]
`

func TestAWindowLightsTheGroundAndFiguresAtNight(t *testing.T) {
	grey, glass, lit := rgb(150, 150, 150), rgb(0, 0, 255), rgb(255, 220, 0)
	sheet := image.NewRGBA(image.Rect(0, 0, 32, 16))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(grey), image.Point{}, draw.Src)
	sheet.SetRGBA(24, 8, glass)
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	s, err := New(fstest.MapFS{art.SheetPath: {Data: file.Bytes()}, art.DescriptionPath: {Data: []byte(hamlet)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	layers := make([]grid.Layer, 2)
	for i := range layers[0] {
		layers[0][i] = 1
	}
	layers[1].Set(4, 4, 2)
	ground := land(func(grid.Cell) []grid.Layer { return layers })
	v := newView(Camera{Centre: gmath.Vec{X: 8, Y: 8}, Scale: 3, Width: 768, Height: 768})
	hut, beside, far := grid.TileCentre(4, 4), grid.TileCentre(5, 5), grid.TileCentre(12, 12)

	for name, paint := range map[string]func([]Figure){
		"without maps": func(figures []Figure) { s.paintLit(v, ground, figures, 0); s.rasterise(v, figures, 0) },
		"as with maps": func(figures []Figure) { s.paint(v, ground, figures, 0) },
	} {
		at := func(pos gmath.Vec, figures ...Figure) color.RGBA {
			paint(figures)
			p := floor(v.snap(pos))
			return s.enlarged.RGBAAt(p.X, p.Y)
		}
		if s.SetAmbient(lighting.Outdoors(12)); at(hut) != glass || at(beside) != grey {
			t.Errorf("%s: by day the window is %v and the ground %v", name, at(hut), at(beside))
		}
		s.SetAmbient(lighting.Outdoors(0))
		for _, figures := range [][]Figure{nil, {{Sprite: "grey", Pos: beside}, {Sprite: "grey", Pos: far}}} {
			if warm, cold := at(beside, figures...), at(far, figures...); warm.R < 2*cold.R || warm.R < warm.B || cold.B < cold.R || cold.R < 40 {
				t.Errorf("%s: with %d figures it is %v by the window and %v away from it", name, len(figures), warm, cold)
			}
		}
		behind, before := Figure{Sprite: "grey", Pos: hut.Sub(gmath.Vec{Y: 0.25})}, Figure{Sprite: "grey", Pos: hut.Add(gmath.Vec{Y: 0.25})}
		if at(hut) != lit || at(hut, behind) != lit || at(hut, before).B == 0 || at(far, Figure{Sprite: "hut", Pos: far}) != lit {
			t.Errorf("%s: a window must shine, on a tile or a figure, unless somebody stands before it", name)
		}
	}
}

// BenchmarkFrame is all that the CPU does for a frame of the starting village.
func BenchmarkFrame(b *testing.B) {
	content := demo.Content()
	s, err := New(content.FS, nil)
	if err != nil {
		b.Fatal(err)
	}
	g, cells := content.Generators[0](1), map[grid.Cell][]grid.Layer{}
	ground := land(func(c grid.Cell) []grid.Layer {
		if cells[c] == nil {
			cells[c] = g.Land(c, nil).Layers
		}
		return cells[c]
	})
	v := newView(Frame(grid.Exterior, g.Start().Pos, 1280, 720, 32))
	figures := []Figure{{Sprite: "player", Pos: v.Centre, Light: Light{Radius: 6, Colour: 0xffc070}}}
	for _, c := range []struct {
		name    string
		ambient lighting.Ambient
		figures []Figure
	}{{"day", lighting.Day, nil}, {"night", lighting.Outdoors(0), figures}} {
		s.SetAmbient(c.ambient)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s.paintLit(v, ground, c.figures, 0)
				s.rasterise(v, c.figures, 0)
			}
		})
		b.Run(c.name+" as with maps", func(b *testing.B) {
			for b.Loop() {
				s.paint(v, ground, c.figures, 0)
			}
		})
	}
}
