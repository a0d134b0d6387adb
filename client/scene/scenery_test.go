package scene

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

// The tiles of the test's sheet are 32 pixels square. The first is red, with one
// white pixel in its north-west corner.
const (
	marked picture.GID = 1 + iota
	green
	blue
)

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }

// stage is one map, whose cell (0, 0) lies far from the origin of its space.
type stage struct {
	t      *testing.T
	plan   picture.Plan
	cell   picture.Cell
	land   []grid.Layer
	files  fstest.MapFS
	base   fs.FS
	scene  *Scene
	data   []byte
	camera Camera
}

func stageCell() grid.Cell { return grid.Cell{X: -400_000, Y: 300_000} }

func (s *stage) Layers(grid.Cell) []grid.Layer { return s.land }

func (s *stage) Scenery(id grid.Cell) []byte {
	if id != stageCell() {
		return nil
	}
	return s.data
}

func (s *stage) Open(name string) (fs.File, error) {
	if s.files[name] != nil {
		return s.files.Open(name)
	}
	return s.base.Open(name)
}

func newStage(t *testing.T) *stage {
	sheet := image.NewRGBA(image.Rect(0, 0, 96, 32))
	for i, c := range []color.RGBA{rgb(255, 0, 0), rgb(0, 255, 0), rgb(0, 0, 255)} {
		draw.Draw(sheet, image.Rect(32*i, 0, 32*i+32, 32), image.NewUniform(c), image.Point{}, draw.Src)
	}
	sheet.Set(0, 0, color.White)
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	set := &picture.Tileset{Sheet: picture.Image{Path: "sheet.png", Size: sheet.Rect.Max}, TileSize: image.Pt(32, 32), Columns: 3, Count: 3}
	return &stage{
		t: t, base: demo.Content().FS, files: fstest.MapFS{"sheet.png": {Data: file.Bytes()}},
		plan: picture.Plan{TileSize: set.TileSize, Bounds: image.Rect(0, 0, 8, 8), Tilesets: []picture.Range{{First: 1, Tileset: set}}},
		// The screen shows the map's 8×8 tiles, pixel for pixel.
		camera: Camera{Centre: stageCell().Origin().Add(gmath.Vec{X: 4, Y: 4}), Scale: 2, Width: 256, Height: 256},
	}
}

// layer adds a layer, which lasts until the next.
func (s *stage) layer(tiles map[image.Point]picture.GID) *picture.Layer {
	gids := new(picture.GIDs)
	for at, gid := range tiles {
		gids[at.Y*grid.CellTiles+at.X] = gid
	}
	s.cell.Layers = append(s.cell.Layers, picture.Tiles{Layer: len(s.plan.Layers), GIDs: gids})
	s.plan.Layers = append(s.plan.Layers, picture.Layer{
		Opacity: 1, Tint: color.NRGBA{255, 255, 255, 255}, Parallax: gmath.Vec{X: 1, Y: 1}, Reach: image.Rect(0, 0, 32, 32),
	})
	return &s.plan.Layers[len(s.plan.Layers)-1]
}

func (s *stage) load() {
	hash, parts := scenery.EncodePlan(&s.plan)
	s.data = scenery.Encode([]scenery.Share{{Plan: hash, Cell: &s.cell}})
	var err error
	s.scene, err = New(s, func(hash blob.Hash) ([]byte, error) {
		if time.Sleep(time.Second); parts[hash] == nil {
			return nil, errors.New("no such part")
		}
		return parts[hash], nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
	if s.scene.Prepare(s.camera, s) {
		s.t.Fatal("the scene is ready before its plan has come")
	}
	for !s.scene.Prepare(s.camera, s) {
		time.Sleep(time.Second)
	}
}

func (s *stage) expect(now time.Duration, figures []Figure, want map[image.Point]color.RGBA) {
	s.t.Helper()
	s.scene.paint(newView(s.camera), s, figures, now)
	for at, colour := range want {
		if got := s.scene.enlarged.RGBAAt(at.X, at.Y); got != colour {
			s.t.Errorf("at %v is %v, want %v", at, got, colour)
		}
	}
}

func TestSceneryKeepsEveryPixelAndEverySetting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		set := s.plan.Tilesets[0].Tileset
		first, _ := set.Sprite(2)
		second, _ := set.Sprite(1)
		set.Animations = map[uint32][]picture.Frame{2: {{Sprite: first, Duration: time.Second}, {Sprite: second, Duration: time.Second}}}
		s.plan.Background = color.NRGBA{0, 0, 0, 255}
		s.layer(map[image.Point]picture.GID{{0, 0}: marked, {1, 0}: marked | picture.FlipX, {2, 0}: marked | picture.FlipY, {3, 0}: blue})
		s.layer(map[image.Point]picture.GID{{0, 1}: green}).Opacity = 0.5
		s.layer(map[image.Point]picture.GID{{1, 1}: marked}).Tint = color.NRGBA{100, 50, 0, 255}
		s.layer(map[image.Point]picture.GID{{2, 1}: marked}).Offset = gmath.Vec{X: 5, Y: 3}
		s.layer(map[image.Point]picture.GID{{4, 1}: green}).Collision = true
		s.layer(map[image.Point]picture.GID{{0, 0}: marked}).Parallax = gmath.Vec{X: 0.5, Y: 0.25}
		strip := s.layer(nil)
		strip.Image, strip.RepeatX, strip.Offset = set.Sheet, true, gmath.Vec{Y: 224}
		turned := picture.Scale(gmath.Vec{X: 2, Y: 2}).Then(picture.Turn(90)).Moved(gmath.Vec{X: 250, Y: 140})
		s.cell.Stamps = []picture.Stamp{{GID: marked, Placement: turned, Opacity: 1}}
		s.load()
		white, red, black := rgb(255, 255, 255), rgb(255, 0, 0), rgb(0, 0, 0)
		s.expect(0, nil, map[image.Point]color.RGBA{
			{0, 0}: white, {1, 0}: red, {0, 1}: red, {63, 0}: white, {64, 31}: white, {100, 5}: rgb(0, 0, 255),
			{5, 40}: rgb(0, 128, 0), {32, 32}: rgb(100, 50, 0), {69, 35}: white, {68, 35}: black, {140, 40}: black,
			{64, 96}: white, {192, 224}: white, {248, 141}: white, {247, 141}: red, {186, 203}: red, {185, 203}: black,
		})
		s.expect(time.Second, nil, map[image.Point]color.RGBA{{100, 5}: rgb(0, 255, 0)})
	})
}

