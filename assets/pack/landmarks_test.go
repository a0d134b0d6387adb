package pack_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/world/grid"
)

func TestMapsOutdoorsAddLandmarksAndHideThoseUnderThem(t *testing.T) {
	f := newFolder(t, "content.toml", "[[patch]]\nmap = 'maps/town.tmx'\nat = [0, 0]",
		"maps/town.tmx", room(32, 32, object(1, "Landmark:Newtown", 5, 6, "kind", "Village"), object(2, "landmark", 9, 9, "kind", "well", "label", "Old Well")),
		"maps/cellar.tmx", room(8, 8, object(1, "landmark:Indoors", 1, 1, "kind", "village")))
	here := grid.TileCentre(16, 16)
	want := demo.Content().Generators[0](1).(assets.Gazetteer).Landmarks("village", here, 300)
	want[0] = assets.Landmark{Kind: "village", Name: "Newtown", Pos: grid.TileCentre(5, 6)}
	// The second opening reads the cache.
	for range 2 {
		g := f.land().(assets.Gazetteer)
		if got := g.Landmarks("village", here, 300); !slices.Equal(got, want) {
			t.Errorf("the villages are %v, want %v", got, want)
		}
		if got := g.Landmarks("", here, 12); len(got) != 1 || got[0].Name != "Old Well" {
			t.Errorf("within 12 tiles are %v", got)
		}
	}
}

func TestALandmarkNeedsAKind(t *testing.T) {
	f := newFolder(t, "maps/town.tmx", room(8, 8, object(1, "landmark:Newtown", 5, 6)))
	faults, err := pack.Check(f.dir, f.options)
	if err != nil || len(faults) != 1 || !strings.Contains(faults[0].Error(), "no kind") {
		t.Errorf("the faults are %v (%v)", faults, err)
	}
}
