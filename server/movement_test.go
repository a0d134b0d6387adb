package server_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/store"
	"github.com/farfield-engine/farfield/world/tick"
)

const frame = 7 * time.Millisecond

// smooth samples a position at every frame, and fails if it ever jumps.
func (r *rig) smooth(d time.Duration, speed float64, where func() grid.Spot) {
	r.Helper()
	last := where()
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(frame)
		next := where()
		if moved := next.Pos.DistanceTo(last.Pos); moved > speed*frame.Seconds()*1.06 {
			r.Fatalf("jumped %.3f tiles from %v to %v", moved, last, next)
		}
		last = next
	}
}

func TestWalkingUnderLagNeedsNoCorrection(t *testing.T) {
	room := grid.Spot{Space: testworld.Room(), Pos: grid.TileCentre(4, 4)}
	terrain := testworld.Terrain{
		// A yard astride two region borders, with posts in it.
		Solid:   func(x, y int) bool { return max(x, -x, y, -y) == 7 || x%3 == 0 && y%3 == 0 },
		Outside: []assets.Spawn{{Record: "door", Pos: grid.TileCentre(1, 1), To: room}},
		Inside:  []assets.Spawn{{Record: "door", Pos: room.Pos, To: at(1.5, 1.5)}},
	}
	serve(t, terrain, func(r *rig) {
		// A round trip takes 150 ms, give or take 30.
		c := r.joinWith(client.Config{Name: "Ann", Dial: r.lagging(60*time.Millisecond, 30*time.Millisecond)})
		r.teleport(c, at(1.5, 1.5))
		dice, regions := rand.New(rand.NewPCG(1, 2)), map[grid.Region]bool{}
		for range 2 {
			r.do(c.Use(r.seen(c, "door").Ref))
			r.ok(c.AwaitPlaying(r.Context()))
			c.Steer(heading(1, 0, motion.WalkSpeed))
			r.smooth(200*time.Millisecond, motion.WalkSpeed, func() grid.Spot { return c.Avatar().Spot })
			c.Steer(motion.Intent{})
			r.wait(10)
		}
		for range 300 {
			c.Steer(heading(float64(dice.IntN(3)-1), float64(dice.IntN(3)-1), motion.RunSpeed))
			r.smooth(time.Duration(dice.IntN(700))*time.Millisecond, motion.RunSpeed, func() grid.Spot { return c.Avatar().Spot })
			regions[c.Avatar().Cell().Region()] = true
		}
		c.Steer(motion.Intent{})
		r.wait(20)
		equal(r, "regions visited", len(regions), 4)
		equal(r, "position", c.Avatar().Spot, r.truth(c))
		equal(r, "counts", c.Status().Counts, client.Counts{Logins: 1, Arrivals: 4, FramesReceived: c.Status().FramesReceived, BytesReceived: c.Status().BytesReceived})
	})
}

func TestOthersMoveSmoothlyOverARegionBorder(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		ann := r.joinAt("Ann", east)
		bob := r.joinWith(client.Config{Name: "Bob", Dial: r.lagging(60*time.Millisecond, 30*time.Millisecond)})
		r.wait(40)
		for lap := range 20 {
			ann.Steer(heading(math.Pow(-1, float64(lap+1)), 0, motion.WalkSpeed))
			r.smooth(600*time.Millisecond, motion.WalkSpeed, func() grid.Spot { return r.seen(bob, "player").Spot })
		}
		ann.Steer(motion.Intent{})
		r.wait(20)
		equal(r, "position", r.seen(bob, "player").Spot, r.truth(ann))
		equal(r, "name", r.seen(bob, "player").Name, "Ann")
	})
}

func TestCrossingABorderCostsNoTime(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		c := r.joinAt("Ann", at(testworld.Border-10, 5))
		c.Steer(heading(1, 0, motion.RunSpeed))
		r.wait(100)
		c.Steer(motion.Intent{})
		r.wait(10)
		equal(r, "position", r.truth(c), at(testworld.Border+30, 5))
	})
}

func TestAWrongPredictionIsCorrected(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{{Record: "crate"}}}, func(r *rig) {
		bob := r.joinAt("Bob", at(20.5, 14.5))
		ann := r.joinWith(client.Config{Name: "Ann", Dial: r.lagging(500*time.Millisecond, 0)})
		r.wait(40)
		ann.Steer(heading(1, 0, motion.RunSpeed))
		r.do(bob.Move(item(bob, "crate"), 0, 0))
		r.wait(80)
		equal(r, "stopped by the crate", r.truth(ann), at(19.7, 16.5))
		equal(r, "client agrees", ann.Avatar().Pos.DistanceTo(r.truth(ann).Pos) < 0.001, true)
		equal(r, "was corrected", ann.Status().Corrections > 0, true)
	})
}

func TestTheFarEdgeIsAsExactAsTheOrigin(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		c := r.joinAt("Ann", at(grid.EdgeTiles-5, -grid.EdgeTiles+5))
		c.Steer(heading(1, -1, motion.WalkSpeed))
		r.smooth(3*time.Second, motion.WalkSpeed, func() grid.Spot { return c.Avatar().Spot })
		equal(r, "corner", r.truth(c).Pos, motion.Snap(at(grid.EdgeTiles-0.3, -grid.EdgeTiles+0.3).Pos))
		equal(r, "corrections", c.Status().Corrections, 0)
	})
}

