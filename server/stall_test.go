package server_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/world"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// jammed is a connection that can pass nothing, either way, until some time.
type jammed struct {
	transport.Conn
	until *atomic.Int64
}

func (j jammed) hold() { time.Sleep(time.Until(time.Unix(0, j.until.Load()))) }

func (j jammed) Write(message []byte) error {
	j.hold()
	return j.Conn.Write(message)
}

func (j jammed) Read() ([]byte, error) {
	message, err := j.Conn.Read()
	j.hold()
	return message, err
}

func TestMovementIsSoonRightAgainAfterAStall(t *testing.T) {
	for name, stall := range map[string]func(r *rig, until *atomic.Int64){
		"of the server": func(r *rig, _ *atomic.Int64) {
			r.ok(r.server().Do(func(*world.World) { time.Sleep(1500 * time.Millisecond) }))
		},
		"of the network": func(r *rig, until *atomic.Int64) {
			until.Store(time.Now().Add(6 * time.Second).UnixNano())
			r.wait(tick.In(6 * time.Second))
		},
	} {
		t.Run(name, func(t *testing.T) {
			serve(t, testworld.Terrain{}, func(r *rig) {
				var until, delay atomic.Int64
				c := r.joinWith(client.Config{
					Name: "Ann", OnEffect: func(d time.Duration) { delay.Store(int64(d)) },
					Dial: func(context.Context) (transport.Conn, error) {
						return testworld.Lag(jammed{r.dial(local), &until}, 0, 0, 1), nil
					},
				})
				r.wait(600)
				stall(r, &until)
				var corrections int
				for turn := range 40 {
					c.Steer(heading(float64(turn%2*2-1), 0, motion.WalkSpeed))
					r.wait(10)
					if turn == 4 {
						corrections = c.Status().Corrections
					} else if turn > 4 && (time.Duration(delay.Load()) > 2*tick.Length || c.Status().Corrections > corrections) {
						r.Fatalf("at turn %d the delay is %v, with %d corrections", turn, time.Duration(delay.Load()), c.Status().Corrections)
					}
				}
			})
		})
	}
}

func TestAGameThatComesBackDoesNotTurnOutANewerOne(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		var offline atomic.Bool
		conns := make(chan transport.Conn, 10)
		old := r.joinWith(client.Config{Name: "Ann", Dial: func(context.Context) (transport.Conn, error) {
			if offline.Load() {
				return nil, errors.New("no network")
			}
			conn := r.dial(local)
			conns <- conn
			return conn, nil
		}})
		offline.Store(true)
		r.ok((<-conns).Close())
		newer := r.join("Ann")
		offline.Store(false)
		r.wait(100)
		equal(r, "phases", [2]client.Phase{old.Status().Phase, newer.Status().Phase}, [2]client.Phase{client.Ended, client.Playing})
	})
}

func TestDemotingReachesALoginInProgress(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		r.join("Ann").Close()
		r.ok(r.server().Register().SetOperator(r.Context(), "Ann", true))
		r.wait(100)
		ann := r.connect(client.Config{Name: "Ann"})
		synctest.Wait()
		r.ok(r.server().Register().SetOperator(r.Context(), "Ann", false))
		r.wait(40)
		r.says(r.outcome(ann.Teleport(east)), "--sandbox")
	}, strict)
}

func TestALargeReportIsNotTakenForABacklog(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		c := r.joinWith(client.Config{Name: "Ann", Dial: r.server().DialSolo})
		r.ok(r.server().Do(func(w *world.World) {
			for id := range east.Cell().Around(64).Cells() {
				w.Pin(id)
			}
		}))
		r.wait(60)
		r.do(c.Observe(true))
		c.Steer(heading(1, 0, motion.FlySpeed))
		r.wait(60)
		equal(r, "logins", c.Status().Logins, 1)
		equal(r, "it was large", c.Report().SizeVT() > 256<<10, true)
	})
}

func TestAnActionSentIntoAFailingRegionIsRefused(t *testing.T) {
	var explodeAt atomic.Int64
	serve(t, testworld.Terrain{Outside: []assets.Spawn{spawn("gem", 1, west)}}, func(r *rig) {
		ann := r.joinAt("Ann", east)
		gem := r.seen(ann, "gem").Ref
		r.ok(r.server().Do(func(w *world.World) { explodeAt.Store(int64(w.Now()) + 2) }))
		synctest.Wait()
		r.says(r.outcome(ann.Take(gem)), "had a fault")
		r.until("the gem is back", func() bool { return r.outcome(ann.Take(gem)) == nil })
	}, withSystem(func(r *world.Region) {
		if r.ID() == west.Cell().Region() && int64(r.Now()) == explodeAt.Load() {
			panic("a fault in a system")
		}
	}))
}

func TestAServerIsHungWhileItsTickIs(t *testing.T) {
	var stall atomic.Int64
	serve(t, testworld.Terrain{}, func(r *rig) {
		stall.Store(int64(8 * time.Second))
		synctest.Sleep(4 * time.Second)
		equal(r, "after 4 s", r.server().Hung(), false)
		synctest.Sleep(2 * time.Second)
		equal(r, "after 6 s", r.server().Hung(), true)
		synctest.Sleep(3 * time.Second)
		equal(r, "once it ticks again", r.server().Hung(), false)
	}, func(c *server.Config) {
		c.AfterTick = func(time.Duration) { time.Sleep(time.Duration(stall.Swap(0))) }
	})
}
