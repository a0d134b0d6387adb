package demo

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/world/grid"
)

var records = sync.OnceValue(func() *assets.Records {
	return assets.NewRecords(Content().FS, func() time.Duration { return 0 })
})

func record(t *testing.T, id string) *assets.Record {
	r, err := records().Get(id)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// blocked returns a cell's solid tiles, with those of its solid spawns.
func blocked(t *testing.T, land assets.Land) grid.Solids {
	t.Helper()
	for _, s := range land.Spawns {
		if record(t, s.Record).Solid {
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

// ground marks some tiles of an area.
type ground map[grid.Cell]*grid.Solids

func (g ground) at(x, y int) bool {
	marks := g[grid.CellOfTile(grid.Exterior, x, y)]
	return marks != nil && marks.At(x, y)
}

// beside reports whether a position or one of its four neighbours is marked.
func (g ground) beside(pos gmath.Vec) bool {
	x, y := grid.TileAt(pos)
	return g.at(x, y) || g.at(x-1, y) || g.at(x+1, y) || g.at(x, y-1) || g.at(x, y+1)
}

func walkable(t *testing.T, g assets.Generator, area grid.Area) ground {
	t.Helper()
	free := ground{}
	for cell := range area.Cells() {
		solids := blocked(t, g.Land(cell, nil))
		for y := range solids {
			solids[y] = ^solids[y]
		}
		free[grid.Cell{X: cell.X, Y: cell.Y}] = &solids
	}
	return free
}

// from returns the tiles that are joined to any of some.
func (g ground) from(next ...image.Point) ground {
	reached := ground{}
	for cell := range g {
		reached[cell] = new(grid.Solids)
	}
	for next = slices.Clone(next); len(next) > 0; next = next[1:] {
		if p := next[0]; g.at(p.X, p.Y) && !reached.at(p.X, p.Y) {
			reached[grid.CellOfTile(grid.Exterior, p.X, p.Y)].Set(p.X, p.Y)
			next = append(next, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
		}
	}
	return reached
}

func TestNothingBlocksTheRoadEast(t *testing.T) {
	for seed := range int64(30) {
		g := newCountry(seed - 5)
		for _, first := range []int32{-1, 40_000, grid.EdgeCells - 14} {
			for x := first; x < first+14; x++ {
				land := g.Land(grid.Cell{X: x}, nil)
				solids := blocked(t, land)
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

func TestTheRoadEastPassesWoodsWaterAndVillages(t *testing.T) {
	for seed := range int64(50) {
		seen := map[grid.Tile]int{}
		for x := range int32(9) {
			land := newCountry(seed).Land(grid.Cell{X: x}, nil)
			box{0, 9, 31, 22}.each(func(tx, ty int) {
				seen[land.Layers[0].At(tx, ty)]++
				seen[land.Layers[1].At(tx, ty)]++
			})
		}
		if min(seen[tiles.Woodland], seen[tiles.Leaves]) < 60 || seen[tiles.BridgeEastWest] == 0 || seen[tiles.Inn] != 2 {
			t.Errorf("seed %d: %d and %d tiles of wood, %d of bridge and %d inns", seed, seen[tiles.Woodland], seen[tiles.Leaves], seen[tiles.BridgeEastWest], seen[tiles.Inn])
		}
	}
}

func TestEveryLandscapeIsNearEveryStart(t *testing.T) {
	for seed := range int64(20) {
		var seen [tiles.OldPaving + 1]int
		for cell := range (grid.Cell{}).Around(5).Cells() {
			for _, ground := range &newCountry(seed).Land(cell, nil).Layers[0] {
				seen[ground]++
			}
		}
		for _, ground := range []grid.Tile{
			tiles.Grass, tiles.Woodland, tiles.Leaves, tiles.Needles, tiles.Snow, tiles.Scree, tiles.Heath, tiles.Marsh, tiles.Dunes, tiles.Water, tiles.Stream,
		} {
			if seen[ground] < 150 {
				t.Errorf("seed %d has %d tiles of ground %d", seed, seen[ground], ground)
			}
		}
	}
}

func TestRiversCanBeCrossed(t *testing.T) {
	// Where a river widens into a lake there is no crossing, so most rows will do.
	var rows, crossed int
	for seed := range int64(4) {
		for y := range int32(12) {
			open := walkable(t, newCountry(seed), grid.Area{MinX: 1, MinY: y, MaxX: 6, MaxY: y + 1})
			var west []image.Point
			for ty := range grid.CellTiles {
				west = append(west, image.Pt(grid.CellTiles, int(y)*grid.CellTiles+ty))
			}
			reached := open.from(west...)
			if rows++; slices.ContainsFunc(west, func(p image.Point) bool { return reached.at(p.X+5*grid.CellTiles-1, p.Y) }) {
				crossed++
			}
		}
	}
	if crossed*3 < rows*2 {
		t.Errorf("%d of %d rows of cells can be crossed", crossed, rows)
	}
}

func checkSpawns(t *testing.T, cell grid.Cell, land assets.Land) {
	t.Helper()
	var used grid.Solids
	for _, s := range land.Spawns {
		r := record(t, s.Record)
		x, y := grid.TileAt(s.Pos)
		if (grid.Spot{Space: cell.Space, Pos: s.Pos}).Cell() != cell || land.Solids.At(x, y) != r.Door || used.At(x, y) {
			t.Fatalf("%v: misplaced %+v", cell, s)
		}
		used.Set(x, y)
		if len(s.Contents) > r.Capacity || r.Speed > 0 && r.Outfit == nil && s.Name != "" {
			t.Fatalf("%v: invalid %+v", cell, s)
		}
		things := append([]assets.Spawn{s}, s.Contents...)
		if r.Source != nil {
			things = append(things, assets.Spawn{Record: r.Source.Yield})
		}
		for _, thing := range things {
			if thing.Record == "marble" || thing.Count > record(t, thing.Record).Stack {
				t.Fatalf("%v: invalid %+v", cell, thing)
			}
		}
	}
}

func TestCountryIsVariedAndWalkableEverywhere(t *testing.T) {
	for _, area := range samples(20) {
		seen := map[grid.Tile]int{}
		var solid, creatures, things int
		for cell := range area.Cells() {
			land := newCountry(1).Land(cell, nil)
			checkSpawns(t, cell, land)
			for i := 0; i < len(grid.Layer{}); i += 7 {
				seen[land.Layers[0][i]]++
				if land.Solids.At(i, i/grid.CellTiles) {
					solid += 7
				}
			}
			for _, s := range land.Spawns {
				if r := record(t, s.Record); r.Speed > 0 {
					creatures++
				} else if r.Portable {
					things++
				}
			}
		}
		for tile := tiles.Grass; tile <= tiles.Soil; tile++ {
			if seen[tile] == 0 {
				t.Errorf("%v has no ground %d", area, tile)
			}
		}
		n := float64(area.Len())
		solidShare := float64(solid) / n / float64(len(grid.Layer{}))
		t.Logf("%.0f%% solid, %.2f creatures and %.2f things a cell, ground %v", 100*solidShare, float64(creatures)/n, float64(things)/n, seen)
		if c, i := float64(creatures)/n, float64(things)/n; solidShare > 0.2 || c < 1 || c > 1.6 || i < 2 || i > 3 {
			t.Errorf("%v is out of balance", area)
		}
	}
}

func TestGroundChangesNoMoreOftenAtCellBorders(t *testing.T) {
	g := newCountry(9)
	var across, within int
	for cell := range samples(16)[1].Cells() {
		here, west := g.Land(cell, nil).Layers[0], g.Land(grid.Cell{X: cell.X - 1, Y: cell.Y}, nil).Layers[0]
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

func TestKitAndPlayerLoad(t *testing.T) {
	if got := record(t, assets.PlayerRecord).Capacity; got != 48 {
		t.Errorf("a player holds %d stacks", got)
	}
	for _, s := range Content().Kit {
		if r := record(t, s.Record); !r.Portable || r.Litter || s.Count > r.Stack {
			t.Errorf("a character cannot keep %+v", s)
		}
	}
}

// Saves hold only differences from the terrain. If this fails, restore version
// 1 and put the change in a new entry of Generators.
func TestVersion1NeverChanges(t *testing.T) {
	const want = "5f4b51e7279f58969d61c625"
	g, sum := Content().Generators[0](42), sha256.New()
	var add func(grid.Cell)
	add = func(cell grid.Cell) {
		land := g.Land(cell, nil)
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
		g.Land(grid.Cell{X: i % 600, Y: i / 600}, nil)
	}
}

func BenchmarkSpace(b *testing.B) {
	g := newCountry(1)
	b.ReportAllocs()
	for i := int32(0); b.Loop(); i++ {
		g.Space(grid.Interior(grid.Cell{X: i % 600, Y: i / 600 % 600}, 1))
	}
}

func BenchmarkLandmarks(b *testing.B) {
	g := newCountry(1).(assets.Gazetteer)
	for _, kind := range []string{"village", "cave"} {
		for _, tiles := range []float64{300, assets.MaxLandmarkTiles} {
			b.Run(fmt.Sprint(kind, "/", tiles), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					g.Landmarks(kind, gmath.Vec{X: float64(i)}, tiles)
				}
			})
		}
	}
}
