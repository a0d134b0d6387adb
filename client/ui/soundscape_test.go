package ui

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"testing"
	"testing/fstest"
	"time"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/client/sound"
	"github.com/farfield-engine/farfield/world/grid"
)

// meadow is grass, with a pond in the cell to the west of the origin.
type meadow struct{}

func (meadow) Scenery(grid.Cell) []byte { return nil }

func (meadow) Layers(c grid.Cell) []grid.Layer {
	layers := make([]grid.Layer, 2)
	for i := range layers[0] {
		layers[0][i] = 1
	}
	if c == (grid.Cell{X: -1}) {
		layers[1].Set(-1, 0, 2)
	}
	return layers
}

func TestLoopsFollowThePlaceAndTheHour(t *testing.T) {
	var sheet bytes.Buffer
	if err := png.Encode(&sheet, image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{art.SheetPath: {Data: sheet.Bytes()}, art.DescriptionPath: {Data: []byte(`
icon = "grass"
fallback = "grass"
tiles = [{id = 1, sprite = "grass", step = "rustle"}, {id = 2, sprite = "pond", step = "splash"}]
sprites.grass = {size = [1, 1], day_sound = "birds", night_sound = "crickets"}
sprites.pond = {size = [1, 1], day_sound = "water", night_sound = "water"}`)}}
	a, err := art.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	seen := newSight(files)
	for _, c := range []struct {
		x        int
		daylight float64
		step     string
		want     sound.Ambience
	}{
		{-1, 1, "splash", sound.Ambience{"birds": 1, "water": 1}},
		{5, 0.25, "rustle", sound.Ambience{"birds": 0.25, "crickets": 0.75, "water": 0.5}},
		{10, 0, "rustle", sound.Ambience{"crickets": 1}},
	} {
		seen.avatar.Pos = grid.TileCentre(c.x, 0)
		step := topTile(meadow{}, a, seen.avatar.Spot, func(t *art.Tile) bool { return t.Step != "" }).Step
		if got := loopsNear(meadow{}, a, seen, c.daylight); !maps.Equal(got, c.want) || step != c.step {
			t.Errorf("at %d: heard %v and %s, want %v and %s", c.x, got, step, c.want, c.step)
		}
	}

	heard := swell(sound.Ambience{"birds": 1}, sound.Ambience{"drips": 1}, listenEvery)
	if heard["birds"] < 0.8 || heard["drips"] > 0.2 || heard["drips"] == 0 || len(swell(heard, nil, 5*time.Second)) != 0 {
		t.Errorf("a change of place gives %v", heard)
	}
}