func TestFlightShowsNoHoleAndTheClientFreesItsCells(t *testing.T) {
	serve(t, testworld.Terrain{Solid: func(x, _ int) bool { return x > 3000 && x < 3040 }}, func(r *rig) {
		c := r.join("Ann")
		c.Steer(heading(1, 0, motion.FlySpeed))
		for c.Avatar().Pos.X < 3005 {
			time.Sleep(frame)
			if pose := c.Avatar(); !c.HasGround(pose.Within(22)) || c.Cells() > 24 {
				r.Fatalf("at %v with %d cells", pose.Pos, c.Cells())
			}
		}
		c.Steer(motion.Intent{})
		r.wait(40)
		equal(r, "landed beside the wall", r.truth(c), at(3000.5, 16.5))
		equal(r, "missing ground", c.Status().MissingGround, 0)
	})
}

func TestTeleportHoldsTheAvatarUntilItsGroundHasCome(t *testing.T) {
	serve(t, testworld.Terrain{Solid: func(x, _ int) bool { return x == 2002 }}, func(r *rig) {
		r.joinAt("Bob", at(1990, 5)) // The destination is loaded.
		c := r.joinWith(client.Config{Name: "Ann", Dial: r.lagging(20*tick.Length, 0)})
		c.Teleport(at(2000, 5))
		c.Steer(heading(1, 0, motion.RunSpeed))
		r.until("the server moves her", func() bool { return r.truth(c).Pos.X > 1000 })
		for !c.HasGround(at(2000, 5).Within(1)) {
			equal(r, "position", r.truth(c), at(2000, 5))
		}
		r.wait(100)
		equal(r, "stopped by the wall", r.truth(c).Pos, motion.Snap(at(2001.7, 5).Pos))
	})
}

func TestAfterTeleportsEachSeesExactlyThoseBesideThem(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		places := []grid.Spot{at(300, 300), at(-9000, 40), {Space: testworld.Room(), Pos: east.Pos}}
		var players []*client.Client
		for i := range 5 {
			players = append(players, r.join(fmt.Sprint("P", i)))
		}
		dice := rand.New(rand.NewPCG(3, 4))
		for range 50 {
			for _, c := range players {
				if to := places[dice.IntN(3)]; dice.IntN(2) == 0 {
					to.Pos.X += float64(dice.IntN(8))
					c.Teleport(to)
				}
			}
			r.wait(tick.Tick(dice.IntN(4)))
			if dice.IntN(4) != 0 {
				continue
			}
			r.wait(15)
			for _, c := range players {
				want, got := map[string]grid.Spot{}, map[string]grid.Spot{}
				for _, other := range players {
					if spot := r.truth(other); other != c && spot.Cell() == r.truth(c).Cell() {
						want[other.Status().Welcome.Name] = spot
					}
				}
				for _, thing := range c.Things(nil) {
					got[thing.Name] = thing.Spot
				}
				equal(r, "players in sight", fmt.Sprint(got), fmt.Sprint(want))
			}
		}
	})
}

func TestPositionSurvivesARestartAndTheClientReturnsByItself(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		c := r.join("Ann")
		c.Steer(heading(-1, 0.3, motion.RunSpeed))
		r.wait(60)
		c.Steer(motion.Intent{})
		r.wait(10)
		before := r.truth(c)
		r.restart()
		r.until("she is back", func() bool { return c.Status().Logins == 2 && c.Status().Phase == client.Playing })
		equal(r, "position", c.Avatar().Spot, before)
	})
}

func TestPositionIsSavedWithinFiveSeconds(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		c := r.join("Ann")
		c.Steer(heading(1, 0, motion.WalkSpeed))
		for range 20 {
			r.wait(13)
			if stale := r.truth(c).Pos.X - r.saved(store.Query{Record: "player"})[0].Spot.Pos.X; stale > 5.1*motion.WalkSpeed {
				r.Fatalf("the save is %v tiles behind", stale)
			}
		}
	})
}

func TestDisconnectingAtAnyPointOfACrossingKeepsOneAvatar(t *testing.T) {
	serve(t, testworld.Terrain{Kit: []assets.Spawn{spawn("bag", 1, east, spawn("gem", 5, east))}}, func(r *rig) {
		for moment := range tick.Tick(8) {
			c := r.join("Ann")
			equal(r, "gems", holds(c, "gem"), 5)
			r.teleport(c, east)
			c.Steer(heading(-1, 0, motion.RunSpeed))
			r.wait(moment)
			c.Close()
			r.wait(5)
			equal(r, "instances left in memory", r.server().Status().Instances, 0)
			equal(r, "instances saved", len(r.saved(store.Query{})), 3)
		}
	})
}

func TestNothingIsSentWhileNothingChanges(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		w := r.wire("Ann")
		w.arrive()
		r.joinAt("Bob", at(500, 500)).Steer(heading(1, 1, motion.WalkSpeed))
		frames := make(chan struct{}, 100)
		go func() {
			for _, err := w.Read(); err == nil; _, err = w.Read() {
				frames <- struct{}{}
			}
		}()
		r.wait(5)
		before := len(frames)
		r.wait(200)
		equal(r, "frames", len(frames), before)
	})
}
