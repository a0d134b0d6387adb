package demo

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

func newRecords() *assets.Records {
	return assets.NewRecords(Content().FS, func() time.Duration { return 0 })
}

func record(t *testing.T, records *assets.Records, id string) *assets.Record {
	t.Helper()
	r, err := records.Get(id)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// blocked returns a cell's solid tiles, with those of its solid spawns.
func blocked(t *testing.T, records *assets.Records, land assets.Land) grid.Solids {
	t.Helper()
	for _, s := range land.Spawns {
		if record(t, records, s.Record).Solid {
			land.Solids.Set(grid.TileAt(s.Pos))
		}
	}
	return land.Solids
}

// samples are areas at the origin and in two far corners of the exterior.
func samples(side int32) []grid.Area {
	const edge = grid.EdgeCells
	return []grid.Area{
		{MinX: -side / 2, MinY: -side / 2, MaxX: side / 2, MaxY: side / 2},
		{MinX: edge - side, MinY: -edge, MaxX: edge, MaxY: side - edge},
		{MinX: -edge, MinY: edge - side, MaxX: side - edge, MaxY: edge},
	}
}

// flood returns the tiles of a cell that can be walked to from one of them.
func flood(solids grid.Solids, x, y int) (reached grid.Solids) {
	var visit func(x, y int)
	visit = func(x, y int) {
		if min(x, y) < 0 || max(x, y) >= grid.CellTiles || solids.At(x, y) || reached.At(x, y) {
			return
		}
		reached.Set(x, y)
		visit(x-1, y)
		visit(x+1, y)
		visit(x, y-1)
		visit(x, y+1)
	}
	visit(x, y)
	return reached
}

func TestNothingBlocksTheRoadEast(t *testing.T) {
	records := newRecords()
	for seed := range int64(30) {
		g := newCountry(seed - 5)
		for _, first := range []int32{-1, 40_000, grid.EdgeCells - 14} {
			for x := first; x < first+14; x++ {
				land := g.Land(grid.Cell{X: x})
				solids := blocked(t, records, land)
				if solids[15]|solids[16]|solids[17] != 0 {
					t.Fatalf("seed %d: the road is blocked in cell %d", seed-5, x)
				}
				if (x == -1 || x == 0) && solids[14]|solids[18]|solids[19] != 0 {
					t.Fatalf("seed %d: the street is blocked in cell %d", seed-5, x)
				}
				box{0, 15, 31, 17}.each(func(tx, ty int) {
					if ground := land.Layers[0].At(tx, ty); ground != tiles.Road && ground != tiles.Cobbles && land.Layers[1].At(tx, ty) != tiles.BridgeEastWest {
						t.Fatalf("seed %d: cell %d has no road at (%d, %d)", seed-5, x, tx, ty)
					}
				})
			}
		}
	}
}

func TestTheRoadEastPassesWoodWaterAndVillages(t *testing.T) {
	for seed := range int64(50) {
		seen := map[grid.Tile]int{}
		for x := range int32(9) {
			land := newCountry(seed).Land(grid.Cell{X: x})
			box{0, 10, 31, 22}.each(func(tx, ty int) {
				seen[land.Layers[0].At(tx, ty)]++
				seen[land.Layers[1].At(tx, ty)]++
			})
		}
		if seen[tiles.Woodland] < 100 || seen[tiles.BridgeEastWest] == 0 || seen[tiles.Inn] != 2 {
			t.Errorf("seed %d: %d tiles of woodland, %d of bridge and %d inns", seed, seen[tiles.Woodland], seen[tiles.BridgeEastWest], seen[tiles.Inn])
		}
	}
}

func TestDoorsLeadInAndBackOut(t *testing.T) {
	records, g := newRecords(), newCountry(3)
	var cells, doors int
	for _, area := range samples(24) {
		for cell := range area.Cells() {
			land, door := g.Land(cell), 0
			for _, s := range land.Spawns {
				if record(t, records, s.Record).Door {
					door++
					checkDoor(t, records, g, land, s, grid.Interior(cell, door))
				}
			}
			if _, ok := g.Space(grid.Interior(cell, door+1)); ok {
				t.Fatalf("%v has an interior with no door", cell)
			}
			cells, doors = cells+1, doors+door
		}
	}
	if doors*4 > cells || doors*8 < cells {
		t.Errorf("%d doors in %d cells, want one in every 4 to 8", doors, cells)
	}
}

func checkDoor(t *testing.T, records *assets.Records, g assets.Generator, land assets.Land, door assets.Spawn, want grid.Space) {
	t.Helper()
	space, ok := g.Space(want)
	if !ok || door.To != (grid.Spot{Space: want, Pos: space.Entrance}) || door.Name != space.Name {
		t.Fatalf("door %+v does not lead to %v, %+v", door, want, space)
	}
	room := g.Land(door.To.Cell())
	checkSpawns(t, records, door.To.Cell(), room)
	x, y := grid.TileAt(door.To.Pos)
	reached := flood(blocked(t, records, room), x, y)
	for _, s := range room.Spawns {
		if x, y := grid.TileAt(s.Pos); !reached.At(x, y) && !reached.At(x, y+1) && !reached.At(x, y-1) {
			t.Fatalf("%v: the %s is out of reach", want, s.Record)
		}
	}
	exit := room.Spawns[0]
	x, y = grid.TileAt(door.Pos)
	if !record(t, records, exit.Record).Door || exit.To != (grid.Spot{Pos: grid.TileCentre(x, y+1)}) {
		t.Fatalf("%v: the way out is %+v", want, exit)
	}
	if outdoors := flood(blocked(t, records, land), middle, middle+1); !outdoors.At(x, y+1) {
		t.Fatalf("%v: the doorstep is cut off", want)
	}
}

func checkSpawns(t *testing.T, records *assets.Records, cell grid.Cell, land assets.Land) {
	t.Helper()
	var used grid.Solids
	for _, s := range land.Spawns {
		r := record(t, records, s.Record)
		x, y := grid.TileAt(s.Pos)
		if (grid.Spot{Space: cell.Space, Pos: s.Pos}).Cell() != cell || land.Solids.At(x, y) != r.Door || used.At(x, y) {
			t.Fatalf("%v: misplaced %+v", cell, s)
		}
		used.Set(x, y)
		if len(s.Contents) > r.Capacity || r.Speed > 0 && s.Name != "" {
			t.Fatalf("%v: invalid %+v", cell, s)
		}
		things := append([]assets.Spawn{s}, s.Contents...)
		if r.Source != nil {
			things = append(things, assets.Spawn{Record: r.Source.Yield})
		}
		for _, thing := range things {
			if thing.Record == "marble" || thing.Count > record(t, records, thing.Record).Stack {
				t.Fatalf("%v: invalid %+v", cell, thing)
			}
		}
	}
}

func TestCountryIsVariedAndWalkableEverywhere(t *testing.T) {
	records := newRecords()
	for _, area := range samples(20) {
		ground := map[grid.Tile]int{}
		var solid, creatures, things int
		for cell := range area.Cells() {
			land := newCountry(1).Land(cell)
			checkSpawns(t, records, cell, land)
			for i := 0; i < len(grid.Layer{}); i += 7 {
				ground[land.Layers[0][i]]++
				if land.Solids.At(i, i/grid.CellTiles) {
					solid += 7
				}
			}
			for _, s := range land.Spawns {
				if r := record(t, records, s.Record); r.Speed > 0 {
					creatures++
				} else if r.Portable {
					things++
				}
			}
		}
		for tile := tiles.Grass; tile <= tiles.Soil; tile++ {
			if ground[tile] == 0 {
				t.Errorf("%v has no ground %d", area, tile)
			}
		}
		n := float64(area.Len())
		solidShare := float64(solid) / n / float64(len(grid.Layer{}))
		t.Logf("%.0f%% solid, %.2f creatures and %.2f things a cell, ground %v", 100*solidShare, float64(creatures)/n, float64(things)/n, ground)
		if c, i := float64(creatures)/n, float64(things)/n; solidShare > 0.2 || c < 1 || c > 1.6 || i < 2 || i > 3 {
			t.Errorf("%v is out of balance", area)
		}
	}
}

func TestGroundChangesNoMoreOftenAtCellBorders(t *testing.T) {
	g := newCountry(9)
	var across, within int
	for cell := range samples(16)[1].Cells() {
		here, west := g.Land(cell).Layers[0], g.Land(grid.Cell{X: cell.X - 1, Y: cell.Y}).Layers[0]
		for y := range grid.CellTiles {
			if here.At(0, y) != west.At(-1, y) {
				across++
			}
			if here.At(8, y) != here.At(7, y) {
				within++
			}
		}
	}
	if across > within*3/2 {
		t.Errorf("%d changes across borders, against %d within cells", across, within)
	}
}

func TestTheTailorIsInViewOfEveryStart(t *testing.T) {
	records := newRecords()
	for seed := range int64(100) {
		g := newCountry(seed)
		land := g.Land(g.Start().Cell())
		checkSpawns(t, records, g.Start().Cell(), land)
		reached, found := flood(blocked(t, records, land), middle, middle), map[string]bool{}
		for _, s := range land.Spawns {
			x, y := grid.TileAt(s.Pos)
			inView := arith.Abs(x-middle) <= 12 && arith.Abs(y-middle) <= 6
			found[s.Record] = found[s.Record] || inView && reached.At(x, y-1) && land.Layers[0].At(x, y) != tiles.Road
		}
		for _, id := range []string{"tailor", "mannequin", "trunk", "stool", "cart", "straw-hat"} {
			if !found[id] {
				t.Fatalf("seed %d: no %s is in view, off the road and within reach", seed, id)
			}
		}
	}
}

func TestKitAndPlayerLoad(t *testing.T) {
	records := newRecords()
	if got := record(t, records, assets.PlayerRecord).Capacity; got != 48 {
		t.Errorf("a player holds %d stacks", got)
	}
	for _, s := range Content().Kit {
		if r := record(t, records, s.Record); !r.Portable || r.Litter || s.Count > r.Stack {
			t.Errorf("a character cannot keep %+v", s)
		}
	}
}

// Saves hold only differences from the terrain. If this fails, restore version
// 1 and put the change in a new entry of Generators.
func TestVersion1NeverChanges(t *testing.T) {
	const want = "f6ef8ae0a1793ecae83b3a50"
	g, sum := Content().Generators[0](42), sha256.New()
	var add func(grid.Cell)
	add = func(cell grid.Cell) {
		land := g.Land(cell)
		for _, layer := range land.Layers {
			_ = binary.Write(sum, binary.LittleEndian, layer[:])
		}
		fmt.Fprintln(sum, land.Solids)
		for _, s := range land.Spawns {
			fmt.Fprintln(sum, s.Record, s.Count, s.Name, s.Pos.X, s.Pos.Y, uint64(s.To.Space), s.To.Pos.X, s.To.Pos.Y)
			for _, held := range s.Contents {
				fmt.Fprintln(sum, held.Record, held.Count)
			}
			if s.To.Space != grid.Exterior {
				add(s.To.Cell())
			}
		}
	}
	for _, area := range samples(12) {
		for cell := range area.Cells() {
			add(cell)
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:12]); got != want {
		t.Errorf("the terrain hashes to %s, want %s", got, want)
	}
}

func BenchmarkLand(b *testing.B) {
	g := newCountry(1)
	b.ReportAllocs()
	for i := int32(0); b.Loop(); i++ {
		g.Land(grid.Cell{X: i % 600, Y: i / 600})
	}
}

func BenchmarkSpace(b *testing.B) {
	g := newCountry(1)
	b.ReportAllocs()
	for i := int32(0); b.Loop(); i++ {
		g.Space(grid.Interior(grid.Cell{X: i % 600, Y: i / 600 % 600}, 1))
	}
}
