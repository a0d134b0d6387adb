package main

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world/grid"
)

func load(t *testing.T, content fs.FS) *art.Art {
	t.Helper()
	a, err := art.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestCommittedArtIsCurrent(t *testing.T) {
	folder := t.TempDir()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	fresh, committed := os.DirFS(folder), demo.Content().FS
	// Pixels are compared because a PNG's bytes depend on the version of Go.
	if !bytes.Equal(load(t, fresh).Sheet.Pix, load(t, committed).Sheet.Pix) {
		t.Error("the sheet is out of date: run go generate ./assets/demo")
	}
	want, _ := fs.ReadFile(fresh, art.DescriptionPath)
	if got, _ := fs.ReadFile(committed, art.DescriptionPath); !bytes.Equal(got, want) {
		t.Error("the description is out of date: run go generate ./assets/demo")
	}
}

func TestCommittedAvatarIsCurrent(t *testing.T) {
	content := demo.Content().FS
	description, sheets := drawAvatar()
	want, err := describe(description)
	if got, _ := fs.ReadFile(content, appearance.DescriptionPath); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the description is out of date: run go generate ./assets/demo (%v)", err)
	}
	files, _ := fs.Glob(content, appearance.Folder+"/*.png")
	if len(files) != len(sheets) {
		t.Errorf("%d sheets are committed, and %d drawn", len(files), len(sheets))
	}
	for _, file := range files {
		data, _ := fs.ReadFile(content, file)
		got, err := png.Decode(bytes.NewReader(data))
		if want := sheets[path.Base(file)]; err != nil || want == nil || !bytes.Equal(got.(*image.NRGBA).Pix, want.Pix) {
			t.Errorf("%s is out of date: delete it and run go generate ./assets/demo (%v)", file, err)
		}
	}
}

func TestEverythingInTheDemoHasArt(t *testing.T) {
	content := demo.Content()
	a := load(t, content.FS)
	fallback := a.Sprite("")
	avatar, _ := drawAvatar()

	records := assets.NewRecords(content.FS, func() time.Duration { return 0 })
	files, _ := fs.Glob(content.FS, "records/*.toml")
	for _, file := range files {
		r, err := records.Get(strings.TrimSuffix(path.Base(file), ".toml"))
		if err != nil {
			t.Fatal(err)
		}
		s := a.Sprite(r.Sprite)
		if s == fallback || r.Source != nil && s.Poses != art.Looks || r.Speed > 0 && s.Poses != art.Strides && s.Poses != art.Gaits {
			t.Errorf("record %s lacks a sprite with the right poses", r.ID)
		}
		if r.Wearable != nil && avatar.Assets[r.Wearable.Asset] == nil || r.Point != "" && !r.Follows && s.Worn == "" {
			t.Errorf("record %s lacks the art to be worn", r.ID)
		}
	}

	g := content.Generators[0](1)
	var seen [1 << 16]bool
	note := func(land assets.Land) {
		for i := range land.Layers {
			for _, id := range &land.Layers[i] {
				seen[id] = true
			}
		}
	}
	for cell := range (grid.Cell{}).Around(20).Cells() {
		land := g.Land(cell, nil)
		note(land)
		for _, s := range land.Spawns {
			if s.To.Space != grid.Exterior {
				note(g.Land(s.To.Cell(), nil))
			}
		}
	}
	for id := 1; id < len(seen); id++ {
		if seen[id] && a.Tile(grid.Tile(id)).Sprite == fallback {
			t.Errorf("tile %d has no art", id)
		}
	}
}

func TestEdgesJoinTheirNeighbours(t *testing.T) {
	for west := range 16 {
		for east := range 16 {
			if (west&art.NorthEast != 0) != (east&art.NorthWest != 0) || (west&art.SouthEast != 0) != (east&art.SouthWest != 0) {
				continue
			}
			for y := range 16 {
				if a, b := cover(take{0, west, 0}, 16, y), cover(take{1, east, 0}, -1, y); a != b {
					t.Fatalf("poses %d and %d cover row %d by %d and %d", west, east, y, a, b)
				}
			}
		}
	}
}
