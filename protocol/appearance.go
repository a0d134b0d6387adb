package protocol

import (
	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// The most that one request can ask for.
const (
	MaxInspect = 128
	MaxFetch   = 64
)

// NewParams converts sliders for the wire.
func NewParams(p appearance.Params) *Params {
	return &Params{Height: uint32(p.Height), Build: uint32(p.Build), Skin: uint32(p.Skin), Hair: uint32(p.Hair), Eyes: uint32(p.Eyes)}
}

// Appearance is the inverse of [NewParams]. It brings each value into range.
func (p *Params) Appearance() appearance.Params {
	slider := func(n uint32) uint8 { return uint8(min(n, 255)) }
	return appearance.Params{
		Height: slider(p.GetHeight()), Build: slider(p.GetBuild()), Skin: slider(p.GetSkin()),
		Hair: appearance.Colour(p.GetHair()) & appearance.White, Eyes: appearance.Colour(p.GetEyes()) & appearance.White,
	}
}

// NewWorn converts a wearable for the wire.
func NewWorn(item ref.Num, l appearance.Layer) *Worn {
	return &Worn{Item: uint64(item), Type: uint32(l.Type), Asset: l.Asset, Tint: uint32(l.Tint), Texture: l.Texture.Bytes()}
}

// Outfit returns the inputs to the player's bakes.
func (w *Wearables) Outfit() appearance.Outfit {
	outfit := appearance.Outfit{Params: w.GetParams().Appearance()}
	for _, worn := range w.GetWorn() {
		if worn.Type < uint32(appearance.Types) {
			outfit.Layers = append(outfit.Layers, appearance.Layer{
				Type: appearance.Type(worn.Type), Asset: worn.Asset, Tint: appearance.Colour(worn.Tint) & appearance.White, Texture: blob.From(worn.Texture),
			})
		}
	}
	return outfit
}

// NewCostume returns the message for a costume, which may be nil.
func NewCostume(c *assets.Costume) *Costume {
	if c == nil {
		return nil
	}
	m := &Costume{Params: NewParams(c.Params), Records: c.Records, Tints: map[uint32]uint32{}}
	for kind, tint := range c.Tints {
		m.Tints[uint32(kind)] = uint32(tint)
	}
	return m
}

// Wanted is the reverse of [NewCostume].
func (m *Costume) Wanted() *assets.Costume {
	if m == nil {
		return nil
	}
	c := &assets.Costume{Records: m.Records, Params: m.Params.Appearance(), Tints: map[appearance.Type]appearance.Colour{}}
	for kind := range appearance.Types {
		if tint, ok := m.Tints[uint32(kind)]; ok {
			c.Tints[kind] = appearance.Colour(tint) & appearance.White
		}
	}
	return c
}
