package ui

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// display gives a game one pixel for each of the window's, at any device scale.
type display struct {
	size        image.Point
	deviceScale float64
}

// LayoutF implements [ebiten.LayoutFer]. Whole points would not do, since at a scale
// like 1.25 most sizes of window are no whole number of them.
func (d *display) LayoutF(width, height float64) (float64, float64) {
	d.deviceScale = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		d.deviceScale = monitor.DeviceScaleFactor()
	}
	pixels := func(points float64) int { return max(int(math.Ceil(points*d.deviceScale-1e-6)), 1) }
	d.size = image.Pt(pixels(width), pixels(height))
	return float64(d.size.X), float64(d.size.Y)
}

// Layout is never called, as there is LayoutF.
func (d *display) Layout(int, int) (int, int) { return d.size.X, d.size.Y }

// DrawFinalScreen implements [ebiten.FinalScreenDrawer]. The picture can be a pixel
// larger than the window. That pixel is cut off, since scaling would drop a line from
// the middle, where it shimmers as the world scrolls.
func (*display) DrawFinalScreen(dst ebiten.FinalScreen, picture *ebiten.Image, _ ebiten.GeoM) {
	dst.DrawImage(picture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
