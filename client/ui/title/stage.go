package title

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/scene/lighting"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/client/ui/wardrobe"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	stageSeed = 1
	// At stageHour night is falling, and the lamps are lit.
	stageHour = 21.8
	// stageRadius is the cells on each side of the start. The camera sways by up to
	// swayTiles, and sees no further than the rest.
	stageRadius = 2
	swayTiles   = 12
)

// Stage is the land around the start of a world, untouched and with no server, which
// drifts behind the menus.
type Stage struct {
	content assets.Content
	scene   *scene.Scene
	records *assets.Records
	start   grid.Spot
	cells   map[grid.Cell]assets.Land
	figures []scene.Figure
	// since is when it was first whole.
	since time.Duration
}

// NewStage takes over some content, and reads what it needs. Any goroutine may call it.
func NewStage(content assets.Content) (*Stage, error) {
	art, err := scene.New(content.FS, func(hash blob.Hash) ([]byte, error) {
		if content.Part != nil {
			if part := content.Part(hash); part != nil {
				return part, nil
			}
		}
		return nil, errors.New("a part of a map is missing")
	})
	if err != nil {
		_ = content.Close() // It was only read.
		return nil, fmt.Errorf("cannot load the art: %w", err)
	}
	if content.Day > 0 {
		art.SetAmbient(lighting.Outdoors(stageHour))
	}
	s := &Stage{
		content: content, scene: art, cells: map[grid.Cell]assets.Land{},
		records: assets.NewRecords(content.FS, func() time.Duration { return 0 }),
	}
	if len(content.Generators) == 0 {
		return s, nil
	}
	terrain := content.Generators[len(content.Generators)-1](stageSeed)
	s.start = terrain.Start()
	space, _ := terrain.Space(s.start.Space)
	for cell := range s.start.Cell().Around(stageRadius).Intersect(space.Bounds).Cells() {
		s.cells[cell] = terrain.Land(cell, nil)
		for _, spawn := range s.cells[cell].Spawns {
			s.add(spawn)
		}
	}
	return s, nil
}

func (s *Stage) add(spawn assets.Spawn) {
	record, err := s.records.Get(spawn.Record)
	if err != nil || spawn.Covered {
		return
	}
	f := scene.Figure{Ref: ref.Num(len(s.figures) + 1), Sprite: record.Sprite, Pos: spawn.Pos}
	if record.IsNPC() {
		f = wardrobe.Dress(s.scene, s.records, record.Costume(uint64(f.Ref)), f)
	}
	s.figures = append(s.figures, f)
}

// Content returns what the stage shows.
func (s *Stage) Content() assets.Content { return s.content }

// Icon returns the icon that the content's art names.
func (s *Stage) Icon() image.Image { return s.scene.WindowIcon() }

// Font returns the content's font file, or nil.
func (s *Stage) Font() []byte {
	file, _ := fs.ReadFile(s.content.FS, s.content.Font) // Ours will do without it.
	return file
}

// NewCreator returns a page for making a character of the stage's content.
func (s *Stage) NewCreator() *wardrobe.Creator { return wardrobe.NewCreator(s.scene, s.records) }

// Close frees the stage and its content. Only the goroutine that draws may call it.
func (s *Stage) Close() {
	s.scene.Become(new(scene.Scene))
	_ = s.content.Close() // It was only read.
}

// Layers implements [scene.Ground].
func (s *Stage) Layers(cell grid.Cell) []grid.Layer { return s.cells[cell].Layers }

// Scenery implements [scene.Ground].
func (s *Stage) Scenery(cell grid.Cell) []byte { return s.cells[cell].Scenery }

// Draw covers the screen.
func (s *Stage) Draw(dst *ebiten.Image, now time.Duration) {
	const fadeTime = 600 * time.Millisecond
	size, seconds := dst.Bounds().Size(), (now - s.since).Seconds()
	sway := gmath.Vec{X: math.Sin(seconds / 19), Y: 0.5 * math.Sin(seconds/29)}.Mulf(swayTiles)
	cam := scene.Frame(s.start.Space, s.start.Pos.Add(sway), size.X, size.Y, stageRadius*grid.CellTiles-swayTiles)
	if tiles, tilePixels := s.scene.Maps(); tilePixels > 0 && len(s.Layers(s.start.Cell())) == 0 {
		cam.Centre = within(tiles, cam)
	}
	if whole := len(s.cells) > 0 && s.scene.Prepare(cam, s); !whole && s.since == 0 {
		dst.Fill(kit.Night)
		return
	} else if s.since == 0 {
		s.since = now
	}
	s.scene.Draw(dst, cam, s, s.figures, now)
	kit.Dim(dst, 1-float64(now-s.since)/float64(fadeTime))
}

// within returns the centre nearest to a camera's from which it sees as little as it can
// beyond some tiles.
func within(tiles image.Rectangle, cam scene.Camera) gmath.Vec {
	half := cam.Centre.Sub(cam.ToWorld(gmath.Vec{}))
	along := func(centre, half float64, low, high int) float64 {
		half = min(half, float64(high-low)/2)
		return gmath.Clamp(centre, float64(low)+half, float64(high)-half)
	}
	return gmath.Vec{X: along(cam.Centre.X, half.X, tiles.Min.X, tiles.Max.X), Y: along(cam.Centre.Y, half.Y, tiles.Min.Y, tiles.Max.Y)}
}
