// Package raster draws Tiled maps in software, from the pieces of package picture.
package raster

import (
	"context"
	"fmt"
	"image"
	"io/fs"

	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
)

const (
	// MaxSide bounds the width and height of a drawing, in pixels.
	MaxSide = 1 << 14
	// square is the side of the views drawn, which keeps each list of pieces short.
	square = 512
	// maxDecodedBytes is when decoded images are dropped, to be read again on need.
	maxDecodedBytes = 1 << 30
)

// Render draws a map or a world on a transparent ground, with animations at their
// start and no parallax. An image layer that repeats has no end, so it is drawn once
// unless repeat is set. The image's bounds are in the map's or world's pixels.
// The faults are the minor ones. An error is of type [tiled.Faults], or ctx's.
func Render(ctx context.Context, fsys fs.FS, name string, repeat bool) (*image.RGBA, tiled.Faults, error) {
	maps, area, err := load(ctx, tiled.NewLoader(fsys), name)
	if err != nil {
		return nil, nil, err
	}
	p := painter{fsys: fsys, canvas: image.NewRGBA(area), images: map[picture.Image]*image.RGBA{}}
	var minor tiled.Faults
	seen := map[tiled.Fault]bool{}
	for _, m := range maps {
		for i := range m.Plan.Layers {
			layer := &m.Plan.Layers[i]
			layer.RepeatX, layer.RepeatY = layer.RepeatX && repeat, layer.RepeatY && repeat
		}
		if err := p.paintMap(ctx, m); err != nil {
			return nil, nil, err
		}
		for _, f := range m.Faults {
			if !seen[f] {
				seen[f], minor = true, append(minor, f)
			}
		}
	}
	return p.canvas, minor, nil
}

// load returns the maps to draw and the area that Tiled would draw of them.
func load(ctx context.Context, loader *tiled.Loader, name string) ([]*tiled.Map, image.Rectangle, error) {
	places, extent := []tiled.Place{{Map: name}}, (*picture.Plan).Canvas
	var area image.Rectangle
	if tiled.IsWorld(name) {
		world, err := loader.World(name)
		if err != nil {
			return nil, area, err
		}
		places, extent = world.Places, (*picture.Plan).Pixels
	}
	var maps []*tiled.Map
	for _, place := range places {
		m, err := loader.MapAt(place.Map, place.Area.Min)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, area, err
		}
		// The bounds are whole tiles, and a place need not be.
		size := m.Plan.TileSize
		rest := place.Area.Min.Mod(image.Rectangle{Max: size})
		maps, area = append(maps, m), area.Union(extent(m.Plan).Add(rest))
		if max(area.Dx(), area.Dy()) > MaxSide {
			return nil, area, tiled.Faults{{File: name,
				Cause:  fmt.Sprintf("the picture would be at least %d×%d pixels, and the limit is %d a side", area.Dx(), area.Dy(), MaxSide),
				Remedy: "render a smaller map, or a world's maps one by one"}}
		}
	}
	if area.Empty() {
		area = image.Rectangle{Max: maps[0].Plan.TileSize}
	}
	return maps, area, nil
}

type painter struct {
	fsys    fs.FS
	canvas  *image.RGBA
	images  map[picture.Image]*image.RGBA
	decoded int
	list    picture.List
}

func (p *painter) paintMap(ctx context.Context, m *tiled.Map) error {
	area := p.canvas.Rect
	for y := area.Min.Y; y < area.Max.Y; y += square {
		for x := area.Min.X; x < area.Max.X; x += square {
			view := image.Rect(x, y, x+square, y+square).Intersect(area)
			p.list.Fill(m.Plan, picture.View{Area: view}, m.Cell)
			for i := range p.list.Pieces {
				piece := &p.list.Pieces[i]
				sprite, placement := piece.At(0)
				pixels, err := p.pixels(sprite.Image)
				if err == nil {
					err = ctx.Err()
				}
				if err != nil {
					return err
				}
				paint(p.canvas, view, pixels, sprite, placement, shade(piece))
			}
		}
	}
	return nil
}

func (p *painter) pixels(img picture.Image) (*image.RGBA, error) {
	if pixels := p.images[img]; pixels != nil {
		return pixels, nil
	}
	pixels, err := tiled.Pixels(p.fsys, img)
	if err != nil {
		return nil, err
	}
	if p.decoded += len(pixels.Pix); p.decoded > maxDecodedBytes {
		clear(p.images)
		p.decoded = len(pixels.Pix)
	}
	p.images[img] = pixels
	return pixels, nil
}
