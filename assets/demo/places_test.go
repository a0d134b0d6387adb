package demo

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/assets/demo/tiles"
	"github.com/farfield-engine/farfield/internal/arith"
	"github.com/farfield-engine/farfield/world/grid"
)

// far is a place that owes nothing to the landscapes round the start.
var far = gmath.Vec{X: -900_000, Y: 5_000_000}

func cellAt(pos gmath.Vec) grid.Cell { return grid.Spot{Pos: pos}.Cell() }

func TestEverythingInAVillageCanBeReachedFromTheRoad(t *testing.T) {
	var villages, tailors int
	for seed := range int64(8) {
		g := newCountry(seed).(assets.Gazetteer)
		for _, v := range slices.Concat(g.Landmarks("village", g.Start().Pos, 300), g.Landmarks("village", far, 350)) {
			cell := cellAt(v.Pos)
			road := image.Pt(grid.TileAt(centreIn(cell, -grid.CellTiles, middle)))
			reached, count := walkable(t, g, cell.Around(1)).from(road), map[string]int{}
			for near := range cell.Around(1).Cells() {
				if near.X != cell.X && near.Y != cell.Y {
					continue
				}
				land := g.Land(near, nil)
				checkSpawns(t, near, land)
				for _, s := range land.Spawns {
					if count[s.Record]++; !reached.beside(s.Pos) && (s.Name != "" || s.Record == "plot") {
						t.Fatalf("seed %d: the %s at %v is cut off", seed, s.Record, s.Pos)
					}
					if s.Record == "signpost" && (s.Name != v.Name || s.Pos.DistanceTo(v.Pos) > 1) {
						t.Fatalf("seed %d: %+v has the signpost %+v", seed, v, s)
					}
				}
			}
			if !reached.at(grid.TileAt(v.Pos)) || count["signpost"] != 1 || count["postmaster"] != 1 || count["trader"] != 1 ||
				count["plot"] != 4 || count["door"] < 7 || count["villager"] < 2 || count["villager"] > 4 {
				t.Fatalf("seed %d: %+v has %v", seed, v, count)
			}
			if v.Pos.Len() > 1000 {
				villages, tailors = villages+1, tailors+count["tailor"]
			} else if count["tailor"] != 1 {
				t.Fatalf("seed %d: %+v has no tailor", seed, v)
			}
		}
	}
	if tailors*3 < villages || tailors*3 > villages*2 {
		t.Errorf("%d of %d villages have a tailor, want about half", tailors, villages)
	}
}

func TestTheFirstParcelGoesEast(t *testing.T) {
	for seed := range int64(100) {
		g := newCountry(seed).(assets.Gazetteer)
		near := g.Landmarks("village", g.Start().Pos, 260)
		if len(near) < 2 || cellAt(near[0].Pos) != g.Start().Cell() || cellAt(near[1].Pos) != (grid.Cell{X: roadCells}) {
			t.Fatalf("seed %d: the nearest villages are %v", seed, near)
		}
	}
}

func TestACaveAndARuinCanBeWalkedToFromEveryStart(t *testing.T) {
	for seed := range int64(40) {
		g := newCountry(seed).(assets.Gazetteer)
		reached := walkable(t, g, grid.Area{MinY: -1, MaxX: 2, MaxY: 2}).from(image.Pt(middle, middle))
		for _, kind := range []string{"cave", "ruin"} {
			if !slices.ContainsFunc(g.Landmarks(kind, g.Start().Pos, 60), func(l assets.Landmark) bool { return reached.at(grid.TileAt(l.Pos)) }) {
				t.Fatalf("seed %d has no %s in reach", seed, kind)
			}
		}
	}
}

func TestTheFirstVillagersAreInViewOfEveryStart(t *testing.T) {
	for seed := range int64(100) {
		g := newCountry(seed)
		land := g.Land(g.Start().Cell(), nil)
		checkSpawns(t, g.Start().Cell(), land)
		reached, found := walkable(t, g, g.Start().Cell().Around(0)).from(image.Pt(middle, middle)), map[string]bool{}
		for _, s := range land.Spawns {
			x, y := grid.TileAt(s.Pos)
			inView := arith.Abs(x-middle) <= 12 && arith.Abs(y-middle) <= 6
			found[s.Record] = found[s.Record] || inView && reached.beside(s.Pos) && land.Layers[0].At(x, y) != tiles.Road
		}
		for _, id := range []string{"postmaster", "signpost", "trader", "tailor", "mannequin", "trunk", "stool", "cart"} {
			if !found[id] {
				t.Fatalf("seed %d: no %s is in view, off the road and within reach", seed, id)
			}
		}
	}
}

