package pack_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/servertest"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// visit is Ann playing on a save.
type visit struct {
	*servertest.Trial
	*client.Client
	t *testing.T
}

// play returns the server's log.
func play(t *testing.T, content assets.Content, data string, do func(visit)) string {
	t.Helper()
	var log bytes.Buffer
	config := server.Config{Content: content, Data: data, Seed: new(int64(1)), Sandbox: true, Log: slog.New(slog.NewTextHandler(&log, nil))}
	servertest.Run(t, config, func(t *testing.T, trial *servertest.Trial) {
		v := visit{trial, trial.Join("Ann"), t}
		v.Wait(time.Second)
		do(v)
	})
	return log.String()
}

func (v visit) seen(record string) []client.Thing {
	return slices.DeleteFunc(v.Things(nil), func(thing client.Thing) bool { return thing.Record != record })
}

func (v visit) only(record string) client.Thing {
	v.t.Helper()
	things := v.seen(record)
	if len(things) != 1 {
		v.t.Fatalf("there are %d of %s in sight, want 1", len(things), record)
	}
	return things[0]
}

func (v visit) carried(record string) ref.Num {
	for _, item := range v.Inventory() {
		if item.Record == record {
			return ref.Num(item.Ref)
		}
	}
	return 0
}

// stow puts something of Ann's into a container, and returns that.
func (v visit) stow(record, container string) ref.Num {
	into := v.only(container).Ref
	v.Confirm(v.Use(into))
	v.Confirm(v.Move(v.carried(record), 0, into))
	return into
}

func (v visit) inside(container ref.Num) (records []string) {
	v.Confirm(v.Use(container))
	for _, item := range v.Opened().GetItems() {
		if ref.Num(item.Holder) == container {
			records = append(records, item.Record)
		}
	}
	slices.Sort(records)
	return records
}

func find(t *testing.T, content assets.Content, data string, q store.Query) (matches []store.Match) {
	t.Helper()
	save, err := store.OpenReader(data)
	if err != nil {
		t.Fatal(err)
	}
	defer save.Close()
	for match, err := range world.Find(t.Context(), save, content, q) {
		if err != nil {
			t.Fatal(err)
		}
		matches = append(matches, match)
	}
	return matches
}

func barrelFolder(t *testing.T, objects ...string) (f *folder, edit func(...string), data string) {
	f = newFolder(t, "content.toml", "kit = ['coin']", "records/barrel.toml", "portable = true\ncapacity = 4")
	edit = func(objects ...string) {
		f.write("maps/a.tmx", room(60, 9, append(objects, object(99, "spawn", 31, 4))...))
	}
	edit(objects...)
	return f, edit, t.TempDir()
}

func TestNewObjectIDDoublesNothing(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "barrel", 30, 4))
	var old ref.Num
	play(t, f.open(), data, func(v visit) { old = v.stow("coin", "barrel") })

	edit(object(2, "barrel", 30, 4))
	log := play(t, f.open(), data, func(v visit) {
		if barrel := v.only("barrel"); barrel.Ref == old || len(v.inside(barrel.Ref)) > 0 {
			t.Errorf("the barrel is the old one, %v", barrel.Ref)
		}
	})
	if kept := find(t, f.open(), data, store.Query{Ref: old}); len(kept) != 1 || !kept[0].Unmatched || !strings.Contains(log, old.String()) {
		t.Errorf("the old row is %+v, and the log says %s", kept, log)
	}

	edit(object(1, "barrel", 30, 4))
	play(t, f.open(), data, func(v visit) {
		if held := v.inside(v.only("barrel").Ref); !slices.Equal(held, []string{"coin"}) {
			t.Errorf("the barrel came back with %v", held)
		}
	})
}

func TestWhatWasCarriedAwayOutlastsItsObject(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "barrel", 30, 4), object(2, "bag", 32, 4))
	play(t, f.open(), data, func(v visit) {
		v.Confirm(v.Take(v.only("barrel").Ref))
		v.Confirm(v.Take(v.only("bag").Ref))
		v.Confirm(v.Move(v.carried("bag"), 0, 0))
	})
	for _, objects := range [][]string{{object(1, "barrel", 33, 4), object(2, "bag", 28, 4)}, nil} {
		edit(objects...)
		play(t, f.open(), data, func(v visit) {
			if bag := v.only("bag"); v.carried("barrel") == 0 || len(v.seen("barrel")) > 0 || bag.Pos.X < 30 {
				t.Errorf("Ann has %v, and sees %+v", v.Inventory(), v.Things(nil))
			}
		})
	}
}

