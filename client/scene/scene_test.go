package scene

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/assets/art"
	"github.com/farfield-engine/farfield/assets/demo"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

func TestFrameNeverShowsBeyondReach(t *testing.T) {
	for _, c := range []struct{ width, height, scale int }{
		{1, 1, 1}, {640, 360, 1}, {1280, 720, 3}, {1920, 1080, 4}, {3840, 2160, 9}, {5120, 200, 5}, {200, 4000, 4},
	} {
		cam := Frame(grid.Exterior, gmath.Vec{}, c.width, c.height, 32)
		if corner := cam.ToWorld(gmath.Vec{}); cam.Scale != float64(c.scale) || min(corner.X, corner.Y) < -32 {
			t.Errorf("%d×%d has scale %v, want %d, and sees %v", c.width, c.height, cam.Scale, c.scale, corner)
		}
	}
}

func TestCellsAreThoseOnScreen(t *testing.T) {
	for centre, want := range map[gmath.Vec]grid.Area{
		{X: 16, Y: 16}:   {MaxX: 1, MaxY: 1},
		{X: 13, Y: 24.5}: {MinX: -1, MaxX: 1, MaxY: 1},
		{X: -40, Y: 25}:  {MinX: -2, MaxY: 2},
	} {
		if got := Frame(grid.Exterior, centre, 1280, 720, 32).Cells(); got != want {
			t.Errorf("at %v: got %v, want %v", centre, got, want)
		}
	}
}

func TestViewCoversTheScreenAndHoldsStillThingsStill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		const edge = grid.EdgeTiles * motion.UnitsPerTile
		centre := motion.At(random.Int64N(2*edge)-edge, random.Int64N(2*edge)-edge)
		v := newView(Frame(grid.Exterior, centre, 1+random.IntN(4000), 1+random.IntN(2500), 32))
		end := v.corner.Add(vec(v.pixels.Size()).Mulf(v.Scale))
		if v.corner.X > 0 || v.corner.Y > 0 || end.X < float64(v.Width) || end.Y < float64(v.Height) {
			t.Fatalf("%+v leaves a gap", v)
		}
		door := grid.TileCentre(grid.TileAt(centre))
		house := v.corner.Add(door.Mulf(grid.TilePixels).Sub(vec(v.pixels.Min)).Mulf(v.Scale))
		if v.snap(door) != house {
			t.Fatalf("%+v puts a door at %v and its house at %v", v, v.snap(door), house)
		}
	}
}

func TestPose(t *testing.T) {
	for _, c := range []struct {
		name   string
		figure Figure
		poses  art.Poses
		want   int
	}{
		{"new avatar faces south", Figure{}, art.Gaits, 0},
		{"idle keeps its facing", Figure{Facing: gmath.Vec{Y: -1}}, art.Gaits, 6},
		{"diagonal walk faces sideways", Figure{Velocity: gmath.Vec{X: 2.8, Y: 2.83}}, art.Gaits, 4},
		{"run west", Figure{Velocity: gmath.Vec{X: -motion.RunSpeed}}, art.Gaits, 11},
		{"creatures have no run", Figure{Velocity: gmath.Vec{X: -motion.RunSpeed}}, art.Strides, 3},
		{"harvested", Figure{Look: 1}, art.Looks, 1},
		{"unknown look", Figure{Look: 9}, art.Looks, 1},
		{"no poses", Figure{Look: 1, Velocity: gmath.Vec{X: 1}}, "", 0},
	} {
		if got, _ := c.figure.pose(c.poses, 0); got != c.want {
			t.Errorf("%s: pose %d, want %d", c.name, got, c.want)
		}
	}
}

func TestFiguresSortNorthToSouthThenFliers(t *testing.T) {
	north, south, flier := &Figure{Pos: gmath.Vec{Y: 1}}, &Figure{Pos: gmath.Vec{Y: 2}}, &Figure{Flying: true}
	got := []*Figure{flier, south, north}
	if slices.SortFunc(got, byDepth); !slices.Equal(got, []*Figure{north, south, flier}) {
		t.Error("figures are out of order")
	}
}

func TestPortraitsFitTheirSquare(t *testing.T) {
	a, err := art.Load(demo.Content().FS)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"marble", "inn", "no such sprite"} {
		for _, side := range []int{grid.TilePixels, windowIconPixels} {
			p := portrait(a, a.Sprite(name), side)
			if p.Rect != image.Rect(0, 0, side, side) || p.RGBAAt(side/2, side/2).A != 0xff || p.RGBAAt(0, 0).A != 0 {
				t.Errorf("%s is not centred in a square of %d", name, side)
			}
		}
	}
}
