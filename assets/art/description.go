// Package art reads a game's pictures and the description of how to draw them.
// It links no graphics. docs/art.md is the reference for the format.
package art

import "github.com/farfield-engine/farfield/world/grid"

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
}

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