func TestPlotsAreClear(t *testing.T) {
	var plots int
	for _, area := range samples(20) {
		for cell := range area.Cells() {
			land := newCountry(2).Land(cell, nil)
			for _, s := range land.Spawns {
				if s.Record == "plot" {
					plots++
					checkPlot(t, cell, land, s)
				}
			}
		}
	}
	if plots < 60 {
		t.Errorf("there are only %d plots", plots)
	}
}

func checkPlot(t *testing.T, cell grid.Cell, land assets.Land, marker assets.Spawn) {
	t.Helper()
	x, y := grid.TileAt(marker.Pos.Sub(cell.Origin()))
	plot, free := around(x, y, plotReach), 0
	plot.each(func(x, y int) {
		if over := land.Layers[1].At(x, y); !land.Solids.At(x, y) && land.Layers[0].At(x, y) != tiles.Bog && (over == 0 || over == tiles.PlotLine) {
			free++
		}
	})
	if free != 11*11 {
		t.Fatalf("the plot at %v has %d clear tiles in its cell", marker.Pos, free)
	}
	for _, other := range land.Spawns {
		if gap := other.Pos.Sub(marker.Pos); !gap.IsZero() && max(gap.X, -gap.X, gap.Y, -gap.Y) <= plotReach {
			t.Fatalf("%+v is on a plot", other)
		}
	}
}

func TestLandmarksAgreeWithTheCells(t *testing.T) {
	g := newCountry(4).(assets.Gazetteer)
	for _, near := range []gmath.Vec{{}, far, {X: grid.EdgeTiles - 1, Y: -grid.EdgeTiles}} {
		const radius = 330
		marks := map[grid.Cell]assets.Landmark{}
		for _, l := range g.Landmarks("", near, radius+grid.CellTiles) {
			marks[cellAt(l.Pos)] = l
		}
		for cell := range (grid.Spot{Pos: near}).Within(radius).Intersect(grid.ExteriorBounds()).Cells() {
			if centreIn(cell, middle, middle).DistanceTo(near) > radius {
				continue
			}
			land, mark, want := g.Land(cell, nil), marks[cell], ""
			switch {
			case slices.Contains(land.Layers[1][:], tiles.Postbox):
				want = "village"
			case slices.Contains(land.Layers[1][:], tiles.Cave):
				want = "cave"
			case slices.Contains(land.Layers[0][:], tiles.OldPaving):
				want = "ruin"
			}
			if mark.Kind != want || want == "cave" && land.Spawns[0].Name != mark.Name {
				t.Fatalf("%v is a %q, and has the landmark %+v", cell, want, mark)
			}
			if want == "cave" || want == "ruin" {
				// The first spawn is the way in, or the treasure.
				if reached := walkable(t, g, cell.Around(0)).from(image.Pt(grid.TileAt(mark.Pos))); !reached.beside(land.Spawns[0].Pos) {
					t.Fatalf("from %+v there is no way to %+v", mark, land.Spawns[0])
				}
			}
		}
	}
}

