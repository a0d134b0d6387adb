package pack_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/world/grid"
)

func spot(space grid.Space, x, y int) grid.Spot {
	return grid.Spot{Space: space, Pos: grid.TileCentre(x, y)}
}

func solid(land assets.Generator, space grid.Space, x, y int) bool {
	solids := land.Land(grid.CellOfTile(space, x, y), nil).Solids
	return solids.At(x, y)
}

func TestDoorsLeadWhereTheySay(t *testing.T) {
	land := newFolder(t,
		"content.toml", "terrain = 'flat'\nstart = 'hall#Back'\n[classes]\nWarp = 'door'\n[properties]\nDEST_MAP = 'to'",
		"maps/cellar.tmx", room(40, 8, object(1, "spawn:stairs", 35, 2), object(2, "spawn:start", 3, 3)),
		"maps/hall.tmx", room(9, 9, object(9, "spawn:back", 4, 4),
			object(1, "door", 0, 0, "to", "cellar"), object(2, "door", 1, 0, "to", "cellar#stairs"),
			object(3, "warp", 2, 0, "dest_map", "cellar.tmx", "to_x", "7", "to_y", "5"), object(4, "door", 3, 0, "to", "#back"),
			object(5, "door", 4, 0, "to", "exterior"), object(6, "door", 5, 0, "to", "attic")),
	).land()
	hall, cellar := grid.Named("hall"), grid.Named("cellar")
	if land.Start() != spot(hall, 4, 4) {
		t.Errorf("the start is %v", land.Start())
	}
	doors := land.Land(grid.Cell{Space: hall}, nil).Spawns
	for i, want := range []grid.Spot{spot(cellar, 3, 3), spot(cellar, 35, 2), spot(cellar, 7, 5), spot(hall, 4, 4), assets.Flat{}.Start()} {
		if doors[i].Record != "door" || doors[i].To != want {
			t.Errorf("door %d is %+v, want one to %v", i, doors[i], want)
		}
	}
	if _, exists := land.Space(doors[5].To.Space); exists {
		t.Errorf("a door to no map leads to %v", doors[5].To)
	}
	if space, _ := land.Space(cellar); space.Bounds.Len() != 2 || solid(land, cellar, 39, 7) || !solid(land, cellar, 40, 7) {
		t.Errorf("the cellar has the bounds %v, or no wall around it", space.Bounds)
	}
}

