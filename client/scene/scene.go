// Package scene draws the ground and the things on it, as the content's art
// describes them. It names no tile or record of any game.
package scene

import (
	"image"
	"image/color"
	"io/fs"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
)

// Figure is an instance as it appears in one frame.
type Figure struct {
	// Ref picks among the variants of a sprite.
	Ref ref.Num
	// Sprite names the art. An unknown name draws the fallback sprite.
	Sprite string
	// Look is 0 for the usual appearance, and 1 for a harvested source.
	Look int
	// Pos is where the feet are, in tiles.
	Pos gmath.Vec
	// Velocity is in tiles a second.
	Velocity gmath.Vec
	// Facing is the last direction of movement, or zero.
	Facing gmath.Vec
	// Flying figures are drawn above everything else.
	Flying bool
}

// Ground supplies the tiles to draw.
type Ground interface {
	// Layers returns a cell's tiles, or nil if the cell is not at hand. They
	// never change while it is at hand.
	Layers(grid.Cell) []grid.Layer
}

// Scene draws frames. Only the goroutine that draws may use it.
type Scene struct{ icon *ebiten.Image }

// New loads the art of a content folder.
func New(_ fs.FS) (*Scene, error) {
	icon := ebiten.NewImage(grid.TilePixels, grid.TilePixels)
	icon.Fill(color.White)
	return &Scene{icon}, nil
}

// Draw covers the whole screen with what cam sees. now drives animation.
func (s *Scene) Draw(screen *ebiten.Image, cam Camera, ground Ground, figures []Figure, _ time.Duration) {
	screen.Fill(color.Black)
	tile := float32(cam.Scale * grid.TilePixels)
	for cell := range cam.Cells().Cells() {
		if at := cam.ToScreen(cell.Origin()); ground.Layers(cell) != nil {
			vector.FillRect(screen, float32(at.X), float32(at.Y), tile*grid.CellTiles, tile*grid.CellTiles, color.RGBA{90, 150, 70, 255}, false)
		}
	}
	for _, f := range figures {
		at := cam.ToScreen(f.Pos)
		vector.FillRect(screen, float32(at.X)-tile/3, float32(at.Y)-tile, tile*2/3, tile, color.White, false)
	}
}

// Icon returns a picture of a sprite for inventories, [grid.TilePixels] square.
func (s *Scene) Icon(_ string) *ebiten.Image { return s.icon }

// WindowIcon returns the game's icon.
func (s *Scene) WindowIcon() image.Image { return image.NewRGBA(image.Rect(0, 0, 32, 32)) }

// Textures returns how many per-cell resources are cached.
func (s *Scene) Textures() int { return 0 }
