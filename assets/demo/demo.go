// Package demo is the game that ships with the engine: an endless countryside.
package demo

import (
	"embed"
	"io/fs"

	"github.com/farfield-engine/farfield/assets"
)

//go:generate go run ../../internal/artgen content

//go:embed content
var embedded embed.FS

// Content returns the demo game.
func Content() assets.Content {
	// Sub fails only for a malformed name.
	files, _ := fs.Sub(embedded, "content")
	return assets.Content{
		Title:      "Farfield",
		FS:         files,
		Generators: []func(int64) assets.Generator{newCountry},
		Kit:        []assets.Spawn{{Record: "marble", Count: 10}, {Record: "bag"}},
	}
}
