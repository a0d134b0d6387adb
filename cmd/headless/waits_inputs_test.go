//go:build linux

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/assets/pack"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/ref"
	"github.com/farfield-engine/farfield/world/store"
)

// The most that the engine allows.
const (
	fullCell      = 512
	fullChest     = 256
	fullInventory = 1023
)

// scale is the size of a save. Its character Ann stands at the start beside a crate,
// and along the road east lie heaps, of 3×3 cells of pebbles each.
type scale struct {
	name                            string
	heaps, perCell, carried, stacks int
	// crowd is how many log in at once.
	crowd int
}

var (
	smallSave = scale{"new world", tries, 0, 0, 1, 1}
	largeSave = scale{"a million instances", 217, fullCell, fullInventory, fullChest, 500}
)

func (s scale) instances() int { return s.heaps*9*s.perCell + 1 + s.carried + 1 + s.stacks }

var annsToken = []byte(strings.Repeat("t", 32))

// crateRef is the RefNum of the crate.
const crateRef = ref.Num(1)

func startSpot() grid.Spot {
	generators := demo.Content().Generators
	return generators[len(generators)-1](1).Start()
}

func heapSpot(heap int) grid.Spot {
	return grid.Spot{Pos: startSpot().Pos.Add(gmath.Vec{X: float64((heap + 1) * 20 * grid.CellTiles)})}
}

// write makes the save, and returns its folder.
func (s scale) write(b *testing.B) string {
	data := b.TempDir()
	save, err := store.Open(data, store.Options{Seed: new(int64(1)), Generators: len(demo.Content().Generators)})
	must(b, err)
	var batch store.Batch
	batch.Reserve = crateRef
	add := func(row store.Row) ref.Num {
		row.Ref, row.Count = batch.Reserve, 1
		batch.Rows = append(batch.Rows, row)
		batch.Reserve++
		return row.Ref
	}
	commit := func() {
		must(b, save.Wait(b.Context(), save.Submit(batch)))
		batch = store.Batch{Reserve: batch.Reserve}
	}
	add(store.Row{Record: "crate", Spot: startSpot()})
	for range s.stacks {
		add(store.Row{Record: "straw-hat", Holder: crateRef})
	}
	// Each of Ann's 48 stacks is a backpack, which holds 12 more.
	holders := []ref.Num{add(store.Row{Record: assets.PlayerRecord, Name: "Ann", Spot: startSpot()})}
	for i := range s.carried {
		holders = append(holders, add(store.Row{Record: "backpack", Holder: holders[max(i-48+12, 0)/12]}))
	}
	hash := sha256.Sum256(annsToken)
	batch.Characters = []store.Character{{Key: "ann", Name: "Ann", Ref: holders[0], TokenHashes: [][]byte{hash[:]}, Operator: true}}
	for heap := range s.heaps {
		middle := heapSpot(heap).Cell()
		for i := range 9 * s.perCell {
			cell, tile := i%9, i/9*2
			add(store.Row{Record: "pebble", PlacedAt: 1, Spot: grid.Spot{Pos: gmath.Vec{
				X: float64((int(middle.X)+cell%3-1)*grid.CellTiles+tile%grid.CellTiles) + 0.5,
				Y: float64((int(middle.Y)+cell/3-1)*grid.CellTiles+tile/grid.CellTiles) + 0.5,
			}}})
		}
		commit()
	}
	must(b, save.Close())
	return data
}

func writeFile(b *testing.B, path, text string) {
	must(b, os.MkdirAll(filepath.Dir(path), 0o700))
	must(b, os.WriteFile(path, []byte(text), 0o600))
}

// demoWithCrate is the demo and a chest of the largest size.
func demoWithCrate(b *testing.B) string {
	dir := b.TempDir()
	must(b, os.CopyFS(dir, demo.Content().FS))
	writeFile(b, filepath.Join(dir, "records/crate.toml"), fmt.Sprintf("name = 'Crate'\nsprite = 'chest'\ncapacity = %d\n", fullChest))
	return dir
}

// mapsFolder is a new content folder with some interiors added.
func mapsFolder(b *testing.B, interiors int) string {
	dir := b.TempDir()
	must(b, pack.Create(dir))
	for i := range interiors {
		writeFile(b, filepath.Join(dir, fmt.Sprintf("maps/hall-%d.tmx", i)), hall(i))
	}
	return dir
}

// hall is one of many different maps, of 100×100 tiles in two layers.
func hall(variant int) string {
	const side = 100
	floor, walls := make([]string, side*side), make([]string, side*side)
	for i := range floor {
		floor[i], walls[i] = "3", "0"
		if x, y := i%side, i/side; y > 10 && (x*x*31+y*y*17+x*y+variant)%53 == 0 {
			walls[i] = "5"
		}
	}
	return fmt.Sprintf(`<map orientation="orthogonal" width="%[1]d" height="%[1]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../tiles/ground.tsx"/>
<layer width="%[1]d" height="%[1]d"><data encoding="csv">%s</data></layer>
<layer width="%[1]d" height="%[1]d"><data encoding="csv">%[3]s</data></layer>
<objectgroup><object id="1" type="spawn" x="64" y="64"/><object id="2" type="chest" x="96" y="64"/></objectgroup>
</map>`, side, strings.Join(floor, ","), strings.Join(walls, ","))
}
