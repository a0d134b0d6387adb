package kit

import (
	"bytes"
	"image"
	"math"
	"sort"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is a size and weight of text.
type Font uint8

// The fonts. Each covers accented Latin, Greek and Cyrillic.
const (
	Body Font = iota
	Strong
	Small
	SmallStrong
	Heading
	Title
	fontCount
)

type align uint8

const (
	left align = iota
	centre
	right
)

type fonts struct {
	regular, bold *text.GoTextFaceSource
	faces         [fontCount]*text.GoTextFace
}

func loadFonts() (f fonts, err error) {
	if f.regular, err = text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)); err != nil {
		return f, err
	}
	f.bold, err = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	return f, err
}

func (f *fonts) rescale(scale float64) {
	face := func(source *text.GoTextFaceSource, points float64) *text.GoTextFace {
		return &text.GoTextFace{Source: source, Size: math.Round(points * scale)}
	}
	f.faces = [...]*text.GoTextFace{
		Body: face(f.regular, 13), Strong: face(f.bold, 13),
		Small: face(f.regular, 11), SmallStrong: face(f.bold, 11),
		Heading: face(f.bold, 17), Title: face(f.bold, 28),
	}
}

func (f *fonts) paint(dst *ebiten.Image, r image.Rectangle, m mark) {
	face := f.faces[m.font]
	line, room := m.text, float64(r.Dx()+1)
	if advance(line, face) > room {
		line = strings.TrimSpace(longestFit(line, face, room-advance("…", face))) + "…"
	}
	spare, metrics := float64(r.Dx())-advance(line, face), face.Metrics()
	// Capitals are centred, and the baseline is on a whole pixel to keep it sharp.
	baseline := math.Round((float64(r.Min.Y+r.Max.Y) + face.Size*0.72) / 2)
	var op text.DrawOptions
	op.GeoM.Translate(float64(r.Min.X)+math.Round(spare*float64(m.align)/2), baseline-metrics.HAscent)
	op.ColorScale.ScaleWithColor(m.colour)
	text.Draw(dst, line, face, &op)
}

func advance(line string, face text.Face) float64 { return text.AdvanceAt(line, len(line), face) }

// longestFit returns as much of line as fits in the given pixels, and at least
// one character.
func longestFit(line string, face text.Face, pixels float64) string {
	runes := []rune(line)
	n := sort.Search(len(runes), func(i int) bool { return advance(string(runes[:i+1]), face) > pixels })
	return string(runes[:max(n, 1)])
}

// Width returns the length of a line of text.
func (s *Screen) Width(line string, f Font) int {
	return int(math.Ceil(advance(line, s.painter.fonts.faces[f]) / s.Scale))
}

// Wrap breaks a paragraph into lines no longer than width, at spaces if it can.
func (s *Screen) Wrap(paragraph string, f Font, width int) []string {
	var lines []string
	face, room := s.painter.fonts.faces[f], float64(width)*s.Scale
	for rest := strings.Join(strings.Fields(paragraph), " "); rest != ""; {
		line := rest
		if advance(line, face) > room {
			line = longestFit(rest, face, room)
			if space := strings.LastIndexByte(rest[:min(len(line)+1, len(rest))], ' '); space > 0 {
				line = rest[:space]
			}
		}
		lines, rest = append(lines, line), strings.TrimPrefix(rest[len(line):], " ")
	}
	return lines
}

// Sentence gives a message from the server or an error a capital and a full stop.
func Sentence(message string) string {
	runes := []rune(strings.TrimSpace(message))
	if len(runes) == 0 {
		return ""
	}
	sentence := strings.ToUpper(string(runes[0])) + string(runes[1:])
	if !strings.ContainsRune(".!?…", runes[len(runes)-1]) {
		sentence += "."
	}
	return sentence
}

// PointName spells an attachment point for a player.
func PointName(point string) string {
	return strings.Replace(strings.ReplaceAll(point, "-", " "), "hud ", "HUD ", 1)
}
