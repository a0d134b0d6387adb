package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/client/scene"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

// choices lists records, of which an avatar wears one from each row or nothing.
func choices() [][]string {
	return [][]string{
		{"skin"}, {"eyes"}, {"hair-short", "hair-long", "hair-bun"}, {"underpants"},
		{"shirt", "shirt-striped", "tunic", "undershirt"}, {"pants", "shorts", "skirt"}, {"shoes", "boots"},
		{"socks", "tattoo", ""}, {"jacket", "uniform", "", "", ""}, {"gloves", "armband", "bald-cap", "", "", ""},
		{"straw-hat", "top-hat", "", "", ""}, {"backpack", "cape", "stool", "", "", ""},
		{"lantern", "spyglass", "skates", "metronome", "", ""},
	}
}

// dress returns the same random avatars every time.
func dress(library *appearance.Library, records *assets.Records, count int) ([]scene.Figure, error) {
	random := rand.New(rand.NewPCG(1, 2))
	colour := func() appearance.Colour { return appearance.Colour(random.Uint32()) & appearance.White }
	slider := func() uint8 { return uint8(random.Uint32()) }
	hair := [...]appearance.Colour{0x6b4226, 0x181418, 0xe8c060, 0xc05020, 0xe0e0e0}
	people := make([]scene.Figure, count)
	for i := range people {
		o := appearance.Outfit{Params: appearance.Params{Height: slider(), Build: slider(), Skin: slider(), Hair: hair[i%len(hair)], Eyes: colour()}}
		f := scene.Figure{Ref: ref.Num(i + 1), Sprite: assets.PlayerRecord, Body: &scene.Body{Params: o.Params}}
		for _, row := range choices() {
			id := row[random.IntN(len(row))]
			if id == "" {
				continue
			}
			record, err := records.Get(id)
			if err != nil {
				return nil, err
			}
			if record.Wearable == nil {
				a := scene.Attachment{Sprite: record.Sprite, Point: record.Point}
				if id == "lantern" {
					a.Look, a.Light = 1, scene.Light{Radius: 3, Colour: 0xffc060}
				}
				f.Attached = append(f.Attached, a)
				continue
			}
			layer := record.Wearable.Layer()
			if !layer.Type.Body() && record.Modify {
				layer.Tint = colour()
			}
			o.Layers = append(o.Layers, layer)
		}
		for slot, id := range library.CacheIDs(o) {
			if id.IsZero() {
				continue
			}
			var err error
			if f.Body.Bakes[slot], err = library.Bake(o, appearance.Slot(slot), nil); err != nil {
				return nil, err
			}
		}
		f.Body.Key, people[i] = blob.Of(fmt.Append(nil, o)), f
	}
	return people, nil
}
