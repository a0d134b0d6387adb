package kit

import (
	"bytes"
	"image"
	"math"
	"sort"
	"strings"
	"unicode/utf8"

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
	Large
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
	// own is the content's font, or nil. The others supply the letters that it lacks.
	own     *text.GoTextFaceSource
	letters alphabet
	faces   [fontCount]face
}

type face struct {
	text.Face
	size    float64
	letters alphabet
}

func loadFonts() (f fonts, err error) {
	if f.regular, err = text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)); err != nil {
		return f, err
	}
	f.letters = f.letters.with(goregular.TTF)
	f.bold, err = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	return f, err
}

func (f *fonts) rescale(scale float64) {
	sized := func(source *text.GoTextFaceSource, points float64) face {
		size := math.Round(points * scale)
		usual := &text.GoTextFace{Source: source, Size: size}
		if f.own != nil {
			if both, err := text.NewMultiFace(&text.GoTextFace{Source: f.own, Size: size}, usual); err == nil {
				return face{both, size, f.letters}
			}
		}
		return face{usual, size, f.letters}
	}
	f.faces = [...]face{
		Body: sized(f.regular, 13), Strong: sized(f.bold, 13),
		Small: sized(f.regular, 11), SmallStrong: sized(f.bold, 11),
		Heading: sized(f.bold, 17), Large: sized(f.bold, 22),
	}
}

// SetFont writes all text in a TrueType or OpenType font. With nil, or after an
// error, it is the usual one.
func (s *Screen) SetFont(file []byte) (err error) {
	f := &s.painter.fonts
	if f.own = nil; file != nil {
		f.own, err = text.NewGoTextFaceSource(bytes.NewReader(file))
	}
	f.letters = f.letters[:1].with(file)
	f.rescale(s.painter.scale)
	for _, p := range s.panels {
		p.paintedScale = 0
	}
	return err
}

func (f *fonts) paint(dst *ebiten.Image, r image.Rectangle, m mark) {
	face := f.faces[m.font]
	line, room := m.text, float64(r.Dx()+1)
	if advance(line, face) > room {
		line = strings.TrimSpace(longestFit(line, face, room-advance("…", face))) + "…"
	}
	spare, metrics := float64(r.Dx())-advance(line, face), face.Metrics()
	// Capitals are centred, and the baseline is on a whole pixel to keep it sharp.
	baseline := math.Round((float64(r.Min.Y+r.Max.Y) + face.size*0.72) / 2)
	var op text.DrawOptions
	op.GeoM.Translate(float64(r.Min.X)+math.Round(spare*float64(m.align)/2), baseline-metrics.HAscent)
	op.ColorScale.ScaleWithColor(m.colour)
	text.Draw(dst, face.letters.legible(line), face.Face, &op)
}

func advance(line string, f face) float64 {
	line = f.letters.legible(line)
	return text.AdvanceAt(line, len(line), f.Face)
}

// longestFit returns as much of line as fits in the given pixels, and at least
// one character.
func longestFit(line string, face face, pixels float64) string {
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

// Capital gives text a capital.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Sentence gives a message from the server or an error a capital and a full stop.
func Sentence(message string) string {
	sentence := Capital(strings.TrimSpace(message))
	if last, _ := utf8.DecodeLastRuneInString(sentence); sentence != "" && !strings.ContainsRune(".!?…", last) {
		sentence += "."
	}
	return sentence
}

// PointName spells an attachment point for a player.
func PointName(point string) string {
	return strings.Replace(strings.ReplaceAll(point, "-", " "), "hud ", "HUD ", 1)
}
