package components

import "github.com/farfield-engine/farfield/assets/appearance"

// ScriptData is the state of an instance whose record has a script.
type ScriptData struct {
	Light Light `json:"light,omitzero"`
}

// Light is a glow around an instance. Its radius is in tiles, and zero is dark.
type Light struct {
	Radius float64           `json:"radius"`
	Colour appearance.Colour `json:"colour"`
}
