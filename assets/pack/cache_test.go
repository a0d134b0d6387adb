package pack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/world/blob"
	"github.com/farfield-engine/farfield/world/grid"
)

func (f *folder) cached() []string {
	files, err := filepath.Glob(filepath.Join(f.options.Cache, "*", "*"))
	f.must(err)
	return files
}

// compiles opens the content, and counts the maps that it writes to the cache.
func (f *folder) compiles() (n int) {
	long := time.Unix(1e9, 0)
	for _, file := range f.cached() {
		f.must(os.Chtimes(file, long, long))
	}
	content := f.open()
	defer content.Close()
	for _, file := range f.cached() {
		var hash blob.Hash
		info, err := os.Stat(file)
		if f.must(err); info.ModTime() != long && hash.UnmarshalText([]byte(info.Name())) == nil && content.Part(hash) == nil {
			n++
		}
	}
	return n
}

func TestOnlyWhatChangedIsCompiled(t *testing.T) {
	f := newFolder(t, "tiles/other.tsx", tileset, "maps/a.tmx", room(3, 3), "maps/b.tmx", room(4, 4, object(1, "ruby", 1, 1)),
		"maps/c.tmx", strings.Replace(room(5, 5), "tiles.tsx", "other.tsx", 1))
	for _, step := range []struct {
		want  int
		files []string
	}{
		{3, nil}, {0, nil}, {0, []string{"content.toml", "title = 'x'"}},
		{1, []string{"maps/a.tmx", room(3, 4)}},
		{1, []string{"records/ruby.toml", ""}},
		{2, []string{"tiles/tiles.tsx", strings.Replace(tileset, `id="1"`, `id="0"`, 1)}},
		{0, nil},
	} {
		f.write(step.files...)
		if got := f.compiles(); got != step.want {
			t.Errorf("after writing %.40q it compiled %d maps, want %d", step.files, got, step.want)
		}
	}
	if land := f.land(); !solid(land, grid.Named("a"), 1, 1) || solid(land, grid.Named("c"), 1, 1) {
		t.Error("the tileset's edit did not reach exactly its own maps")
	}
	if files := f.cached(); len(files) != 6 {
		t.Errorf("the cache keeps %d files, want 3 maps, a tileset, an index and a lock", len(files))
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	f := newFolder(t, "maps/a.tmx", drawn(40, 5, func(x, y int) bool { return x == y }, object(1, "chest", 1, 2, "contents", "apple")))
	read := func(content assets.Content) (assets.Land, []byte) {
		land := content.Generators[0](1).Land(grid.Cell{Space: grid.Named("a")}, nil)
		f.must(land.Err)
		shares, err := scenery.Decode(land.Scenery)
		f.must(err)
		_, tilesets, err := scenery.DecodePlan(content.Part(shares[0].Plan))
		f.must(err)
		return land, content.Part(tilesets[0])
	}
	running := f.open()
	want, wantPart := read(running)
	for _, file := range f.cached() {
		whole, err := os.ReadFile(file)
		f.must(err)
		for at := 0; at < len(whole); at += 37 {
			damaged := append([]byte(nil), whole...)
			damaged[at] ^= 0x10
			f.must(os.WriteFile(file, damaged[:len(whole)-at%2*at], 0o666))
			content := running
			if filepath.Base(file) == "index" {
				content = f.open()
			}
			if got, part := read(content); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(part, wantPart) {
				t.Fatalf("damage at byte %d of %s was read as %+v", at, file, got)
			}
		}
	}
	f.must(os.RemoveAll(f.options.Cache))
	if got, _ := read(running); !reflect.DeepEqual(got, want) {
		t.Errorf("without its cache it read %+v", got)
	}
}

func TestOpenContentOutlivesEdits(t *testing.T) {
	f := newFolder(t, "maps/a.tmx", room(3, 3))
	old := f.land()
	for size := 4; size < 7; size++ {
		f.write("maps/a.tmx", room(size, size))
		var others sync.WaitGroup
		for range 3 {
			others.Go(func() {
				content, err := pack.Open(f.dir, f.options)
				if err != nil || solid(content.Generators[0](1), grid.Named("a"), size-1, 0) {
					t.Errorf("the edit did not show (%v)", err)
				}
				_ = content.Close()
			})
		}
		others.Wait()
	}
	if land := old.Land(grid.Cell{Space: grid.Named("a")}, nil); land.Err != nil || land.Solids.At(2, 0) || !land.Solids.At(3, 0) {
		t.Errorf("the first version changed (%v)", land.Err)
	}
}

// BenchmarkManyMaps opens 10,000 maps of 100×100 tiles, after its first start and
// after an edit. FARFIELD_MANY_MAPS names a folder to keep them in, for a server.
func BenchmarkManyMaps(b *testing.B) {
	const side = 100
	f := newFolder(b)
	if dir := os.Getenv("FARFIELD_MANY_MAPS"); dir != "" {
		f.dir = dir
		f.start()
	}
	mapAt := func(i int) (string, string) {
		return fmt.Sprintf("maps/m_%d_%d.tmx", i%side, i/side), drawn(side, side, func(x, y int) bool { return (x*x*31+y*y*17+x*y+i)%53 == 0 },
			object(1, "spawn", 50, 50), object(2, "chest", 40, 40, "contents", "3 apple"), object(3, "hen", 70, 20),
			object(4, "door", 60, 60, "to", fmt.Sprintf("m_%d_%d", (i+1)%side, i/side)))
	}
	for i := range side * side {
		f.write(mapAt(i))
	}
	f.write("maps/all.world", `{"patterns":[{"regexp":"m_(\\d+)_(\\d+)\\.tmx","multiplierX":1600,"multiplierY":1600}]}`)
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			f.must(os.RemoveAll(f.options.Cache))
			f.must(f.open().Close())
		}
	})
	b.Run("second", func(b *testing.B) {
		for b.Loop() {
			f.must(f.open().Close())
		}
	})
	b.Run("edited", func(b *testing.B) {
		for b.Loop() {
			f.write(mapAt(0))
			f.must(f.open().Close())
		}
	})
}
