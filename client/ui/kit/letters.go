package kit

import (
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// covered is the end of the letters that our own font has without a gap.
const covered = 0x180

// alphabet is the fonts that text can take its letters from.
type alphabet []*sfnt.Font

// with ignores a font that it cannot read.
func (a alphabet) with(file []byte) alphabet {
	if font, err := sfnt.Parse(file); err == nil {
		return append(a, font)
	}
	return a
}

func (a alphabet) has(r rune) bool {
	for _, font := range a {
		if glyph, _ := font.GlyphIndex(nil, r); glyph != 0 {
			return true
		}
	}
	return false
}

// legible takes accents off the letters that no font has, until one has them, since
// Nguyên is easier to read than a box in the middle of Nguyễn.
func (a alphabet) legible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= covered && !a.has(r) }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		for parts := []rune(norm.NFD.String(string(r))); len(parts) > 0; parts = parts[:len(parts)-1] {
			if simpler := []rune(norm.NFC.String(string(parts))); len(simpler) == 1 && a.has(simpler[0]) {
				return simpler[0]
			}
		}
		return r
	}, norm.NFC.String(text))
}
