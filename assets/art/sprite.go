package art

import (
	"errors"
	"fmt"
	"image"
	"time"
)

// maxSpritePixels bounds a picture's size and anchor, and so how far outside
// the view a renderer must look for tiles that reach into it.
const maxSpritePixels = 256

// Sprite is a set of pictures of one thing.
type Sprite struct {
	SpriteDescription
	pictures []Picture
}

// Picture is one image in the sheet. Its rectangles are in the sheet's
// coordinates, and trimmed to the pixels that they describe.
type Picture struct {
	Anchor image.Point
	// Bounds holds every visible pixel.
	Bounds image.Rectangle
	// Body holds the opaque pixels, and Shadow the translucent ones.
	Body, Shadow image.Rectangle
	// Glow holds those of Body that shine in the dark.
	Glow image.Rectangle
	// Filled means that every pixel within Bounds is opaque.
	Filled bool
}

// Picture returns the frame of a pose at a time. variety is any number, best a
// hash: it picks the variant, and where in the animation it starts.
func (s *Sprite) Picture(variety uint32, pose int, now time.Duration) *Picture {
	frame := 0
	if s.Frames > 1 {
		elapsed := uint64(now.Milliseconds()) * uint64(s.FPS) / 1000
		// Edges join up, so they must move together.
		if s.Poses != Corners {
			elapsed += uint64(variety >> 16)
		}
		frame = int(elapsed % uint64(s.Frames))
	}
	return &s.pictures[(int(variety%uint32(s.Variants))*s.Poses.Len()+pose)*s.Frames+frame]
}

func newSprite(d SpriteDescription, sheet *image.RGBA) (*Sprite, error) {
	d.Variants, d.Frames = max(d.Variants, 1), max(d.Frames, 1)
	switch {
	case d.Poses.Len() == 0:
		return nil, fmt.Errorf("poses cannot be %q: write looks, strides, gaits, facings, facing-looks, sides or corners", d.Poses)
	case min(d.Size[0], d.Size[1]) < 1 || max(d.Size[0], d.Size[1]) > maxSpritePixels:
		return nil, fmt.Errorf("each side of size must be from 1 to %d", maxSpritePixels)
	case min(d.Anchor[0], d.Anchor[1]) < 0 || max(d.Anchor[0], d.Anchor[1]) > maxSpritePixels:
		return nil, fmt.Errorf("each part of anchor must be from 0 to %d", maxSpritePixels)
	case max(d.Variants, d.Frames, d.FPS) > 256 || d.Frames > 1 && d.FPS < 1:
		return nil, errors.New("variants, frames and fps must be at most 256, and several frames need an fps")
	}
	count := d.Variants * d.Poses.Len() * d.Frames
	if d.Columns < 1 {
		d.Columns = count
	}
	s := &Sprite{SpriteDescription: d}
	for i := range count {
		corner := image.Pt(d.At[0]+i%d.Columns*d.Size[0], d.At[1]+i/d.Columns*d.Size[1])
		frame := image.Rectangle{corner, corner.Add(image.Pt(d.Size[0], d.Size[1]))}
		if frame.Empty() || !frame.In(sheet.Rect) {
			return nil, fmt.Errorf("picture %d of %d lies outside %s: check at, size and columns", i+1, count, SheetPath)
		}
		s.pictures = append(s.pictures, trim(sheet, frame, corner.Add(image.Pt(d.Anchor[0], d.Anchor[1]))))
	}
	return s, nil
}

func trim(sheet *image.RGBA, frame image.Rectangle, anchor image.Point) Picture {
	p, opaque := Picture{Anchor: anchor}, 0
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		for x := frame.Min.X; x < frame.Max.X; x++ {
			pixel := image.Rectangle{image.Pt(x, y), image.Pt(x+1, y+1)}
			if alpha := sheet.Pix[sheet.PixOffset(x, y)+3]; alpha == 0xff {
				p.Body = p.Body.Union(pixel)
				opaque++
			} else if alpha != 0 {
				p.Shadow = p.Shadow.Union(pixel)
			}
		}
	}
	p.Bounds = p.Body.Union(p.Shadow)
	p.Filled = opaque == p.Bounds.Dx()*p.Bounds.Dy()
	return p
}
