package ui

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

func TestGlideTakesItsTimeAndChangesOnceATick(t *testing.T) {
	var g glider
	var last motion.Velocity
	lent, changes := &protocol.Grants_Controls{Speed: 12, Glide: 1}, 0
	for now := time.Duration(0); now <= time.Second; now += 5 * time.Millisecond {
		if v := g.steer(lent, gmath.Vec{X: 1}, motion.WalkSpeed, now); v != last {
			last, changes = v, changes+1
		}
		if now == time.Second/2 && last.Speed() != 6 {
			t.Errorf("half way, the speed is %v", last.Speed())
		}
	}
	if last.Speed() != 12 || changes != tick.PerSecond {
		t.Errorf("reached %v in %d changes", last.Speed(), changes)
	}
}

func TestLentControlsAreAlwaysLegal(t *testing.T) {
	nan := float32(math.NaN())
	if v := new(glider).steer(&protocol.Grants_Controls{Speed: nan, Glide: nan, X: nan}, gmath.Vec{}, 4, time.Second); !v.IsZero() {
		t.Errorf("nonsense gave %v", v)
	}
	for degrees := range 360 {
		y, x := math.Sincos(float64(degrees) * math.Pi / 180)
		v := new(glider).steer(&protocol.Grants_Controls{Speed: 99, X: float32(x), Y: float32(y)}, gmath.Vec{}, 4, time.Second)
		if !(motion.Intent{Velocity: v}).Legal() || v.Speed() < motion.TopSpeed-0.1 {
			t.Fatalf("with no key held, %d° gave %v", degrees, v)
		}
	}
}

func TestLentCameraShowsMoreButNeverBeyondReach(t *testing.T) {
	for _, size := range []image.Point{{640, 480}, {1280, 720}, {3840, 2160}, {5120, 480}} {
		var f follower
		usual := f.follow(grid.Spot{}, size, grid.CellTiles, time.Second)
		f.lend(&protocol.Grants_Camera{Zoom: 0.01, Ahead: 1000}, gmath.Vec{X: 1})
		cam := f.follow(grid.Spot{}, size, grid.CellTiles, time.Minute)
		far := cam.Centre.X + halfView(cam).X
		if far > grid.CellTiles || far <= halfView(usual).X || !onScreen(cam, gmath.Vec{}, -1) {
			t.Errorf("%v sees %v tiles ahead, from %v", size, far, cam.Centre)
		}
		if f.lend(nil, gmath.Vec{}); f.follow(grid.Spot{}, size, grid.CellTiles, time.Minute).Centre.DistanceTo(usual.Centre) > 1e-9 {
			t.Errorf("%v did not get its camera back", size)
		}
	}
}
