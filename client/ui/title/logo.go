package title

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/farfield-engine/farfield/client/ui/kit"
)

const (
	// letterPixels is the size of the letters before they are enlarged.
	letterPixels = 32
	// The letters stand out by depth, and the picture has a margin for that and an outline.
	depth, margin = 3, 6
	maxLetters    = 40
)

// logo is the game's title, made into pixel art.
type logo struct {
	picture *ebiten.Image
	// room is where it goes, in pixels, in the frame that began at the given time.
	room  image.Rectangle
	frame time.Duration
}

func (l *logo) place(s *kit.Screen, room image.Rectangle, title string) {
	if l.picture == nil {
		l.picture = ebiten.NewImageFromImage(emboss(letters(title)))
	}
	l.room, l.frame = s.Pixels(room.Inset(2)), s.Input.Now
}

func (l *logo) draw(dst *ebiten.Image, now time.Duration) {
	if l.room.Empty() {
		return
	}
	size := l.picture.Bounds().Size()
	scale := max(min(l.room.Dx()*4/5/size.X, l.room.Dy()/size.Y, dst.Bounds().Dy()/4/size.Y), 1)
	at := kit.Centred(l.room, size.X*scale, size.Y*scale).Min
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(float64(scale), float64(scale))
	op.GeoM.Translate(float64(at.X), float64(at.Y)+math.Round(float64(scale)*math.Sin(now.Seconds()*1.1)))
	dst.DrawImage(l.picture, &op)
}

func (l *logo) release() {
	if l.picture != nil {
		l.picture.Deallocate()
		l.picture, l.room = nil, image.Rectangle{}
	}
}

// letters returns the shape of a title, spaced out to leave room for outlines.
func letters(title string) *image.Alpha {
	// Neither fails with a font that is built in.
	source, _ := opentype.Parse(gobold.TTF)
	face, _ := opentype.NewFace(source, &opentype.FaceOptions{Size: letterPixels, DPI: 72, Hinting: font.HintingFull})
	defer face.Close()
	shape := image.NewAlpha(image.Rect(0, 0, (maxLetters+1)*(letterPixels+4), 2*letterPixels))
	pen := font.Drawer{Dst: shape, Src: image.Opaque, Face: face, Dot: fixed.P(2*margin, letterPixels+2*margin)}
	var inked image.Rectangle
	runes := []rune(title)
	for _, r := range runes[:min(len(runes), maxLetters)] {
		box, _ := pen.BoundString(string(r))
		inked = inked.Union(image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil()+1, box.Max.Y.Ceil()))
		// A second stroke, one pixel along, makes it bolder.
		start := pen.Dot
		pen.DrawString(string(r))
		pen.Dot = start.Add(fixed.P(1, 0))
		pen.DrawString(string(r))
		pen.Dot.X += fixed.I(1)
	}
	return shape.SubImage(inked.Union(image.Rect(2*margin, letterPixels, 2*margin+1, letterPixels+1)).Inset(-margin)).(*image.Alpha)
}

// emboss gives a shape bands of gold, a lit upper edge, sides, an outline and a shadow.
func emboss(shape *image.Alpha) image.Image {
	bounds := shape.Bounds()
	face := func(x, y int) bool { return shape.AlphaAt(x, y).A >= 128 }
	// within reports whether the face is up to reach away, and up to down further above.
	within := func(x, y, reach, down int) bool {
		for dy := -reach - down; dy <= reach; dy++ {
			for dx := -reach; dx <= reach; dx++ {
				if corner := reach > 1 && dx*dx == reach*reach && (dy == reach || dy == -reach-down); !corner && face(x+dx, y+dy) {
					return true
				}
			}
		}
		return false
	}
	bands := [...]kit.Colour{0xfff0b4ff, 0xfde08aff, kit.Gold, 0xeea83eff, 0xe08a34ff}
	picture := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			var c color.Color = color.Transparent
			switch {
			case face(x, y) && !face(x, y-1):
				c = kit.Colour(0xfffbe8ff)
			case face(x, y):
				// The bands meet in a chequered row.
				c = bands[min(max((y-bounds.Min.Y-margin-(x+y)%2)*len(bands)/max(bounds.Dy()-2*margin, 1), 0), len(bands)-1)]
			case within(x, y, 0, depth-1):
				c = kit.Colour(0xa04c28ff)
			case within(x, y, 2, depth-1):
				c = kit.Surface
			case within(x, y-2, 2, depth-1):
				c = kit.Night.Fade(0.4)
			}
			picture.Set(x-bounds.Min.X, y-bounds.Min.Y, c)
		}
	}
	return picture
}
