package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/raster"
)

type renderCommand struct {
	Map    string `arg:"" help:"A Tiled map or .world file." type:"path"`
	Out    string `arg:"" help:"The PNG file to write." type:"path"`
	Repeat bool   `help:"Fill the picture with image layers that repeat, as the game does, instead of drawing each once."`
}

func (c *renderCommand) Run(ctx context.Context) error {
	if !strings.EqualFold(filepath.Ext(c.Out), ".png") {
		// Swapped arguments would otherwise overwrite a map.
		return fmt.Errorf("%s is not named like a PNG file: give the map first, then a name that ends in .png", c.Out)
	}
	// A map may keep its tilesets any number of folders up.
	root := filepath.VolumeName(c.Map) + string(filepath.Separator)
	drawing, minor, err := raster.Render(ctx, os.DirFS(root), filepath.ToSlash(strings.TrimPrefix(c.Map, root)), c.Repeat)
	if faults, ok := errors.AsType[tiled.Faults](err); ok {
		return onDisk(root, faults)
	} else if err != nil {
		return err
	}
	if err := writePNG(c.Out, drawing); err != nil {
		return fmt.Errorf("%w: choose a folder that exists and can be written to", err)
	}
	for _, fault := range onDisk(root, minor) {
		fmt.Fprintln(os.Stderr, "warning:", fault)
	}
	fmt.Printf("Drew %d×%d pixels to %s\n", drawing.Rect.Dx(), drawing.Rect.Dy(), c.Out)
	return nil
}

// onDisk gives faults the paths that the user knows.
func onDisk(root string, faults tiled.Faults) tiled.Faults {
	for i := range faults {
		faults[i].File = filepath.Join(root, filepath.FromSlash(faults[i].File))
	}
	return faults
}

func writePNG(name string, drawing image.Image) error {
	f, err := os.Create(name)
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return errors.Join(encoder.Encode(f, drawing), f.Close())
}