func TestLevelsLieAroundFigures(t *testing.T) {
	for _, c := range []struct {
		level  picture.Level
		y      float64
		flying bool
		hidden bool
	}{
		{picture.Below, 3.9, false, false}, {picture.Among, 3.9, false, true}, {picture.Among, 4.1, false, false},
		{picture.Above, 4.1, false, true}, {picture.Above, 4.4, true, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newStage(t)
			s.layer(map[image.Point]picture.GID{{3, 3}: green}).Level = c.level
			s.load()
			s.expect(0, []Figure{{Sprite: "chest", Flying: c.flying, Pos: stageCell().Origin().Add(gmath.Vec{X: 3.5, Y: c.y})}}, nil)
			if hidden := s.scene.enlarged.RGBAAt(112, 118) == rgb(0, 255, 0); hidden != c.hidden {
				t.Errorf("%+v: hidden is %v", c, hidden)
			}
		})
	}
}

func TestAPatchLiesOnTheLandAndIsFreedOnceLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		s.land = demo.Content().Generators[0](1).Land(grid.Cell{}, nil).Layers
		s.layer(map[image.Point]picture.GID{{3, 3}: green})
		s.load()
		v := newView(s.camera)
		s.scene.backdrop.Paint(0, v.pixels, s.Layers, 0)
		land := s.scene.backdrop.Canvas.RGBAAt(v.pixels.Min.X+5, v.pixels.Min.Y+5)
		s.expect(0, nil, map[image.Point]color.RGBA{{10, 10}: land, {112, 112}: rgb(0, 255, 0)})

		held := s.scene.Textures()
		s.camera.Centre.X += 1000
		for range 2000 {
			s.scene.Prepare(s.camera, s)
		}
		if got := s.scene.Textures(); got != held-1 {
			t.Errorf("%d textures are held, after %d with the map", got, held)
		}
	})
}

func TestMapsAreLitAndSurveyed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		s.layer(map[image.Point]picture.GID{{0, 0}: green, {6, 6}: green})
		s.load()
		s.scene.SetAmbient(lighting.Cave)
		lamp := Figure{Sprite: "marble", Pos: stageCell().Origin().Add(gmath.Vec{X: 6.5, Y: 7.5}), Light: Light{Radius: 3, Colour: 0xffffff}}
		s.scene.paint(newView(s.camera), s, []Figure{lamp}, 0)
		if far, near := s.scene.enlarged.RGBAAt(9, 9), s.scene.enlarged.RGBAAt(208, 208); far.G > 60 || near.G < 200 {
			t.Errorf("green is %v in the dark and %v by a lamp", far, near)
		}
		sketch := s.scene.Survey(stageCell(), s)
		if at := sketch.Rect.Min; sketch.RGBAAt(at.X+6, at.Y+6) != rgb(0, 255, 0) || sketch.RGBAAt(at.X+5, at.Y+6).A != 0 {
			t.Error("the survey does not show the map")
		}
		if s.scene.Survey(grid.Cell{}, s) != nil {
			t.Error("a cell that is not at hand was surveyed")
		}
	})
}

func TestAMissingImageEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		s.layer(map[image.Point]picture.GID{{0, 0}: green})
		clear(s.files)
		s.load()
		s.expect(0, nil, map[image.Point]color.RGBA{{5, 5}: s.scene.art.Void})
	})
}

func TestScalesSuitTheTiles(t *testing.T) {
	for _, c := range []struct{ width, height, tilePixels, scale, drawn int }{
		{1280, 720, 16, 3, 3}, {1280, 720, 32, 4, 4}, {1280, 720, 24, 3, 3}, {1280, 720, 31, 3, 3},
		{1920, 1080, 48, 3, 3}, {3840, 2160, 16, 9, 3}, {3840, 2160, 32, 10, 10}, {3840, 2160, 64, 8, 4},
	} {
		cam := Frame(grid.Exterior, gmath.Vec{}, c.width, c.height, 30).Sharpened(c.tilePixels, 30)
		small, times := reduce(cam, c.tilePixels)
		if cam.Scale != float64(c.scale) || small.Scale != float64(c.drawn) || float64(small.Width)*times < float64(c.width) {
			t.Errorf("%+v: the scale is %v, drawn at %v and %d wide", c, cam.Scale, small.Scale, small.Width)
		}
	}
}
