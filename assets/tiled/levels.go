package tiled

import (
	"slices"
	"strings"
	"unicode"

	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

const levelProperty = "level"

// levelOfName judges by the first word, so Over2 and AbovePlayer count and
// Overworld does not.
func levelOfName(name string) (picture.Level, bool) {
	word, lower := strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), false
	for i, r := range word {
		if !unicode.IsLetter(r) || lower && unicode.IsUpper(r) {
			word = word[:i]
			break
		}
		lower = unicode.IsLower(r)
	}
	switch strings.ToLower(word) {
	case "fringe":
		return picture.Among, true
	case "above", "over", "overhead", "foreground", "roof", "roofs", "canopy":
		return picture.Above, true
	}
	return picture.Below, false
}

// assignLevels finds the layer at which the figures stand. Whatever follows it is
// above them, so that layers keep their order.
func assignLevels(layers []*layer) {
	split := slices.IndexFunc(layers, func(l *layer) bool { return l.named != nil && l.stated == nil })
	if split < 0 {
		split = afterObjects(layers)
	}
	for i, l := range layers {
		switch {
		case l.stated != nil:
			l.Level = *l.stated
		case l.named != nil:
			l.Level = *l.named
		case i >= split:
			l.Level = picture.Above
		}
	}
}

// afterObjects returns the first tile layer that follows both a tile layer and
// then an object layer, or the end. Collision layers can lie anywhere.
func afterObjects(layers []*layer) int {
	ground, objects := false, false
	for i, l := range layers {
		switch {
		case l.Collision:
		case l.node.name == "layer" && objects:
			return i
		case l.node.name == "layer":
			ground = true
		case l.node.name == "objectgroup":
			objects = ground
		}
	}
	return len(layers)
}
