package solo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/assets/scenery"
	"github.com/farfield-engine/farfield/assets/tiled"
	"github.com/farfield-engine/farfield/assets/tiled/picture"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world/grid"
)

// patience only keeps a lost edit from hanging the test.
const patience = time.Minute

// field is a map of 4×4 tiles, all the same.
func field(gid int) string {
	return `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="../tiles/sheet.png"/></tileset>
<layer width="4" height="4"><data encoding="csv">` + strings.Repeat(fmt.Sprint(gid, ","), 15) + fmt.Sprint(gid) + `</data></layer>
</map>`
}

func sheet(t *testing.T, shade uint8) string {
	pixels := image.NewGray(image.Rect(0, 0, 32, 32))
	pixels.Pix[0] = shade
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// workshop is a content folder with a game running in it.
type workshop struct {
	*Host
	t      *testing.T
	dir    string
	player *client.Client
	// admins counts the admin addresses that are open. spoil breaks the next content.
	admins atomic.Int32
	spoil  atomic.Bool
}

type adminPages struct{ open *atomic.Int32 }

func (a adminPages) Close() error {
	a.open.Add(-1)
	return nil
}

func newWorkshop(t *testing.T, path string) *workshop {
	t.Parallel()
	w := &workshop{t: t, dir: t.TempDir()}
	w.save("content.toml", `exterior = "maps/field.tmx"`)
	w.save("maps/field.tmx", field(1))
	w.save("tiles/sheet.png", sheet(t, 1))
	path, cache := filepath.Join(w.dir, path), t.TempDir()
	var err error
	w.Host, err = Start(Config{
		Path: path, Server: server.Config{Data: filepath.Join(w.dir, "save"), Log: slog.New(slog.DiscardHandler)},
		Open: func(warn func(tiled.Faults)) (assets.Content, error) {
			content, err := pack.Open(path, pack.Options{Base: demo.Content(), Cache: cache, Warn: warn})
			if w.spoil.Load() {
				content.Generators = nil
			}
			return content, err
		},
		Admin: func(*server.Server) (io.Closer, error) {
			if w.admins.Add(1) > 1 {
				return nil, errors.New("the address is taken")
			}
			return adminPages{&w.admins}, nil
		},
	})
	w.must(err)
	w.player = client.Connect(context.Background(), client.Config{Name: "Ann", Dial: w.Dial})
	t.Cleanup(func() {
		w.player.Close()
		if err := w.Close(); err != nil || w.admins.Load() != 0 {
			t.Errorf("closing left %d admin addresses: %v", w.admins.Load(), err)
		}
	})
	w.await("the first map", func() bool { return w.tile() == 1 })
	return w
}

func (w *workshop) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workshop) save(name, text string) {
	path := filepath.Join(w.dir, name)
	w.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (w *workshop) await(what string, ready func() bool) {
	w.t.Helper()
	for start := time.Now(); !ready(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			w.t.Fatalf("%s never came: %v, %+v", what, w.Fault(), w.player.Status())
		}
	}
}

// tile returns what the map is made of, or zero unless the player can move.
func (w *workshop) tile() picture.GID {
	shares, _ := scenery.Decode(w.player.Scenery(grid.Cell{}))
	if len(shares) == 0 || w.player.Status().Phase != client.Playing {
		return 0
	}
	return shares[0].Cell.Layers[0].GIDs[0]
}

func (w *workshop) running(name string) string {
	data, _ := fs.ReadFile(w.Content().FS, name)
	return string(data)
}

func (w *workshop) awaitFault(text string) {
	w.t.Helper()
	w.await("a fault in "+text, func() bool { return strings.Contains(fmt.Sprint(w.Fault()), text) })
}

func TestEditsTakeEffectAndThePlayerStaysPut(t *testing.T) {
	w := newWorkshop(t, ".")
	corner := grid.Spot{Pos: gmath.Vec{X: 3.5, Y: 0.5}}
	_, err := w.player.Teleport(corner).Wait(t.Context())
	w.must(err)

	w.save("maps/field.tmx.draft", field(2))
	w.must(os.Rename(filepath.Join(w.dir, "maps/field.tmx.draft"), filepath.Join(w.dir, "maps/field.tmx")))
	w.await("a map saved by renaming", func() bool { return w.tile() == 2 })
	if got := w.player.Avatar().Spot; got != corner {
		t.Errorf("the player is at %v, and was at %v", got, corner)
	}
	for _, name := range []string{"First", "Second"} {
		record := fmt.Sprintf("name = %q\n", name)
		w.save("records/cup.toml", record)
		w.await("a record in a new folder", func() bool { return w.running("records/cup.toml") == record })
	}
	if w.Fault() != nil {
		t.Error(w.Fault())
	}
}

