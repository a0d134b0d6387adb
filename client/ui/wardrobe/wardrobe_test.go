package wardrobe

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/appearance"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client/ui/kit"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/ref"
)

const (
	hair = iota + 1
	inner
	outer
	pants
	other
)

func dressed() []*protocol.Worn {
	return []*protocol.Worn{
		{Item: hair, Type: uint32(appearance.TypeHair)},
		{Item: inner, Type: uint32(appearance.TypeShirt)},
		{Item: outer, Type: uint32(appearance.TypeShirt)},
		{Item: pants, Type: uint32(appearance.TypePants)},
	}
}

func TestChangingLayers(t *testing.T) {
	for name, c := range map[string][2][]ref.Num{
		"wearing replaces its type":     {With(dressed(), other, appearance.TypeShirt, false), {hair, pants, other}},
		"adding goes on top":            {With(dressed(), other, appearance.TypeShirt, true), {hair, inner, outer, pants, other}},
		"a body part always replaces":   {With(dressed(), other, appearance.TypeHair, true), {inner, outer, pants, other}},
		"taking off":                    {without(dressed(), inner), {hair, outer, pants}},
		"moving out":                    {shifted(dressed(), inner, 1), {hair, outer, inner, pants}},
		"moving in":                     {shifted(dressed(), outer, -1), {hair, outer, inner, pants}},
		"the outermost can go no more":  {shifted(dressed(), outer, 1), nil},
		"what is not worn has no layer": {shifted(dressed(), other, 1), nil},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestListsPutOuterLayersFirstAndSayWhatIsFixed(t *testing.T) {
	records := assets.NewRecords(demo.Content().FS, func() time.Duration { return 0 })
	worn, spare := sortOut([]*protocol.Item{
		{Ref: hair, Record: "hair-short", Point: "layer"}, {Ref: inner, Record: "shirt", Point: "layer"},
		{Ref: outer, Record: "shirt-striped", Point: "layer"}, {Ref: 10, Record: "top-hat", Point: "head"},
		{Ref: 11, Record: "apple"}, {Ref: 12, Record: "uniform", NoModify: true},
	}, dressed(), func(id string) *assets.Record {
		r, err := records.Get(id)
		if err != nil {
			t.Fatal(err)
		}
		return r
	})
	var listed, alterable []uint64
	for _, c := range slices.Concat(worn, spare) {
		if listed = append(listed, c.Ref); c.fixed() == "" {
			alterable = append(alterable, c.Ref)
		}
	}
	if len(spare) != 1 || !slices.Equal(listed, []uint64{outer, inner, 10, hair, 12}) || !slices.Equal(alterable, []uint64{outer, inner}) {
		t.Errorf("listed %v, of which %d are spare and %v can be altered", listed, len(spare), alterable)
	}
}

func TestADragSendsAFewValuesAndAlwaysTheLast(t *testing.T) {
	var d draft[int]
	var sent []int
	for frame := range 200 {
		if frame < 100 {
			d.set(frame)
		}
		if value, due := d.take(time.Duration(frame) * 10 * time.Millisecond); due {
			sent = append(sent, value)
			if _, shown := d.shown(); !shown {
				t.Fatal("the draft gave way before the server answered")
			}
			d.answer()
		}
	}
	if _, shown := d.shown(); shown || !slices.Equal(sent, []int{0, 30, 60, 90, 99}) {
		t.Errorf("sent %v; still shown: %v", sent, shown)
	}
}

func TestPreviewBakesOnlyWhatChanged(t *testing.T) {
	library, err := appearance.Load(demo.Content().FS)
	if err != nil {
		t.Fatal(err)
	}
	outfit := appearance.Outfit{Params: appearance.DefaultParams(), Layers: []appearance.Layer{
		{Type: appearance.TypeSkin, Asset: "skin", Tint: appearance.White}, {Type: appearance.TypeShirt, Asset: "shirt", Tint: 0xff0000},
	}}
	var v preview
	none := func(blob.Hash) []byte { return nil }
	red := v.bake(library, outfit, none)
	outfit.Layers[1].Tint = 0x0000ff
	blue := v.bake(library, outfit, none)
	if red.Key == blue.Key || slices.Equal(red.Bakes[appearance.Upper], blue.Bakes[appearance.Upper]) {
		t.Error("a dye changed nothing")
	}
	if &red.Bakes[appearance.Head][0] != &blue.Bakes[appearance.Head][0] {
		t.Error("a shirt's dye baked the head again")
	}
	if outfit.Params.Height++; v.bake(library, outfit, none).Key == blue.Key {
		t.Error("height is not in the key")
	}
	if outfit.Layers[1].Texture = blob.Of([]byte("unfetched")); v.bake(library, outfit, none) != nil {
		t.Error("a garment was baked without its texture")
	}
}

func TestOnlyASingleDroppedFileIsTaken(t *testing.T) {
	if _, err := onlyFile(fstest.MapFS{"a.png": {}}); err != nil {
		t.Error(err)
	}
	for _, dropped := range []fstest.MapFS{{}, {"a.png": {}, "b.png": {}}, {"folder/a.png": {}}} {
		if _, err := onlyFile(dropped); err == nil {
			t.Errorf("took %v", dropped)
		}
	}
}

func TestWindowFitsTheSmallestScreen(t *testing.T) {
	screen := image.Rect(0, 0, kit.MinWidth, kit.MinHeight)
	if place := layOut(screen); !place.In(screen) || place.Dy() < detailsHeight+8*rowHeight {
		t.Errorf("the window is at %v", place)
	}
}
