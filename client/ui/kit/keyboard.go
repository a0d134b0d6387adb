package kit

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/farfield-engine/farfield/client/ui/input"
)

const keyColumns, keyRows = 12, 4

// keyPages each have keyColumns × keyRows characters.
var keyPages = [...][]rune{
	[]rune("1234567890-_" + "abcdefghijkl" + "mnopqrstuvwx" + "yz.,'!?:/#@="),
	[]rune("àáâãäåæąçćčď" + "èéêëęěìíîïłñ" + "ńňòóôõöøőœřß" + "śšťùúûüůýźżž"),
	[]rune("αβγδεζηθικλμ" + "νξοπρσςτυφχψ" + "ωάέήίόύώϊϋ·;" + "()[]+*&%$~<>"),
	[]rune("абвгдеёжзийк" + "лмнопрстуфхц" + "чшщъыьэюяіїє" + "ґўђјљњћџ«»\"№"),
}

// keyboard is on screen while a gamepad's player is in a text box.
type keyboard struct {
	at       image.Point
	page     int
	capitals bool
}

func (k *keyboard) character(at image.Point) rune {
	r := keyPages[k.page][at.Y*keyColumns+at.X]
	if k.capitals {
		return unicode.ToUpper(r)
	}
	return r
}

// read adds to in what the gamepad types.
func (k *keyboard) read(s *Screen, in *Input) {
	c := &s.Controls
	for a, way := range map[input.Action]image.Point{input.Up: {Y: -1}, input.Down: {Y: 1}, input.Left: {X: -1}, input.Right: {X: 1}} {
		if bound := c.Bindings.Of(a); slices.ContainsFunc(bound[:], c.Repeated) {
			k.at = k.at.Add(way).Mod(Rect(0, 0, keyColumns, keyRows))
			s.Cue(Moved)
		}
	}
	switch {
	case c.Struck(input.PadA):
		in.Chars = append(in.Chars, k.character(k.at))
		s.Cue(Clicked)
	case c.Struck(input.PadY):
		in.Chars = append(in.Chars, ' ')
	case c.Repeated(input.PadX):
		in.Struck = append(in.Struck, ebiten.KeyBackspace)
	case c.Struck(input.PadLB):
		k.capitals = !k.capitals
	case c.Struck(input.PadRB):
		k.page = (k.page + 1) % len(keyPages)
	case c.Struck(input.PadView):
		in.Struck = append(in.Struck, ebiten.KeyTab)
	case c.Struck(input.PadStart):
		in.Struck = append(in.Struck, ebiten.KeyEnter)
	case c.Struck(input.PadB):
		in.Struck = append(in.Struck, ebiten.KeyEscape)
	}
}

// show repeats the text, since the keyboard may cover its box.
func (k *keyboard) show(s *Screen, f *Field) {
	const side = 39
	bottom := CutBottom(new(s.Bounds.Inset(Gap)), keyRows*side+88)
	p, area := s.Card("keyboard", Centred(bottom, keyColumns*side+2*Pad, bottom.Dy()))
	text := string(f.runes[:f.caret])
	for s.Width(text, Strong) > area.Dx()-2*Pad {
		text = string([]rune(text)[1:])
	}
	CutTop(&area, 4)
	box := CutTop(&area, Control)
	p.Round(box, 4, Well)
	p.TextCentre(box, strings.TrimSpace(text+"_"), Strong, Ink)
	CutTop(&area, 6)
	for i := range keyColumns * keyRows {
		at := image.Pt(i%keyColumns, i/keyColumns)
		p.face(Rect(at.X*side, at.Y*side, side, side).Add(area.Min).Inset(2), string(k.character(at)), Heading, at == k.at)
	}
	p.Hints(CutBottom(&area, Control), Hint{"A", "type"}, Hint{"X", "erase"}, Hint{"Y", "space"}, Hint{"LB", "capitals"},
		Hint{"RB", "more"}, Hint{"Start", "done"}, Hint{"B", "leave"})
}
