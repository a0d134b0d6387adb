package pack_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/world/grid"
)

// origins returns those of the first cell outdoors, by the tile's x.
func origins(content assets.Content) map[int]assets.Origin {
	found := map[int]assets.Origin{}
	for _, spawn := range content.Generators[0](1).Land(grid.Cell{}, nil).Spawns {
		found[int(spawn.Pos.X)] = spawn.Origin
	}
	return found
}

func TestOrderGivesNothingItsIdentity(t *testing.T) {
	world := func(places []string) string { return `{"maps":[` + strings.Join(places, ",") + `]}` }
	for name, c := range map[string]struct {
		file, open string
		parts      []string
		join       func([]string) string
		want       assets.Origin
	}{
		"repeated ids": {"maps/a.tmx", "maps/a.tmx",
			[]string{object(1, "bag", 3, 1), object(1, "chest", 2, 1), object(7, "note", 0, 0), object(7, "chest", 1, 1)},
			func(objects []string) string { return room(9, 9, objects...) }, assets.Origin{Map: "a", Object: 7}},
		"one stem": {"maps/w.world", "maps/w.world",
			[]string{`{"fileName":"../b/a.tmx","x":0,"y":0}`, `{"fileName":"a.tmx","x":144,"y":0}`}, world, assets.Origin{Map: "../b/a", Object: 1}},
		"twice in a world": {"maps/w.world", ".",
			[]string{`{"fileName":"a.tmx","x":0,"y":0}`, `{"fileName":"a.tmx","x":144,"y":0}`}, world, assets.Origin{Map: "a@0,0", Object: 1}},
		"two patches": {"content.toml", ".",
			[]string{"[[patch]]\nmap='maps/a.tmx'\nname='west'\n", "[[patch]]\nmap='maps/a.tmx'\nat=[9,0]\n"},
			func(patches []string) string { return "terrain='flat'\n" + strings.Join(patches, "") }, assets.Origin{Map: "west", Object: 1}},
	} {
		chest := room(9, 9, object(1, "chest", 1, 1))
		f := newFolder(t, "maps/a.tmx", chest, "b/a.tmx", chest, c.file, c.join(c.parts))
		before := origins(f.openAt(c.open))
		slices.Reverse(c.parts)
		f.write(c.file, c.join(c.parts))
		if after := origins(f.openAt(c.open)); len(before) < 2 || before[1] != c.want || !maps.Equal(before, after) {
			t.Errorf("%s: %v became %v", name, before, after)
		}
	}
}

func TestAnObjectIsFoundByItsID(t *testing.T) {
	land := newFolder(t, "maps/a.tmx", room(70, 3, object(5, "bag", 1, 1), object(3, "chest", 65, 1))).land().(interface {
		Object(string, uint32) (*assets.Spawn, grid.Space, error)
	})
	for id, want := range map[uint32]string{2: "", 3: "chest", 4: "", 5: "bag", 6: ""} {
		if spawn, _, err := land.Object("a", id); err != nil || (spawn == nil) != (want == "") || spawn != nil && spawn.Record != want {
			t.Errorf("object %d is %+v (%v), want %q", id, spawn, err, want)
		}
	}
}

func TestNewClassReplacesWhatHoldsNothing(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "apple", 30, 4, "count", "5"), object(2, "bread", 32, 4))
	f.write("content.toml", "kit = ['coin', 'bread']")
	play(t, f.open(), data, func(v visit) {
		v.Confirm(v.Move(v.only("apple").Ref, 2, v.Self().Ref))
		v.Confirm(v.Take(v.only("bread").Ref))
	})
	edit(object(1, "chest", 30, 4, "contents", "bag"), object(2, "door", 32, 4, "to", "a"))
	play(t, f.open(), data, func(v visit) {
		if v.only("door"); len(v.seen("apple")) > 0 || v.carried("apple") == 0 {
			t.Errorf("Ann has %v, and sees %+v", v.Inventory(), v.Things(nil))
		}
		v.stow("bread", "chest")
	})
	play(t, f.open(), data, func(v visit) {
		if held := v.inside(v.only("chest").Ref); !slices.Equal(held, []string{"bag", "bread"}) {
			t.Errorf("the chest holds %v", held)
		}
	})
}

func TestNewClassLeavesWhatPlayersHave(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "barrel", 30, 4), object(2, "bag", 32, 4))
	play(t, f.open(), data, func(v visit) {
		v.stow("coin", "barrel")
		v.Confirm(v.Take(v.only("bag").Ref))
	})
	edit(object(1, "door", 30, 4, "to", "a"), object(2, "door", 32, 4, "to", "a"))
	log := play(t, f.open(), data, func(v visit) {
		if len(v.inside(v.only("barrel").Ref)) != 1 || v.carried("bag") == 0 || len(v.seen("door")) > 0 {
			t.Errorf("Ann has %v, and sees %+v", v.Inventory(), v.Things(nil))
		}
	})
	if !strings.Contains(log, "saved=barrel class=door") || !strings.Contains(log, "saved=bag class=door") {
		t.Errorf("the log says %s", log)
	}
}
