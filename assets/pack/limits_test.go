package pack_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/world/grid"
)

// row returns a world that has a.tmx several times.
func row(times int) string {
	var places []string
	for i := range times {
		places = append(places, fmt.Sprintf(`{"fileName":"a.tmx","x":%d,"y":0}`, 16*i))
	}
	return `{"maps":[` + strings.Join(places, ",") + `]}`
}

func (f *folder) refused(want string) {
	f.t.Helper()
	if _, err := pack.Open(f.dir, f.options); !strings.Contains(fmt.Sprint(err), want) {
		f.t.Errorf("opening gave %v, want %s", err, want)
	}
}

func TestTooManyMapsAreRefused(t *testing.T) {
	newFolder(t, "content.toml", strings.Repeat("[[patch]]\nmap='maps/w.world'\n", 2000),
		"maps/a.tmx", room(1, 1), "maps/w.world", row(5000)).refused("more than 100000 maps")
}

func TestTooManyTilesAreRefusedBeforeAnyIsUnpacked(t *testing.T) {
	// Unpacking would find that the data is short.
	f := newFolder(t, "maps/a.tmx", strings.ReplaceAll(room(3, 3), `"3"`, `"2000"`), "maps/w.world", row(537))
	f.refused("more than 2147483648 tiles")
	f.write("maps/w.world", row(536))
	f.refused("is faulty")
}

func TestLargeAndSmallMapsAreAllCompiled(t *testing.T) {
	vast := strings.Replace(room(3, 3, object(1, "chest", 2500, 1)), `width="3" height="3"`, `width="3000" height="3000"`, 1)
	land := newFolder(t, "maps/a.tmx", vast, "maps/b.tmx", room(3, 3)).land()
	if spawns := land.Land(grid.CellOfTile(grid.Named("a"), 2500, 1), nil).Spawns; len(spawns) != 1 || !slices.Equal(land.Maps(), []string{"a", "b"}) {
		t.Errorf("the maps are %v, and the large one has %+v", land.Maps(), spawns)
	}
}

func TestPatternsFollowNoCycle(t *testing.T) {
	f := newFolder(t, "content.toml", "interiors = ['*/?.tmx']", "rooms/a.tmx", room(3, 3))
	for i := range 8 {
		if err := os.Symlink(".", f.path(fmt.Sprint("link", i))); err != nil {
			t.Skip(err)
		}
	}
	if names := f.land().Maps(); !slices.Equal(names, []string{"rooms/a"}) {
		t.Errorf("the maps are %v", names)
	}
	f.write("content.toml", "interiors = ['*/*/*/*/*/*/*/*/a.tmx']")
	f.refused("no map matches")
}

func TestOpeningCanBeInterrupted(t *testing.T) {
	f := newFolder(t, "maps/a.tmx", room(3, 3), "scripts/a.lua", "")
	for _, try := range []func() error{
		func() error { _, err := pack.Open(f.dir, f.options); return err },
		func() error { _, err := pack.Check(f.dir, f.options); return err },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		f.options.Context, f.options.CheckScript = ctx, func(fs.FS, string, []byte) error { cancel(); return nil }
		if err := try(); !errors.Is(err, context.Canceled) || len(f.cached()) > 1 {
			t.Errorf("it gave %v, and wrote %v", err, f.cached())
		}
	}
	loader := tiled.NewLoader(os.DirFS(f.dir))
	loader.Context = f.options.Context
	if _, err := loader.Map("maps/a.tmx"); !strings.Contains(fmt.Sprint(err), "interrupted") {
		t.Errorf("reading one map gave %v", err)
	}
}

func TestOneBadKeyHidesNoOtherFault(t *testing.T) {
	f := newFolder(t, "content.toml", "kti = [\n'apple',\n]\ntitle = 3\n[clases]\nwarp = 'door'", "maps/a.tmx", room(3, 3, object(1, "door", 1, 1)))
	faults, err := pack.Check(f.dir, f.options)
	f.must(err)
	var lines []int
	for _, fault := range faults {
		lines = append(lines, fault.Line)
	}
	if slices.Sort(lines); !slices.Equal(lines, []int{1, 3, 4, 5}) {
		t.Errorf("the faults are %q", faults)
	}
}
