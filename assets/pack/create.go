package pack

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
)

//go:generate go run ../../internal/startergen starter/tiles/ground.png

//go:embed starter
var starter embed.FS

// Create writes a small content folder, to be opened over a base that has the
// records door, chest, apple and bread, and a player. The folder must be missing
// or empty.
func Create(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", dir)
	}
	files, _ := fs.Sub(starter, "starter") // Only a malformed name fails.
	if err := os.CopyFS(dir, files); err != nil {
		return fmt.Errorf("%w: name a folder that can be written to", err)
	}
	return nil
}
