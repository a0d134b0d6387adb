// Package demo is the game that ships with the engine: an endless countryside.
package demo

import (
	"embed"
	"io/fs"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/pack"
)

//go:generate go run ../../internal/artgen content

//go:embed content
var embedded embed.FS

// Content returns the demo game.
func Content() assets.Content {
	// Sub fails only for a malformed name.
	files, _ := fs.Sub(embedded, "content")
	content, err := pack.OpenFS(files, pack.Options{Terrains: map[string][]func(int64) assets.Generator{"country": {newCountry}}})
	if err != nil {
		panic(err) // The files are embedded, and a test opens them.
	}
	return content
}