func TestABrokenEditLeavesTheLastGoodVersion(t *testing.T) {
	w := newWorkshop(t, ".")
	good := sheet(t, 1)
	w.save("tiles/sheet.png", good[:len(good)-20])
	w.awaitFault("sheet.png")
	w.save("maps/field.tmx", field(2)[:200])
	w.awaitFault("field.tmx:2")
	if w.tile() != 1 || w.running("tiles/sheet.png") != good || w.player.Status().Logins != 1 {
		t.Errorf("the game was disturbed: %+v", w.player.Status())
	}
	w.save("tiles/sheet.png", good)
	w.save("maps/field.tmx", field(3))
	w.await("the mended map", func() bool { return w.tile() == 3 && w.Fault() == nil })
}

func TestMinorFaultsShowUntilTheyAreMended(t *testing.T) {
	w := newWorkshop(t, ".")
	w.save("maps/field.tmx", strings.Replace(field(2), "</map>", `<objectgroup><object id="1" type="hne"/></objectgroup></map>`, 1))
	warned := func() bool { return strings.Contains(fmt.Sprint(w.Warning()), `field.tmx:4: the object's class "hne"`) }
	w.await("the warning", func() bool { return w.tile() == 2 && warned() })
	w.save("records/Cup.txt.toml", "")
	w.awaitFault("Cup.txt.toml")
	w.must(os.Remove(filepath.Join(w.dir, "records/Cup.txt.toml")))
	w.await("the next edit", func() bool { return w.Fault() == nil })
	if !warned() {
		t.Errorf("after an edit elsewhere the warning is %v", w.Warning())
	}
	w.save("maps/field.tmx", field(3))
	w.await("the mended map", func() bool { return w.tile() == 3 && w.Warning() == nil })
}

func TestASnapshotKeepsTextsFirstAndLogsWhatElseChanges(t *testing.T) {
	files := fstest.MapFS{"a.png": {Data: []byte("1234")}, "records/a.toml": {Data: []byte("old")}, "scripts/a.lua": {Data: []byte("old")},
		"scripts/lib/a.lua": {Data: []byte("o")}}
	var log bytes.Buffer
	kept, err := Snapshot(assets.Content{FS: files, Public: []string{"a.png", "records/a.toml"}}, 8, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := fs.ReadFile(kept, "a.png"); string(data) != "1234" || log.Len() > 0 {
		t.Errorf("the image is %q, and the log says %s", data, &log)
	}
	for name, want := range map[string]string{"a.png": "edited", "records/a.toml": "old", "scripts/a.lua": "old", "scripts/lib/a.lua": "o"} {
		files[name] = &fstest.MapFile{Data: []byte("edited")}
		for range 2 {
			if data, _ := fs.ReadFile(kept, name); string(data) != want {
				t.Errorf("%s is %q, want %q", name, data, want)
			}
		}
	}
	if strings.Count(log.String(), "file=") != 1 || !strings.Contains(log.String(), "file=a.png") {
		t.Errorf("the log says %s", &log)
	}
}

func TestContentThatCannotStartGivesWayToTheLastThatDid(t *testing.T) {
	w := newWorkshop(t, ".")
	w.spoil.Store(true)
	w.save("maps/field.tmx", field(2))
	w.await("the fault", func() bool { return w.Fault() != nil })
	w.await("the old map", func() bool { return w.player.Status().Logins > 1 && w.tile() == 1 })
}

func TestABareMapFollowsTilesetsAboveIt(t *testing.T) {
	w := newWorkshop(t, "maps/field.tmx")
	w.save("tiles/sheet.png", sheet(t, 2))
	w.await("the image", func() bool { return w.running("tiles/sheet.png") == sheet(t, 2) })
}
