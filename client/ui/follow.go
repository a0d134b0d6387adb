package ui

import (
	"image"
	"math"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
)

const (
	// followTime is how long ago the avatar was where the camera is.
	followTime = 90 * time.Millisecond
	// maxLag keeps the avatar near the middle in flight, in tiles.
	maxLag = 1.5
	// eyeLevel centres the avatar's body, not its feet.
	eyeLevel = 0.5
	// roomMargin is the dark that shows around an interior, in tiles.
	roomMargin = 1
	// aimTime is how slowly a lent camera swings round.
	aimTime = 250 * time.Millisecond
	maxZoom = 4
)

// follower is a camera that trails the avatar.
type follower struct {
	// last is where the avatar was, and lag how far the camera was behind it.
	last, lag gmath.Vec
	// room is all that is worth showing of a space, or empty if that has no end.
	room gmath.Rect
	// tilePixels is the size of a tile in a space that is made of maps, or zero.
	tilePixels int
	// zoom and aim are what a lent camera asks for, and ahead is how far the
	// camera has got toward aim, in tiles. A zoom of zero changes nothing.
	zoom       float64
	aim, ahead gmath.Vec
}

// lend carries out a lent camera, or with nil returns to the usual one.
func (f *follower) lend(lent *protocol.Grants_Camera, facing gmath.Vec) {
	if facing.IsZero() {
		facing = gmath.Vec{Y: 1}
	}
	f.zoom, f.aim = bounded(lent.GetZoom(), 0, maxZoom), facing.Mulf(bounded(lent.GetAhead(), -grid.CellTiles, grid.CellTiles))
}

// extend applies the zoom and the look ahead, as far as reach allows.
func (f *follower) extend(cam scene.Camera, reach float64, elapsed time.Duration) scene.Camera {
	if f.zoom > 0 {
		// A whole scale keeps the art sharp, and is far cheaper to draw.
		least := math.Ceil(float64(max(cam.Width, cam.Height)) / 2 / (reach * grid.TilePixels))
		cam.Scale = max(math.Round(cam.Scale*f.zoom), least, 1)
	}
	half := halfView(cam)
	limit := func(ahead, half float64) float64 {
		// Half way to the edge keeps the avatar clear of the panels there.
		most := max(min(reach-half, half/2), 0)
		return gmath.Clamp(ahead, -most, most)
	}
	within := func(v gmath.Vec) gmath.Vec { return gmath.Vec{X: limit(v.X, half.X), Y: limit(v.Y, half.Y)} }
	f.ahead = within(within(f.aim).LinearInterpolate(f.ahead, math.Exp(-float64(elapsed)/float64(aimTime))))
	cam.Centre = cam.Centre.Add(f.ahead)
	return cam
}

// follow returns a camera that shows no more than reach tiles from the avatar.
func (f *follower) follow(avatar grid.Spot, size image.Point, reach float64, elapsed time.Duration) scene.Camera {
	if elapsed > 0 {
		// This solves the easing exactly for steady movement, so the lag is the
		// same at any frame rate, however uneven.
		steps := float64(elapsed) / float64(followTime)
		kept := math.Exp(-steps)
		f.lag = f.lag.Mulf(kept).Add(avatar.Pos.Sub(f.last).Mulf((1 - kept) / steps))
		f.last = avatar.Pos
	}
	lag := f.lag.Normalized().Mulf(maxLag * math.Tanh(f.lag.Len()/maxLag))
	centre := avatar.Pos.Sub(lag).Sub(gmath.Vec{Y: eyeLevel})

	spare := reach - maxLag - eyeLevel
	cam := f.extend(scene.Frame(avatar.Space, centre, size.X, size.Y, spare).Sharpened(f.tilePixels, spare), spare, elapsed)
	if !f.room.IsEmpty() {
		half := halfView(cam)
		along := func(centre, avatar, half, lo, hi float64) float64 {
			lo, hi = lo+half, hi-half
			if lo >= hi {
				lo, hi = (lo+hi)/2, (lo+hi)/2
			}
			return gmath.Clamp(gmath.Clamp(centre, lo, hi), avatar-reach+half, avatar+reach-half)
		}
		cam.Centre.X = along(centre.X, avatar.Pos.X, half.X, f.room.Min.X, f.room.Max.X)
		cam.Centre.Y = along(centre.Y, avatar.Pos.Y, half.Y, f.room.Min.Y, f.room.Max.Y)
	}
	return cam
}

// halfView returns the tiles from the middle of the screen to its edges.
func halfView(cam scene.Camera) gmath.Vec {
	return gmath.Vec{X: float64(cam.Width), Y: float64(cam.Height)}.Divf(2 * cam.Scale * grid.TilePixels)
}

// findRoom returns the extent of the tiles in a generated interior, with a margin.
// A cell that is not at hand is taken to be full.
func findRoom(ground scene.Ground, bounds grid.Area) gmath.Rect {
	if bounds.Len() > grid.InteriorCells*grid.InteriorCells {
		return gmath.Rect{}
	}
	var room image.Rectangle
	for cell := range bounds.Cells() {
		layers, corner := ground.Layers(cell), image.Pt(int(cell.X), int(cell.Y)).Mul(grid.CellTiles)
		for i := range grid.CellTiles * grid.CellTiles {
			x, y, used := i%grid.CellTiles, i/grid.CellTiles, layers == nil
			for l := range layers {
				used = used || layers[l].At(x, y) != 0
			}
			if used {
				room = room.Union(image.Rect(x, y, x+1, y+1).Add(corner))
			}
		}
	}
	if room.Empty() {
		return gmath.Rect{}
	}
	return gmath.RectFromStd(room.Inset(-roomMargin))
}

// mapRoom returns the tiles of the maps at hand, if they are all that a space has.
func mapRoom(tiles image.Rectangle, bounds grid.Area) gmath.Rect {
	cells := image.Rect(int(bounds.MinX), int(bounds.MinY), int(bounds.MaxX), int(bounds.MaxY))
	if !cells.In(picture.CellsOf(tiles)) {
		return gmath.Rect{}
	}
	return gmath.RectFromStd(tiles)
}