func TestLandmarksAreNearestFirstAndBounded(t *testing.T) {
	g := newCountry(1).(assets.Gazetteer)
	for _, kind := range []string{"village", "cave", "ruin"} {
		all := g.Landmarks(kind, far, math.Inf(1))
		if len(all) != assets.MaxLandmarks {
			t.Fatalf("%d of the kind %s", len(all), kind)
		}
		for _, n := range []int{1, 9, 40} {
			if got := g.Landmarks(kind, far, all[n].Pos.DistanceTo(far)-1e-6); len(got) > n || !slices.Equal(got, all[:len(got)]) || len(got) < n-2 {
				t.Errorf("a search that stops short of %s %d finds %v", kind, n, got)
			}
		}
	}
	names := map[string]bool{}
	for _, v := range g.Landmarks("village", far, assets.MaxLandmarkTiles) {
		names[v.Name] = true
	}
	if len(names) != assets.MaxLandmarks {
		t.Errorf("the nearest villages have only %d names", len(names))
	}
	for _, found := range [][]assets.Landmark{
		g.Landmarks("castle", far, 999), g.Landmarks("", far, -1), g.Landmarks("", far, math.NaN()),
		g.Landmarks("", gmath.Vec{X: math.NaN()}, 999), g.Landmarks("", gmath.Vec{X: 1e300}, 999),
	} {
		if len(found) > 0 {
			t.Errorf("a senseless search finds %v", found)
		}
	}
}

func TestDoorsLeadInAndBackOut(t *testing.T) {
	g := newCountry(3)
	var cells, doors int
	for _, area := range samples(24) {
		for cell := range area.Cells() {
			door := 0
			for _, s := range g.Land(cell, nil).Spawns {
				if record(t, s.Record).Door {
					door++
					checkDoor(t, g, s, grid.Interior(cell, door))
				}
			}
			if _, ok := g.Space(grid.Interior(cell, door+1)); ok {
				t.Fatalf("%v has an interior with no door", cell)
			}
			cells, doors = cells+1, doors+door
		}
	}
	if doors*3 > cells || doors*8 < cells {
		t.Errorf("%d doors in %d cells, want one in every 3 to 8", doors, cells)
	}
}

// checkDoor returns the interior, all of whose floor and things must be in reach.
func checkDoor(t *testing.T, g assets.Generator, door assets.Spawn, want grid.Space) assets.Land {
	t.Helper()
	space, ok := g.Space(want)
	if !ok || door.To != (grid.Spot{Space: want, Pos: space.Entrance}) || door.Name != space.Name {
		t.Fatalf("door %+v does not lead to %v, %+v", door, want, space)
	}
	room := g.Land(door.To.Cell(), nil)
	checkSpawns(t, door.To.Cell(), room)
	floor := walkable(t, g, space.Bounds)
	reached := floor.from(image.Pt(grid.TileAt(door.To.Pos)))
	if *reached[grid.Cell{}] != *floor[grid.Cell{}] {
		t.Fatalf("%v, %s: some of the floor is cut off", want, space.Name)
	}
	for _, s := range room.Spawns {
		if !reached.beside(s.Pos) {
			t.Fatalf("%v, %s: the %s is out of reach", want, space.Name, s.Record)
		}
	}
	exit := room.Spawns[0]
	x, y := grid.TileAt(door.Pos)
	if !record(t, exit.Record).Door || exit.To != (grid.Spot{Pos: grid.TileCentre(x, y+1)}) {
		t.Fatalf("%v: the way out is %+v", want, exit)
	}
	cell := exit.To.Cell()
	outdoors := walkable(t, g, cell.Around(0)).from(image.Pt(x, y+1))
	if !outdoors.beside(centreIn(cell, middle, middle+3)) && !outdoors.beside(centreIn(cell, middle, middle)) {
		t.Fatalf("%v: the doorstep is cut off", want)
	}
	return room
}

func TestCavesAreConnectedAndHoldTreasure(t *testing.T) {
	for seed := range int64(6) {
		g := newCountry(seed).(assets.Gazetteer)
		for _, cave := range g.Landmarks("cave", far, assets.MaxLandmarkTiles) {
			cell := cellAt(cave.Pos)
			count := map[string]int{}
			for _, s := range checkDoor(t, g, g.Land(cell, nil).Spawns[0], grid.Interior(cell, 1)).Spawns {
				count[s.Record]++
			}
			if count["treasure-chest"] != 1 || count["crystal-vein"] == 0 {
				t.Fatalf("seed %d: %+v has %v", seed, cave, count)
			}
		}
	}
}

func TestADrawingErrorInASketchIsRefused(t *testing.T) {
	defer func() {
		if fault, _ := recover().(string); !strings.Contains(fault, "..,") {
			t.Errorf("the fault is %q", fault)
		}
	}()
	draw(".... ..,")
}
