package ui

import (
	"image"
	"strings"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/client/ui/input"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
)

// showObjective puts what the game suggests doing next at the top of free.
func showObjective(s *kit.Screen, free *image.Rectangle, objective *protocol.Objective) {
	if objective == nil {
		return
	}
	var text strings.Builder
	for _, phrase := range client.Phrases(objective.Text) {
		if phrase.Action {
			text.WriteString("[" + capOf(s, phrase.Text) + "]")
		} else {
			text.WriteString(phrase.Text)
		}
	}
	showMessage(s, "objective", free, text.String(), kit.Gold)
}

// capOf returns the key or button of an action, or its name if there is no such action.
func capOf(s *kit.Screen, name string) string {
	if name == "walk" {
		return s.WalkCap()
	}
	for action := range input.Rebindable {
		if action.String() == name {
			return s.HintFor(action, "").Key
		}
	}
	return name
}
