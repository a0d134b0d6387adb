package kit

import "image"

// Rect returns the rectangle with the given corner and size.
func Rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}

// Centred returns a rectangle of the given size in the middle of r.
func Centred(r image.Rectangle, width, height int) image.Rectangle {
	return Rect(r.Min.X+(r.Dx()-width)/2, r.Min.Y+(r.Dy()-height)/2, width, height)
}

// CutTop removes a strip from the top of r, and returns it.
func CutTop(r *image.Rectangle, height int) image.Rectangle {
	strip := *r
	r.Min.Y += min(max(height, 0), r.Dy())
	strip.Max.Y = r.Min.Y
	return strip
}

// CutBottom removes a strip from the bottom of r, and returns it.
func CutBottom(r *image.Rectangle, height int) image.Rectangle {
	strip := *r
	r.Max.Y -= min(max(height, 0), r.Dy())
	strip.Min.Y = r.Max.Y
	return strip
}

// CutLeft removes a strip from the left of r, and returns it.
func CutLeft(r *image.Rectangle, width int) image.Rectangle {
	strip := *r
	r.Min.X += min(max(width, 0), r.Dx())
	strip.Max.X = r.Min.X
	return strip
}

// CutRight removes a strip from the right of r, and returns it.
func CutRight(r *image.Rectangle, width int) image.Rectangle {
	strip := *r
	r.Max.X -= min(max(width, 0), r.Dx())
	strip.Min.X = r.Max.X
	return strip
}
