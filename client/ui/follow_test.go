package ui

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/quasilyte/gmath"

	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
)

func TestCameraTrailsAlikeAtAnyFrameRate(t *testing.T) {
	centreAfterASecond := func(fps int) gmath.Vec {
		var f follower
		var centre gmath.Vec
		for i := 1; i <= fps; i++ {
			avatar := grid.Spot{Pos: gmath.Vec{X: motion.RunSpeed * float64(i) / float64(fps)}}
			centre = f.follow(avatar, image.Pt(1280, 720), grid.CellTiles, time.Second/time.Duration(fps)).Centre
		}
		return centre
	}
	slow, fast := centreAfterASecond(20), centreAfterASecond(240)
	if slow.DistanceTo(fast) > 1e-3 || slow.X >= motion.RunSpeed || slow.X < motion.RunSpeed-maxLag {
		t.Errorf("at 20 fps the camera is at %v, and at 240 fps at %v", slow, fast)
	}
}

func TestCameraNeverShowsBeyondReach(t *testing.T) {
	for _, size := range []image.Point{{640, 480}, {1280, 720}, {5120, 480}, {640, 4000}} {
		for _, room := range []gmath.Rect{{}, {Max: gmath.Vec{X: 128, Y: 128}}} {
			f, avatar := follower{room: room}, grid.Spot{}
			for range 100 {
				avatar.Pos = avatar.Pos.Add(gmath.Vec{X: 1, Y: 1})
				cam := f.follow(avatar, size, grid.CellTiles, time.Second/motion.FlySpeed)
				half, offset := halfView(cam), cam.Centre.Sub(avatar.Pos)
				if far := max(half.X+math.Abs(offset.X), half.Y+math.Abs(offset.Y)); far > grid.CellTiles+1e-9 {
					t.Fatalf("%v in %v shows %v tiles from the avatar", size, room, far)
				}
			}
		}
	}
}

type oneCell []grid.Layer

func (c oneCell) Layers(grid.Cell) []grid.Layer { return c }
func (c oneCell) Scenery(grid.Cell) []byte      { return nil }

func TestSmallRoomIsCentred(t *testing.T) {
	ground := make(oneCell, 2)
	ground[0].Set(10, 12, 1)
	ground[1].Set(21, 19, 1)
	f := follower{room: findRoom(ground, grid.Cell{}.Around(0))}
	cam := f.follow(grid.Spot{Pos: gmath.Vec{X: 11, Y: 19}}, image.Pt(1280, 720), grid.CellTiles, time.Second)
	if want := (gmath.Vec{X: 16, Y: 16}); cam.Centre != want {
		t.Errorf("the camera is on %v, want %v", cam.Centre, want)
	}
	if room := findRoom(ground, grid.ExteriorBounds()); !room.IsEmpty() {
		t.Errorf("the exterior has the room %v", room)
	}
}

func TestTheCameraStopsAtTheEdgeOfAMapThatIsAWholeSpace(t *testing.T) {
	tiles := image.Rect(0, 0, 60, 40)
	f := follower{room: mapRoom(tiles, grid.Area{MaxX: 2, MaxY: 2}), tilePixels: 32}
	cam := f.follow(grid.Spot{Pos: gmath.Vec{X: 1, Y: 1}}, image.Pt(1280, 720), grid.CellTiles, time.Second)
	if corner := cam.ToWorld(gmath.Vec{}); !corner.IsZero() || cam.Scale != 4 {
		t.Errorf("the screen begins at %v, at a scale of %v", corner, cam.Scale)
	}
	if room := mapRoom(tiles, grid.Area{MaxX: 9, MaxY: 2}); !room.IsEmpty() {
		t.Errorf("one map of a world is the room %v", room)
	}
}