func TestWorldJoinsItsMaps(t *testing.T) {
	content := newFolder(t, "maps/a.tmx", room(20, 20, object(1, "apple", 1, 1, "count", "3")),
		"maps/all.world", `{"maps":[{"fileName":"a.tmx","x":-64,"y":0},{"fileName":"a.tmx","x":320,"y":0}]}`).open()
	land := content.Generators[0](1)
	for x, want := range map[int]bool{-5: true, -4: false, 15: false, 16: true, 19: true, 20: false, 39: false, 40: true} {
		if solid(land, grid.Exterior, x, 5) != want {
			t.Errorf("solid at x = %d is not %v", x, want)
		}
	}
	west, east := land.Land(grid.Cell{X: -1}, nil).Spawns, land.Land(grid.Cell{}, nil).Spawns
	if len(west) != 1 || len(east) != 1 || west[0].Origin == east[0].Origin || east[0].Count != 3 || east[0].Pos != grid.TileCentre(21, 1) {
		t.Errorf("a map that is used twice spawns %+v and %+v", west, east)
	}
	shares, err := scenery.Decode(land.Land(grid.Cell{}, nil).Scenery)
	if err != nil || len(shares) != 2 {
		t.Fatalf("the cell has %d shares (%v)", len(shares), err)
	}
	_, tilesets, err := scenery.DecodePlan(content.Part(shares[1].Plan))
	if err == nil {
		_, err = scenery.DecodeTileset(content.Part(tilesets[0]))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestPatchReplacesWhatIsUnderIt(t *testing.T) {
	land := newFolder(t, "content.toml", "[[patch]]\nmap = 'maps/camp.tmx'\nat = [-64, 32]",
		"maps/camp.tmx", drawn(144, 64, func(x, y int) bool { return x == 2 && y == 2 }, object(1, "chest", 5, 5))).land()
	wild, covered := demo.Content().Generators[0](1), 0
	for cell := range (grid.Area{MinX: -2, MinY: 1, MaxX: 3, MaxY: 3}).Cells() {
		got, was := land.Land(cell, nil), wild.Land(cell, nil)
		for i, spawn := range was.Spawns {
			if got.Spawns[i].Record != spawn.Record || got.Spawns[i].Covered != (spawn.Pos.X < 80) {
				t.Errorf("%+v became %+v", spawn, got.Spawns[i])
			} else if got.Spawns[i].Covered {
				covered++
			}
		}
		for i := range grid.CellTiles * grid.CellTiles {
			x, y := int(cell.X)*grid.CellTiles+i%grid.CellTiles, int(cell.Y)*grid.CellTiles+i/grid.CellTiles
			if want := x == -62 && y == 34 || x >= 80 && was.Solids.At(x, y); got.Solids.At(x, y) != want {
				t.Fatalf("solid at (%d, %d) is not %v", x, y, want)
			}
		}
	}
	if covered == 0 || land.Start() != wild.Start() {
		t.Errorf("%d spawns were covered, and the start is %v", covered, land.Start())
	}
}

func TestBareMapStartsOnOpenGround(t *testing.T) {
	// The middle is a pocket in a block of wall.
	wall := func(x, y int) bool { return x > 10 && x < 30 && y > 10 && y < 30 && (x != 20 || y != 20) }
	content := newFolder(t, "maps/a.tmx", drawn(40, 40, wall, object(1, "spawn", 15, 15)), "records/apple.toml", "not read").openAt("maps/a.tmx")
	if x, y := grid.TileAt(content.Generators[0](1).Start().Pos); wall(x, y) || x == 20 && y == 20 {
		t.Errorf("the start is (%d, %d)", x, y)
	}
	if _, err := fs.Stat(content.FS, "tiles/tiles.png"); err != nil || !slices.Contains(content.Public, "tiles/tiles.png") {
		t.Errorf("the tileset's image is not public (%v)", err)
	}
	if !slices.Equal(content.Public, slices.Sorted(slices.Values(append(demo.Content().Public, "tiles/tiles.png")))) {
		t.Errorf("it publishes %v", content.Public)
	}
}

func TestOnlyWhatClientsNeedIsPublic(t *testing.T) {
	f := newFolder(t, "content.toml", "icon = 'tiles/tiles.png'", "maps/a.tmx", room(3, 3), "records/ruby.toml", "",
		"scripts/secret.lua", "", "records/notes.txt", "", "tiles/spare.png", "", "sounds/ding.wav", "")
	content := f.open()
	own := slices.DeleteFunc(content.Public, func(name string) bool { return slices.Contains(f.options.Base.Public, name) })
	if !slices.Equal(own, []string{"records/ruby.toml", "sounds/ding.wav", "tiles/tiles.png"}) || content.Icon != "tiles/tiles.png" {
		t.Errorf("it publishes %v, with the icon %q", own, content.Icon)
	}
	for link, target := range map[string]string{"sounds/link.wav": "../scripts/secret.lua", "tiles/tiles.png": newFolder(t).path("tiles/tiles.png")} {
		_ = os.Remove(f.path(link))
		if err := os.Symlink(target, f.path(link)); err != nil {
			t.Skip(err)
		}
		if _, err := pack.Open(f.dir, f.options); err == nil {
			t.Errorf("it opened with a link from %s to %s", link, target)
		}
		f.must(os.Remove(f.path(link)))
		f.start()
	}
}

func TestEmbeddedContentNeedsNoDisk(t *testing.T) {
	f := newFolder(t, "maps/a.tmx", room(3, 3, object(1, "chest", 1, 1, "contents", "2 apple,bread")))
	content, err := pack.OpenFS(os.DirFS(f.dir), pack.Options{Base: demo.Content()})
	f.must(err)
	spawns := content.Generators[0](1).Land(grid.Cell{Space: grid.Named("a")}, nil).Spawns
	if len(spawns) != 1 || len(spawns[0].Contents) != 2 || spawns[0].Contents[0].Count != 2 {
		t.Errorf("it spawns %+v", spawns)
	}
}

func TestCheckNamesFileLineAndRemedy(t *testing.T) {
	if testing.Short() {
		t.Skip("it opens the demo for each case")
	}
	for want, files := range map[string][]string{
		`content.toml:2: |did you mean "title"?`:                   {"content.toml", "# mine\ntitel = 'x'"},
		`content.toml:3: |move it above`:                           {"content.toml", "[[patch]]\nmap = 'maps/a.tmx'\nstart = 'a'"},
		`content.toml:1: there is no terrain|country, flat`:        {"content.toml", "terrain = 'moon'"},
		`content.toml:2: there is no record "aple"|"apple"`:        {"content.toml", "kit = [\n'2 aple']"},
		`content.toml:1: the start is nowhere|"a"`:                 {"content.toml", "start = 'b'"},
		`content.toml:1: a day cannot last|from 0.5`:               {"content.toml", "day_minutes = -1"},
		`content.toml:1: there is no interior "pit"|`:              {"content.toml", "dark = ['pit']"},
		`content.toml:1: the music|is not in the content`:          {"content.toml", "music = '../tune.ogg'"},
		`content.toml:1: "scripts/a.lua" cannot be the font|.ttf`:  {"content.toml", "font = 'scripts/a.lua'"},
		`content.toml:2: there is no record or class|"door"`:       {"content.toml", "[classes]\nwarp = 'dor'"},
		`coin.toml:2: |did you mean "portable"?`:                   {"records/coin.toml", "name = 'x'\nportible = true"},
		`coin.toml:2: stack must be|`:                              {"records/coin.toml", "name = 'x'\nstack = 0"},
		`coin.toml:2: there is no record "berry"|add records`:      {"records/coin.toml", "[source]\nyield = 'berry'\nstock = 1\nregrow_seconds = 1"},
		`coin.toml:1: "chest" cannot be worn|`:                     {"records/coin.toml", "outfit = ['shape', 'chest']"},
		`coin.toml:1: there is no scripts/spin.lua|`:               {"records/coin.toml", "script = 'spin'"},
		`coin.toml:1: there is no sprite "coim"|"coin"`:            {"records/coin.toml", "sprite = 'coim'"},
		`coin.toml:1: there is no attachment point|"head"`:         {"records/coin.toml", "point = 'haed'"},
		`a.tmx:3: the door leads nowhere|there is no map "b"`:      {"maps/a.tmx", room(3, 3, object(1, "door", 1, 1, "to", "b"))},
		`a.tmx:3: the door leads nowhere|has no spawn point "top"`: {"maps/a.tmx", room(3, 3, object(1, "door", 1, 1, "to", "a#top"))},
		`a.tmx:3: the object's class "chets"|"chest"`:              {"maps/a.tmx", room(3, 3, object(1, "chets", 1, 1, "contents", "apple"))},
		`a.tmx:3: "apple" holds 0 stacks|`:                         {"maps/a.tmx", room(3, 3, object(1, "apple", 1, 1, "contents", "apple"))},
		`a.tmx:3: 2 of "bag" are more than|`:                       {"maps/a.tmx", room(3, 3, object(1, "bag", 1, 1, "count", "2"))},
		`a.tmx:3: the chest lies outside the map|`:                 {"maps/a.tmx", room(3, 3, object(1, "chest", 9, 1))},
		`tiles.tsx:1: "gone.png"|missing`:                          {"tiles/tiles.tsx", strings.Replace(tileset, "tiles.png", "gone.png", 1)},
		`a.tmx:1: |width`:                                          {"maps/a.tmx", `<map width="2000000000" height="9" tilewidth="16" tileheight="16"/>`},
		`a.tmx:3: the object's class "hne"|"hen"`:                  {"maps/a.tmx", room(3, 3, object(1, "hne", 1, 1), object(2, "zone", 1, 1))},
		`a.tmx:3: the property "content"|"contents"`:               {"maps/a.tmx", room(3, 3, object(1, "chest", 1, 1, "content", "apple", "colour", "red"))},
		`a.tmx:3: the spawn point has no free|`:                    {"maps/a.tmx", drawn(3, 3, func(int, int) bool { return true }, object(1, "spawn", 1, 1))},
		`a.tmx:4: the object has the id 1|line 3`:                  {"maps/a.tmx", room(3, 3, object(1, "bag", 1, 1), object(1, "bag", 2, 1))},
		`content.toml:2: |placed twice`:                            {"content.toml", strings.Repeat("[[patch]]\nmap = 'maps/a.tmx'\n", 2)},
		`a.ttf: the file is not a TrueType|`:                       {"content.toml", "font = 'a.ttf'", "a.ttf", "text"},
		`a.ogg: the file is not Ogg Vorbis|`:                       {"content.toml", "music = 'a.ogg'", "a.ogg", "OggS OpusHead"},
		`a.wav: the file is not a WAV|`:                            {"sounds/a.wav", "", "sounds/b.wav", "RIFF....WAVE"},
		`Talking-Hat.toml: |rename the file`:                       {"records/Talking-Hat.toml", "sprite = 'coin'"},
		`cup.toml: the record is not read|records/cup.toml`:        {"records/kitchen/cup.toml", ""},
		`b.json: the map is not used|interiors`:                    {"maps/b.json", `{"orientation":"orthogonal"}`, "maps/set.json", `{"tilewidth":16,"tileheight":16}`},
		`b.world:1: |cycle`:                                        {"maps/b.world", `{"maps":[{"fileName":"b.world"}]}`},
	} {
		f := newFolder(t, "maps/a.tmx", room(3, 3))
		f.write(files...)
		// A map's faults must also come from the cache.
		for range 1 + strings.Count(want, "a.tmx:3") {
			faults, err := pack.Check(f.dir, f.options)
			where, rest, _ := strings.Cut(want, "|")
			if err != nil || len(faults) != 1 || faults[0].Remedy == "" ||
				!strings.Contains(faults[0].Error(), where) || !strings.Contains(faults[0].Error(), rest) {
				t.Errorf("got %v (%v), want %s", faults, err, want)
			}
		}
	}
}

func TestDemoIsSound(t *testing.T) {
	faults, err := pack.Check("../demo/content", pack.Options{Base: demo.Content(), Cache: t.TempDir()})
	if err != nil || len(faults) > 0 {
		t.Errorf("%v (%v)", faults, err)
	}
}

func TestTheBasesMusicPlaysUnlessTheManifestTurnsItOff(t *testing.T) {
	f := newFolder(t)
	inherited := f.options.Base.Music
	if got := f.open().Music; got != inherited || got == "" {
		t.Errorf("by default the music is %q", got)
	}
	f.write("content.toml", "music = ''")
	if content := f.open(); content.Music != "" || slices.Contains(content.Public, inherited) {
		t.Errorf("the music is %q, and clients are sent %v", content.Music, content.Public)
	}
}
