// Package appearance is how an avatar looks: the layers that it wears, and the one
// compositor that bakes them on the client and on the server.
package appearance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/farfield-engine/farfield/world/blob"
)

// Type is a kind of wearable. Its number is on the wire and its name in saves.
type Type uint8

// The types. An avatar wears exactly one of each of the first four, and up to
// [MaxLayers] of each of the others.
const (
	TypeShape Type = iota
	TypeSkin
	TypeHair
	TypeEyes
	TypeShirt
	TypePants
	TypeShoes
	TypeSocks
	TypeJacket
	TypeGloves
	TypeUndershirt
	TypeUnderpants
	TypeSkirt
	TypeAlpha
	TypeTattoo
	TypeUniversal

	// Types is how many types there are.
	Types
)

// MaxLayers is how many wearables of one type of clothing can be worn.
const MaxLayers = 5

var typeNames = [Types]string{
	"shape", "skin", "hair", "eyes", "shirt", "pants", "shoes", "socks",
	"jacket", "gloves", "undershirt", "underpants", "skirt", "alpha", "tattoo", "universal",
}

// Body reports whether t is a body part, which can be replaced but not taken off.
func (t Type) Body() bool { return t <= TypeEyes }

func (t Type) String() string {
	if t >= Types {
		return "type " + strconv.Itoa(int(t))
	}
	return typeNames[t]
}

// MarshalText implements [encoding.TextMarshaler].
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Type) UnmarshalText(text []byte) error {
	at := slices.Index(typeNames[:], strings.ToLower(string(text)))
	if at < 0 {
		return fmt.Errorf("%q is not a type of wearable: choose from %s", text, strings.Join(typeNames[:], ", "))
	}
	*t = Type(at)
	return nil
}

// Slot is one of an avatar's bakes.
type Slot uint8

// The slots. Every avatar has the first five.
const (
	Head Slot = iota
	Upper
	Lower
	Eyes
	Hair
	Skirt
	LeftArm
	LeftLeg
	Aux1
	Aux2
	Aux3

	// Slots is how many slots there are.
	Slots
)

// Colour is 0xRRGGBB, and is written #rrggbb.
type Colour uint32

// White is the tint that changes nothing.
const White Colour = 0xffffff

// MarshalText implements [encoding.TextMarshaler].
func (c Colour) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%06x", uint32(c&White)), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Colour) UnmarshalText(text []byte) error {
	digits := strings.TrimPrefix(string(text), "#")
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return fmt.Errorf("%q is not a colour: write it like #c04030", text)
	}
	*c = Colour(n)
	return nil
}

// Params are the sliders. Every value is valid.
type Params struct {
	// Height and Build are ordinary at 128. They change how bakes are put
	// together, and no bake.
	Height uint8 `json:"height"`
	Build  uint8 `json:"build"`
	// Skin runs from lightest to darkest.
	Skin uint8  `json:"skin"`
	Hair Colour `json:"hair"`
	Eyes Colour `json:"eyes"`
}

// DefaultParams returns a new character's sliders.
func DefaultParams() Params {
	return Params{Height: 128, Build: 128, Skin: 96, Hair: 0x6b4226, Eyes: 0x3f6f9f}
}

// Layer is one wearable, as the compositor sees it.
type Layer struct {
	Type Type `json:"type"`
	// Asset names its art.
	Asset string `json:"asset"`
	Tint  Colour `json:"tint"`
	// Texture is a player's own picture for it, or zero.
	Texture blob.Hash `json:"texture,omitzero"`
}

// Outfit is all the inputs to an avatar's bakes.
type Outfit struct {
	Params Params `json:"params"`
	// Layers of one type go from the innermost out. Types may come in any order.
	Layers []Layer `json:"layers"`
}

// HUDPoints returns the attachment points that only their wearer sees.
func HUDPoints() []string {
	return []string{
		"hud-top-left", "hud-top", "hud-top-right", "hud-centre", "hud-centre-2", "hud-bottom-left", "hud-bottom", "hud-bottom-right",
	}
}

// IsHUD reports whether a valid point is one of [HUDPoints].
func IsHUD(point string) bool { return strings.HasPrefix(point, "hud-") }

// BodyPoints returns the attachment points that all content has.
func BodyPoints() []string {
	return []string{
		"head", "face", "neck", "chest", "back", "waist",
		"left-shoulder", "right-shoulder", "left-hand", "right-hand", "left-foot", "right-foot",
	}
}
