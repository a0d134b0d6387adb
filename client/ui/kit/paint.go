package kit

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// painter turns marks into pixels.
type painter struct {
	scale float64
	fonts fonts
	discs map[disc]*ebiten.Image
	arrow *ebiten.Image
}

// disc describes the picture that a box is stretched from, in pixels. It is a
// ring if stroke is not zero. Its edge goes in steps of grain, as pixel art does.
type disc struct{ radius, stroke, grain int }

func newPainter() (*painter, error) {
	fonts, err := loadFonts()
	return &painter{fonts: fonts, discs: map[disc]*ebiten.Image{}}, err
}

func (p *painter) rescale(scale float64) {
	if scale != p.scale {
		p.scale = scale
		p.fonts.rescale(scale)
	}
}

func (p *painter) length(points int) int { return int(math.Round(float64(points) * p.scale)) }

func (p *painter) pixels(r image.Rectangle) image.Rectangle {
	return image.Rect(p.length(r.Min.X), p.length(r.Min.Y), p.length(r.Max.X), p.length(r.Max.Y))
}

func (p *painter) paint(dst *ebiten.Image, m mark) {
	r := p.pixels(m.area)
	switch {
	case m.text != "":
		p.fonts.paint(dst, r, m)
	case m.arrow:
		p.paintArrow(dst, r, m)
	case m.icon != nil:
		size := m.icon.Bounds().Size()
		size = size.Mul(max(1, (r.Dy()+size.Y/3)/size.Y))
		stretch(dst, Centred(r, size.X, size.Y), m.icon, 0xffffffff)
	default:
		p.box(dst, r, m)
	}
}

// box paints the quarters of a disc at the corners, and stretches its middle row
// and column between them.
func (p *painter) box(dst *ebiten.Image, r image.Rectangle, m mark) {
	d := disc{radius: min(p.length(m.radius), r.Dx()/2, r.Dy()/2)}
	d.stroke, d.grain = m.stroke*max(1, int(p.scale)), max(1, int(p.scale))
	if m.radius >= 4 && m.stroke != 1 && 3*m.radius < min(m.area.Dx(), m.area.Dy()) {
		d.grain *= 2
	}
	d.radius -= d.radius % d.grain
	source, corner := p.disc(d), max(d.radius, d.stroke)
	from := [...]int{0, corner, corner + 1, 2*corner + 1}
	xs := [...]int{r.Min.X, r.Min.X + corner, r.Max.X - corner, r.Max.X}
	ys := [...]int{r.Min.Y, r.Min.Y + corner, r.Max.Y - corner, r.Max.Y}
	for i := range 9 {
		x, y := i%3, i/3
		if to := Rect(xs[x], ys[y], xs[x+1]-xs[x], ys[y+1]-ys[y]); !to.Empty() && (i != 4 || m.stroke == 0) {
			stretch(dst, to, source.SubImage(image.Rect(from[x], from[y], from[x+1], from[y+1])).(*ebiten.Image), m.colour)
		}
	}
}

func (p *painter) disc(d disc) *ebiten.Image {
	if made := p.discs[d]; made != nil {
		return made
	}
	corner := max(d.radius, d.stroke)
	picture := image.NewAlpha(image.Rect(0, 0, 2*corner+1, 2*corner+1))
	for y := range 2*corner + 1 {
		for x := range 2*corner + 1 {
			if at := image.Pt(min(x, 2*corner-x), min(y, 2*corner-y)); d.covers(at) && (d.stroke == 0 || d.borders(at)) {
				picture.SetAlpha(x, y, color.Alpha{A: 255})
			}
		}
	}
	p.discs[d] = ebiten.NewImageFromImage(picture)
	return p.discs[d]
}

// covers takes a pixel counted from the corner.
func (d disc) covers(at image.Point) bool {
	from := func(i int) float64 { return max(float64(d.radius)-(float64(i/d.grain)+0.5)*float64(d.grain), 0) }
	return at.X >= 0 && at.Y >= 0 && math.Hypot(from(at.X), from(at.Y)) <= max(float64(d.radius)-0.2*float64(d.grain), 0)
}

func (d disc) borders(at image.Point) bool {
	return !d.covers(at.Sub(image.Pt(d.stroke, 0))) || !d.covers(at.Sub(image.Pt(0, d.stroke)))
}

func stretch(dst *ebiten.Image, to image.Rectangle, source *ebiten.Image, c Colour) {
	var op ebiten.DrawImageOptions
	size := source.Bounds().Size()
	op.GeoM.Scale(float64(to.Dx())/float64(size.X), float64(to.Dy())/float64(size.Y))
	op.GeoM.Translate(float64(to.Min.X), float64(to.Min.Y))
	op.ColorScale.ScaleWithColor(c)
	dst.DrawImage(source, &op)
}

// Dim darkens a whole picture by share, from 0 to 1.
func Dim(dst *ebiten.Image, share float64) {
	if size := dst.Bounds().Size(); share > 0 {
		vector.FillRect(dst, 0, 0, float32(size.X), float32(size.Y), Night.Fade(share), false)
	}
}
