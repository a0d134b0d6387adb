package art

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/farfield-engine/farfield/world/grid"
)

// Two sheets of the largest size, side by side, fit a texture on any GPU.
const (
	maxSheetWidth  = 2048
	maxSheetHeight = 4096
)

// Art is a game's loaded art. Nothing may change it.
type Art struct {
	Sheet *image.RGBA
	// Glow is what the pixels of Sheet that shine in the dark turn into. The
	// others are clear.
	Glow *image.RGBA
	Icon *Sprite
	Void color.RGBA
	// Overhang is the most pixels that a tile's picture or light extends from
	// the tile's centre, in each direction. Its minimum is negative.
	Overhang image.Rectangle

	fallback *Sprite
	sprites  map[string]*Sprite
	tiles    []*Tile
	unknown  *Tile
}

// Tile is a [TileDescription] with its names resolved.
type Tile struct {
	Sprite, Edge *Sprite
	Patch        *Tile
	Rank, Jitter int
	Upright      bool
	Step         string
	// Map is premultiplied, and as opaque as the tile hides the ground below it.
	Map color.RGBA
	// Indoors is nil for a tile that says nothing of its interior's light.
	Indoors, IndoorsNight *Colour
}

// Load reads the art of a content folder.
func Load(content fs.FS) (*Art, error) {
	text, err := fs.ReadFile(content, DescriptionPath)
	if err != nil {
		return nil, fmt.Errorf("the content needs art, as docs/art.md describes: %w", err)
	}
	var d Description
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&d); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			return nil, fmt.Errorf("%s: line %d: %w %v", DescriptionPath, line, fault, fault.Key())
		}
		return nil, fmt.Errorf("%s: %w", DescriptionPath, err)
	}
	sheet, err := readSheet(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", SheetPath, err)
	}
	a := &Art{Sheet: sheet, Glow: image.NewRGBA(sheet.Rect), Void: color.RGBA{d.Void[0], d.Void[1], d.Void[2], 0xff}}
	if err = a.addSprites(d); err == nil {
		err = a.addTiles(d.Tiles)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", DescriptionPath, err)
	}
	return a, nil
}

// Sprite returns the named sprite, or the fallback.
func (a *Art) Sprite(name string) *Sprite {
	if s := a.sprites[name]; s != nil {
		return s
	}
	return a.fallback
}

// Names lists the sprites, in order.
func (a *Art) Names() []string { return slices.Sorted(maps.Keys(a.sprites)) }

// Tile returns nil for tile 0, and the fallback sprite for an undescribed tile.
func (a *Art) Tile(id grid.Tile) *Tile {
	if id == 0 {
		return nil
	}
	if int(id) < len(a.tiles) && a.tiles[id] != nil {
		return a.tiles[id]
	}
	return a.unknown
}

func readSheet(content fs.FS) (*image.RGBA, error) {
	data, err := fs.ReadFile(content, SheetPath)
	if err != nil {
		return nil, err
	}
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && (size.Width > maxSheetWidth || size.Height > maxSheetHeight) {
		return nil, fmt.Errorf("a sheet can be at most %d pixels wide and %d high", maxSheetWidth, maxSheetHeight)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	sheet := image.NewRGBA(decoded.Bounds())
	draw.Draw(sheet, sheet.Rect, decoded, image.Point{}, draw.Src)
	return sheet, nil
}

func (a *Art) addSprites(d Description) error {
	a.sprites = make(map[string]*Sprite, len(d.Sprites))
	for name, description := range d.Sprites {
		s, err := newSprite(description, a.Sheet)
		if err == nil {
			err = s.addGlow(a.Sheet, a.Glow)
		}
		if err != nil {
			return fmt.Errorf("sprite %q: %w", name, err)
		}
		a.sprites[name] = s
	}
	for name, s := range a.sprites {
		if s.Worn != "" && a.sprites[s.Worn] == nil {
			return fmt.Errorf("sprite %q: there is no sprite %q for it to be worn as", name, s.Worn)
		}
	}
	a.Icon, a.fallback = a.sprites[d.Icon], a.sprites[d.Fallback]
	if a.Icon == nil || a.fallback == nil {
		return errors.New("icon and fallback must each name a sprite")
	}
	a.unknown = &Tile{Sprite: a.fallback}
	return nil
}

func (a *Art) addTiles(descriptions []TileDescription) error {
	for _, d := range descriptions {
		a.tiles = append(a.tiles, make([]*Tile, max(0, int(d.ID)+1-len(a.tiles)))...)
		t := &Tile{Sprite: a.sprites[d.Sprite], Edge: a.sprites[d.Edge], Rank: d.Rank, Jitter: d.Jitter, Upright: d.Upright, Step: d.Step}
		t.Indoors, t.IndoorsNight = cmp.Or(d.Indoors, d.IndoorsNight), cmp.Or(d.IndoorsNight, d.Indoors)
		switch {
		case d.ID == 0 || a.tiles[d.ID] != nil:
			return fmt.Errorf("tile %d: give each tile its own id, from 1", d.ID)
		case t.Sprite == nil:
			return fmt.Errorf("tile %d: there is no sprite %q", d.ID, d.Sprite)
		case d.Edge != "" && (t.Edge == nil || t.Edge.Poses != Corners):
			return fmt.Errorf("tile %d: edge must name a sprite with poses = %q", d.ID, Corners)
		case d.Jitter < 0 || d.Jitter > grid.TilePixels:
			return fmt.Errorf("tile %d: jitter must be from 0 to %d", d.ID, grid.TilePixels)
		}
		a.tiles[d.ID] = t
		s := t.Sprite
		a.Overhang = a.Overhang.Union(image.Rect(0, 0, s.Size[0], s.Size[1]).Sub(image.Pt(s.Anchor[0], s.Anchor[1])).Inset(-t.Jitter))
		for _, l := range s.Lights {
			a.Overhang = a.Overhang.Union(l.Bounds().Inset(-t.Jitter))
		}
		if t.Map = s.average(a.Sheet); d.Map != nil {
			t.Map = d.Map.RGBA()
		}
	}
	for _, d := range descriptions {
		t := a.tiles[d.ID]
		if t.Patch = a.Tile(d.Patch); t.Patch != nil && (t.Patch.Edge == nil || t.Edge == nil) {
			return fmt.Errorf("tile %d: a tile and its patch must both have an edge", d.ID)
		}
	}
	return nil
}
