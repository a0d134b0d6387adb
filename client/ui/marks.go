package ui

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/world/grid"
)

// artPixel is in tiles.
const artPixel = 1.0 / grid.TilePixels

// fillGround covers the ground between two opposite corners, in tiles.
func fillGround(dst *ebiten.Image, cam scene.Camera, a, b gmath.Vec, c kit.Colour) {
	a, b = cam.ToScreen(a), cam.ToScreen(b)
	r := image.Rect(int(math.Round(a.X)), int(math.Round(a.Y)), int(math.Round(b.X)), int(math.Round(b.Y)))
	vector.FillRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

// bracket marks the four corners of a rectangle of ground.
func bracket(dst *ebiten.Image, cam scene.Camera, centre, half gmath.Vec, c kit.Colour) {
	corners := func(centre gmath.Vec, c kit.Colour) {
		for _, way := range [...]gmath.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
			corner := centre.Add(half.Mul(way))
			for _, arm := range [...]gmath.Vec{{X: 3, Y: 1}, {X: 1, Y: 3}} {
				fillGround(dst, cam, corner, corner.Sub(arm.Mul(way).Mulf(artPixel)), c)
			}
		}
	}
	// The shadow shows it on sand and snow.
	corners(centre.Add(gmath.Vec{Y: artPixel}), kit.Night.Fade(0.6))
	corners(centre, c)
}

// markTarget shows which thing the prompt is about.
func markTarget(dst *ebiten.Image, cam scene.Camera, seen *sight, now time.Duration) {
	const beat = 450 * time.Millisecond
	t, offers := seen.target()
	if offers == nil || t.Ref == seen.avatar.Ref {
		return
	}
	swell := float64(now/beat%2) * artPixel
	bracket(dst, cam, t.Pos, gmath.Vec{X: 9*artPixel + swell, Y: 7*artPixel + swell}, kit.Gold.Mix(kit.Ink, 0.3))
}

// markBounds draws a dashed line round a square of tiles.
func markBounds(dst *ebiten.Image, cam scene.Camera, square grid.Square, c kit.Colour) {
	dash := func(x, y float64, half gmath.Vec) {
		at := gmath.Vec{X: x, Y: y}
		fillGround(dst, cam, at.Sub(half), at.Add(half).Add(gmath.Vec{X: artPixel, Y: artPixel}), kit.Night.Fade(0.6))
		fillGround(dst, cam, at.Sub(half), at.Add(half), c)
	}
	along, down := gmath.Vec{X: 5 * artPixel, Y: artPixel / 2}, gmath.Vec{X: artPixel / 2, Y: 5 * artPixel}
	for x := square.MinX; square.Has(x, square.MinY); x++ {
		for y := square.MinY; square.Has(x, y); y++ {
			middle := grid.TileCentre(x, y)
			for _, side := range [...]int{-1, 1} {
				if !square.Has(x, y+side) {
					dash(middle.X, middle.Y+float64(side)/2, along)
				}
				if !square.Has(x+side, y) {
					dash(middle.X+float64(side)/2, middle.Y, down)
				}
			}
		}
	}
}

// bodyOf returns where a thing shows on the screen, in points.
func bodyOf(s *kit.Screen, cam scene.Camera, t client.Thing) image.Rectangle {
	point := func(offset gmath.Vec) image.Point {
		at := cam.ToScreen(t.Pos.Add(offset))
		return s.Points(image.Pt(int(at.X), int(at.Y)))
	}
	return image.Rectangle{Min: point(gmath.Vec{X: -0.6, Y: -headroom(t)}), Max: point(gmath.Vec{X: 0.6, Y: 0.3})}
}
