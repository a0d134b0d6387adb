package kit

import (
	"slices"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

func TestBothWeightsHaveLatinGreekAndCyrillic(t *testing.T) {
	wanted := slices.Concat(slices.Concat(keyPages[:]...), []rune("ȘșȚțҐґẀẁ←↑→↓‹›×−–…“”"))
	for _, span := range [...][2]rune{{' ', covered - 1}, {'Ά', 'ώ'}, {'Ѐ', 'џ'}} {
		for r := span[0]; r <= span[1]; r++ {
			wanted = append(wanted, r)
		}
	}
	for _, file := range [...][]byte{goregular.TTF, gobold.TTF} {
		font := alphabet{}.with(file)
		for _, r := range wanted {
			if unicode.IsGraphic(r) && !font.has(r) {
				t.Errorf("%q is missing", r)
			}
		}
	}
}

func TestRarerLettersLoseAccentsAndStayReadable(t *testing.T) {
	letters := alphabet{}.with(goregular.TTF)
	for text, want := range map[string]string{"Zoë Жук": "Zoë Жук", "Nguyễn Hương": "Nguyên Huong", "Ἀθῆναι": "Αθηναι", "Zoe\u0308 雪": "Zoë 雪"} {
		if got := letters.legible(text); got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestAContentFontThatCannotBeReadLeavesOurs(t *testing.T) {
	s := newTestScreen(t)
	usual := s.Width("Жук", Body)
	if err := s.SetFont([]byte("not a font")); err == nil || s.Width("Жук", Body) != usual {
		t.Errorf("got %v, and a width of %d instead of %d", err, s.Width("Жук", Body), usual)
	}
}