func TestChangedObjectFollowsItsMap(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "barrel", 30, 4))
	play(t, f.open(), data, func(v visit) { v.stow("coin", "barrel") })
	for _, x := range []int{32, 30} {
		edit(object(1, "barrel", x, 4))
		if coins := find(t, f.open(), data, store.Query{Record: "coin"}); len(coins) != 1 || coins[0].Spot.Pos != grid.TileCentre(x, 4) {
			t.Errorf("a search finds %+v", coins)
		}
		play(t, f.open(), data, func(v visit) {
			if barrel := v.only("barrel"); barrel.Pos != grid.TileCentre(x, 4) || len(v.inside(barrel.Ref)) != 1 {
				t.Errorf("the barrel is at %v, or is empty", barrel.Pos)
			}
		})
	}
}

func TestEditedContentsDoubleNothing(t *testing.T) {
	f, edit, data := barrelFolder(t, object(1, "barrel", 30, 4, "contents", "apple"))
	play(t, f.open(), data, func(v visit) {
		v.inside(v.only("barrel").Ref)
		v.Confirm(v.Take(ref.Num(v.Opened().GetItems()[0].Ref)))
	})
	edit(object(1, "barrel", 30, 4, "contents", "bread, apple"))
	if apples := find(t, f.open(), data, store.Query{Record: "apple"}); len(apples) != 1 || apples[0].Owner != "Ann" {
		t.Errorf("the apples are %+v", apples)
	}
	bread := find(t, f.open(), data, store.Query{Record: "bread"})
	if len(bread) != 1 || !reflect.DeepEqual(find(t, f.open(), data, store.Query{Ref: bread[0].Ref}), bread) {
		t.Errorf("untouched bread is found as %+v, or not by its RefNum", bread)
	}
}

func TestContainerReturnsWithItsContent(t *testing.T) {
	f, _, data := barrelFolder(t, object(1, "barrel", 30, 4, "contents", "apple, bread"))
	var barrel ref.Num
	play(t, f.open(), data, func(v visit) { barrel = v.stow("coin", "barrel") })
	play(t, demo.Content(), data, func(visit) {})
	// A map that sorts first would take the number, if that had been given up.
	play(t, newFolder(t, "maps/0.tmx", room(9, 9)).open(), data, func(visit) {})
	f.write("maps/0.tmx", room(9, 9))
	play(t, f.open(), data, func(v visit) {
		v.Confirm(v.Visit(grid.Named("a")))
		v.Wait(time.Second)
		if v.only("barrel").Ref != barrel || !slices.Equal(v.inside(barrel), []string{"apple", "bread", "coin"}) {
			t.Errorf("%v came back as %v, with %v", barrel, v.only("barrel").Ref, v.inside(barrel))
		}
	})
}

func TestPlayerOutlastsTheirMap(t *testing.T) {
	f, _, data := barrelFolder(t, object(1, "barrel", 30, 4))
	play(t, f.open(), data, func(v visit) { v.Confirm(v.Take(v.only("barrel").Ref)) })
	f.must(os.Remove(f.path("maps/a.tmx")))
	f.must(os.Remove(f.path("records/barrel.toml")))
	f.write("maps/b.tmx", room(9, 9, object(1, "spawn", 2, 3)))
	play(t, f.open(), data, func(v visit) {
		if at := v.Avatar().Spot; at != spot(grid.Named("b"), 2, 3) || !v.Free(2, 3) || v.carried("barrel") == 0 || v.carried("coin") == 0 {
			t.Errorf("Ann is at %v with %v", at, v.Inventory())
		}
	})
}

func TestWrongContentDoesADemoSaveNoHarm(t *testing.T) {
	data, game := t.TempDir(), demo.Content()
	play(t, game, data, func(v visit) {
		v.Confirm(v.Move(v.carried("bag"), 0, 0))
		v.Confirm(v.Teleport(spot(grid.Exterior, 900, 16)))
	})
	before := find(t, game, data, store.Query{})
	play(t, newFolder(t, "maps/a.tmx", room(64, 64, object(1, "chest", 3, 3))).openAt("maps/a.tmx"), data, func(v visit) { v.Wait(time.Minute) })
	copies, _ := filepath.Glob(filepath.Join(data, "backup-*"))
	if len(copies) != 1 || !reflect.DeepEqual(find(t, game, copies[0], store.Query{}), before) {
		t.Errorf("none of %v has the save as it was", copies)
	}
	// Only Ann has moved, since the map has nowhere like her place.
	after := find(t, game, data, store.Query{})
	if !slices.EqualFunc(before, after, func(was, is store.Match) bool {
		if was.Owner != "" || was.Record == assets.PlayerRecord {
			was.Spot = is.Spot
		}
		return was == is
	}) {
		t.Errorf("the save had\n%+v\nand now has\n%+v", before, after)
	}
}
