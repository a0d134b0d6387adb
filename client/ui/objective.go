package ui

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

const (
	// objectiveGlow is how long a new objective stands out.
	objectiveGlow  = 3 * time.Second
	objectiveLines = 4
)

// middleOf returns the column for messages. It lies between the purse and the minimap,
// which would otherwise push them down onto the avatar in a small window.
func middleOf(free image.Rectangle) image.Rectangle {
	const corner, least, most = 160, 280, 580
	return kit.Centred(free, min(max(free.Dx()-2*corner, least), most), free.Dy())
}

// objective shows what the game suggests doing next, with the keys that do it.
type objective struct {
	text  string
	since time.Duration
	// lines are phrases, whose actions have become keys, laid out for a room and a scale.
	phrases []client.Phrase
	room    int
	scale   float64
	lines   [][]piece
	width   int
}

// piece is a run of words, or a key cap, within a line.
type piece struct {
	client.Phrase
	width int
}

// show cuts the room that it takes from the top of free.
func (o *objective) show(s *kit.Screen, free *image.Rectangle, next *protocol.Objective) {
	const lineHeight, flag = 21, 30
	if next.GetText() != o.text {
		o.text, o.since = next.GetText(), s.Input.Now
	}
	if o.text == "" {
		return
	}
	phrases := client.Phrases(o.text)
	for i, phrase := range phrases {
		if phrase.Action {
			phrases[i].Text = capOf(s, phrase.Text)
		}
	}
	room := free.Dx() - flag - kit.Pad - 2
	if room != o.room || s.Scale != o.scale || !slices.Equal(phrases, o.phrases) {
		o.phrases, o.room, o.scale = phrases, room, s.Scale
		o.lines, o.width = flow(phrases, room, func(p client.Phrase) int {
			if p.Action {
				return s.HintWidth(kit.Hint{Key: p.Text}, kit.Body) - 4
			}
			return s.Width(p.Text, kit.Body)
		})
	}
	height, age := len(o.lines)*lineHeight+kit.Pad+4, s.Input.Now-o.since
	p := s.Label("objective", kit.Centred(kit.CutTop(free, height), o.width+flag+kit.Pad+2, height))
	kit.CutTop(free, 4)
	p.Opacity = eased(age, slideTime)
	area := p.Area()
	if p.Frame(area); age < objectiveGlow {
		p.Outline(area.Inset(1), 8, kit.Gold)
		p.Outline(area.Inset(2), 7, kit.Gold)
	}
	p.Arrow(kit.Centred(kit.CutLeft(&area, flag), 16, 16).Add(image.Pt(2, 0)), 0, kit.Gold)
	kit.CutTop(&area, kit.Gap)
	for _, line := range o.lines {
		row := kit.CutTop(&area, lineHeight)
		for _, part := range line {
			if r := kit.CutLeft(&row, part.width); part.Action {
				p.Hint(&r, kit.Hint{Key: part.Text}, kit.Body)
			} else {
				p.Text(r, part.Text, kit.Body, kit.Ink)
			}
		}
	}
}

// flow breaks phrases into lines that fit in room, and returns the width of the longest.
func flow(phrases []client.Phrase, room int, measure func(client.Phrase) int) (lines [][]piece, widest int) {
	used := 0
	add := func(word client.Phrase) {
		width := min(measure(word), room)
		// The full stop after a key stays with it.
		hangs := !word.Action && len(word.Text) <= 2 && strings.Trim(word.Text, " .,:;!?") == ""
		if len(lines) == 0 || used+width > room && !hangs {
			lines, used = append(lines, nil), 0
		}
		line := &lines[len(lines)-1]
		if last := len(*line) - 1; last >= 0 && !word.Action && !(*line)[last].Action {
			// Words are measured together, or the rounding would show as gaps.
			word.Text = (*line)[last].Text + word.Text
			width, used, *line = min(measure(word), room), used-(*line)[last].width, (*line)[:last]
		}
		*line, used = append(*line, piece{word, width}), used+width
		widest = max(widest, used)
	}
	for _, phrase := range phrases {
		if phrase.Action {
			add(phrase)
			continue
		}
		for word := range strings.SplitAfterSeq(strings.ReplaceAll(phrase.Text, "\n", " "), " ") {
			if word != "" {
				add(client.Phrase{Text: word})
			}
		}
	}
	return lines[:min(len(lines), objectiveLines)], widest
}

// capOf returns the key or button of an action, or its name if there is no such action.
func capOf(s *kit.Screen, name string) string {
	switch name {
	case "walk":
		return s.WalkCap()
	case "menu":
		return s.Controls.Cap(input.Pause)
	}
	for action := range input.Rebindable {
		if action.String() == name {
			return s.Controls.Cap(action)
		}
	}
	return name
}
