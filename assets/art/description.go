// Package art reads a game's pictures and the description of how to draw them.
// It links no graphics. docs/art.md is the reference for the format.
package art

import (
	"image/color"

	"github.com/farfield-engine/farfield/world/grid"
)

// Where the art is in a content folder.
const (
	DescriptionPath = "art/art.toml"
	SheetPath       = "art/sheet.png"
)

// Description is the file at [DescriptionPath].
type Description struct {
	// Icon names the sprite for the window.
	Icon string `toml:"icon"`
	// Fallback names the sprite that stands in for an unknown one.
	Fallback string `toml:"fallback"`
	// Void is the red, green and blue of places with no ground.
	Void    [3]uint8                     `toml:"void"`
	Tiles   []TileDescription            `toml:"tiles,multiline,inline"`
	Sprites map[string]SpriteDescription `toml:"sprites"`
}

// TileDescription says how a tile is drawn.
type TileDescription struct {
	ID     grid.Tile `toml:"id"`
	Sprite string    `toml:"sprite"`
	// Edge names a sprite with [Corners]. It makes the tile blend with its
	// neighbours in the bottom layer.
	Edge string `toml:"edge,omitempty"`
	// Rank orders blending tiles: the edge of the higher covers the lower.
	Rank int `toml:"rank,omitempty"`
	// Patch is a blending tile that is drawn in irregular patches of this one.
	Patch grid.Tile `toml:"patch,omitempty"`
	// Upright tiles are sorted by depth with figures. Others lie flat.
	Upright bool `toml:"upright,omitempty"`
	// Jitter is how many pixels the sprite may stray from the tile's centre.
	Jitter int `toml:"jitter,omitempty"`
	// Step names the sound of a foot on it. The topmost tile that has one is heard.
	Step string `toml:"step,omitempty"`
	// Map is its colour on the map. The default is the average of its sprite.
	Map *Colour `toml:"map,omitempty"`
	// Indoors is the light of an interior that has this tile for its floor, and
	// IndoorsNight the same at night. They default to white, and to Indoors.
	Indoors      *Colour `toml:"indoors,omitempty"`
	IndoorsNight *Colour `toml:"indoors_night,omitempty"`
}

// Colour is red, green and blue.
type Colour [3]uint8

// RGBA returns the colour, opaque.
func (c Colour) RGBA() color.RGBA { return color.RGBA{c[0], c[1], c[2], 0xff} }

// SpriteDescription finds a sprite's pictures in the sheet. They run in rows,
// ordered by variant, then pose, then frame.
type SpriteDescription struct {
	At   [2]int `toml:"at"`
	Size [2]int `toml:"size"`
	// Anchor is the point of a picture that goes on a tile's centre or at a
	// figure's feet.
	Anchor [2]int `toml:"anchor"`
	// Columns is how many pictures make a row. The default is all of them.
	Columns int `toml:"columns,omitempty"`
	// Variants is how many alternatives there are. The default is 1.
	Variants int   `toml:"variants,omitempty"`
	Poses    Poses `toml:"poses,omitempty"`
	// Frames is the length of each pose's animation. The default is 1.
	Frames int `toml:"frames,omitempty"`
	// FPS is frames a second. Walkers idle at a quarter of it, and run at one
	// and a half times it.
	FPS int `toml:"fps,omitempty"`
	// Ghost keeps a figure faintly visible behind upright tiles.
	Ghost bool `toml:"ghost,omitempty"`
	// Worn names the sprite that is drawn instead when this one is attached to
	// an avatar. Its anchor goes on the attachment point.
	Worn string `toml:"worn,omitempty"`
	// Pair is worn on both the left and the right, as skates are.
	Pair bool `toml:"pair,omitempty"`
	// Lights fall on everything around it.
	Lights []Light `toml:"lights,inline,omitempty"`
	// Glow lists the colours of its pixels that shine in the dark.
	Glow []Glow `toml:"glow,inline,omitempty"`
	// DaySound and NightSound name loops that are heard near it.
	DaySound   string `toml:"day_sound,omitempty"`
	NightSound string `toml:"night_sound,omitempty"`
}

// Light is a pool of light that goes with a sprite.
type Light struct {
	// At is its centre, in pixels from the anchor.
	At [2]int `toml:"at"`
	// Radius is in tiles.
	Radius float64 `toml:"radius"`
	Colour Colour  `toml:"colour"`
	// Flicker is the share of its strength that wavers, from 0 to 1.
	Flicker float64 `toml:"flicker,omitempty"`
	// Always shows it by day too. Otherwise it comes on with the dark.
	Always bool `toml:"always,omitempty"`
	// Lit keeps it out but for the second of [Looks].
	Lit bool `toml:"lit,omitempty"`
}

// Glow makes the opaque pixels of one colour shine, as windows and flames do.
type Glow struct {
	From Colour `toml:"from"`
	// To is what they turn into in the dark. The default is From.
	To *Colour `toml:"to,omitempty"`
}

// Poses names a set of poses. The zero value is a single pose.
type Poses string

const (
	// Looks are a thing as it usually is, then harvested or lit.
	Looks Poses = "looks"
	// Strides are idle and walking, facing east and then west.
	Strides Poses = "strides"
	// Gaits are idle, walking and running, facing south, east, north and west.
	Gaits Poses = "gaits"
	// Facings are south, east, north and west.
	Facings Poses = "facings"
	// FacingLooks are [Facings] in the usual look, and then in the other.
	FacingLooks Poses = "facing-looks"
	// Sides are numbered by which neighbours are the same tile.
	Sides Poses = "sides"
	// Corners are numbered by which of four meeting tiles an edge covers.
	Corners Poses = "corners"
)

// The bits of a pose among [Sides].
const (
	North = 1 << iota
	East
	South
	West
)

// The bits of a pose among [Corners].
const (
	NorthWest = 1 << iota
	NorthEast
	SouthWest
	SouthEast
)

// Len returns how many poses there are, or 0 for an unknown name.
func (p Poses) Len() int {
	switch p {
	case "":
		return 1
	case Looks:
		return 2
	case Strides, Facings:
		return 4
	case FacingLooks:
		return 8
	case Gaits:
		return 12
	case Sides, Corners:
		return 16
	}
	return 0
}
