package appearance

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/farfield-engine/farfield/world/blob"
)

func changed(before, after [Slots]blob.Hash) (slots []Slot) {
	for slot := range Slots {
		if before[slot] != after[slot] {
			slots = append(slots, slot)
		}
	}
	return slots
}

func TestCacheIDsChangeWithExactlyTheirInputs(t *testing.T) {
	l := demoLibrary()
	add := func(t Type, asset string) func(*Outfit) {
		return func(o *Outfit) { o.Layers = append(o.Layers, layer(t, asset, White)) }
	}
	for name, c := range map[string]struct {
		change func(*Outfit)
		want   []Slot
	}{
		"shirt":          {add(TypeShirt, "tunic"), []Slot{Upper}},
		"skirt":          {add(TypeSkirt, "skirt"), []Slot{Skirt}},
		"mask":           {add(TypeAlpha, "bald-cap"), []Slot{Hair}},
		"mask of no one": {add(TypeAlpha, "cape"), nil},
		"armband":        {add(TypeUniversal, "armband"), []Slot{LeftArm}},
		"not universal":  {add(TypeShirt, "cape"), nil},
		"unknown asset":  {add(TypeShirt, "nothing"), nil},
		"unknown type":   {add(Types, "shirt"), nil},
		"stature":        {func(o *Outfit) { o.Params.Height, o.Params.Build = 0, 255 }, nil},
		"skin":           {func(o *Outfit) { o.Params.Skin++ }, []Slot{Head, Upper, Lower}},
		"hair":           {func(o *Outfit) { o.Params.Hair++ }, []Slot{Hair}},
		"eyes":           {func(o *Outfit) { o.Params.Eyes++ }, []Slot{Eyes}},
		"dye":            {func(o *Outfit) { o.Layers[4].Tint++ }, []Slot{Lower}},
		"texture":        {func(o *Outfit) { o.Layers[4].Texture[0]++ }, []Slot{Lower}},
		"order of types": {func(o *Outfit) { slices.Reverse(o.Layers) }, nil},
	} {
		o := dressed()
		c.change(&o)
		if got := changed(l.CacheIDs(dressed()), l.CacheIDs(o)); !slices.Equal(got, c.want) {
			t.Errorf("%s changes %v, want %v", name, got, c.want)
		}
	}
	if got := changed([Slots]blob.Hash{}, l.CacheIDs(Outfit{})); !slices.Equal(got, []Slot{Head, Upper, Lower, Eyes, Hair}) {
		t.Errorf("an empty outfit has the slots %v", got)
	}
	files := demoCopy()
	files[Folder+"/pants-lower.png"] = files[Folder+"/shorts-lower.png"]
	if got := changed(l.CacheIDs(dressed()), must(Load(files)).CacheIDs(dressed())); !slices.Equal(got, []Slot{Lower}) {
		t.Errorf("redrawn trousers change %v", got)
	}
}

func TestEqualCacheIDsBakeAlikeOnAnyGoroutine(t *testing.T) {
	l, choices := demoLibrary(), fullOutfit().Layers
	var (
		seen    sync.Map
		workers sync.WaitGroup
	)
	for seed := range uint64(4) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 1))
			for range 20 {
				o := Outfit{Params: Params{Height: uint8(random.Uint32()), Skin: uint8(random.IntN(2))}}
				for _, i := range random.Perm(len(choices))[:6] {
					o.Layers = append(o.Layers, choices[i])
				}
				for slot, id := range l.CacheIDs(o) {
					data := must(l.Bake(o, Slot(slot), nil))
					if first, _ := seen.LoadOrStore(id, data); !bytes.Equal(first.([]byte), data) {
						t.Errorf("%s has two bakes", id)
					}
				}
			}
		})
	}
	workers.Wait()
}

// Stored bakes are found by cache id. If this fails and the art has not changed,
// raise compositorVersion.
func TestBakesAreTheSameEverywhere(t *testing.T) {
	const want = "49ea2b68d8091a50a24eb895e18ed846"
	bakes := bakeAll(demoLibrary(), fullOutfit(), nil)
	if got := blob.Of(bytes.Join(bakes[:], nil)).String(); got != want {
		t.Errorf("the bakes hash to %s, want %s", got, want)
	}
}

func fullOutfit() Outfit {
	return dressed(
		layer(TypeTattoo, "tattoo", 0x206878), layer(TypeUndershirt, "undershirt", White), layer(TypeUnderpants, "underpants", White),
		layer(TypeSocks, "socks", White), layer(TypeShirt, "shirt", 0x4078c0), layer(TypeShirt, "tunic", 0x3c9060),
		layer(TypeShoes, "boots", 0x704020), layer(TypeGloves, "gloves", 0xe0b040), layer(TypeJacket, "jacket", 0xb06428),
		layer(TypeSkirt, "skirt", 0xa04890), layer(TypeUniversal, "armband", 0xe83028), layer(TypeUniversal, "cape", 0xa82030),
	)
}

func BenchmarkBakeAvatar(b *testing.B) {
	l, o := demoLibrary(), fullOutfit()
	b.ReportAllocs()
	for b.Loop() {
		for _, data := range bakeAll(l, o, nil) {
			blob.Of(data)
		}
	}
}

func BenchmarkCacheIDs(b *testing.B) {
	l, o := demoLibrary(), fullOutfit()
	b.ReportAllocs()
	for b.Loop() {
		l.CacheIDs(o)
	}
}
