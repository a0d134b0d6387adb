package server_test

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/client"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/protocol"
	"github.com/farfield-engine/farfield/protocol/transport"
	"github.com/farfield-engine/farfield/world/grid"
	"github.com/farfield-engine/farfield/world/motion"
	"github.com/farfield-engine/farfield/world/tick"
)

// bursts counts the moments at which a connection brings anything.
type bursts struct {
	transport.Conn
	last  time.Time
	count atomic.Int64
}

func (b *bursts) Read() ([]byte, error) {
	message, err := b.Conn.Read()
	if now := time.Now(); !now.Equal(b.last) {
		b.last = now
		b.count.Add(1)
	}
	return message, err
}

func TestABusyServerGroupsFramesAndNobodySeesIt(t *testing.T) {
	serve(t, testworld.Terrain{}, func(r *rig) {
		var slowest atomic.Int64
		line := &bursts{Conn: r.dial(local)}
		bob := r.joinWith(client.Config{
			Name: "Bob", OnEffect: func(d time.Duration) { slowest.Store(max(slowest.Load(), int64(d))) },
			Dial: func(context.Context) (transport.Conn, error) { return line, nil },
		})
		r.teleport(bob, at(1010, 16))
		ann := r.joinAt("Ann", at(1010, 10))

		// Ann turns in every tick, as with a stick, so each has news for Bob.
		var turns float64
		circle := func(ticks int) (writes int) {
			before := line.count.Load()
			for range ticks {
				turns += 0.3
				ann.Steer(heading(math.Cos(turns), math.Sin(turns), motion.WalkSpeed))
				r.smooth(tick.Length-frame/2, motion.WalkSpeed, func() grid.Spot { return r.seen(bob, "player").Spot })
			}
			return int(line.count.Load() - before)
		}
		circle(10)
		quiet := circle(100)
		for i := range 64 * protocol.MaxHoldTicks {
			r.connect(client.Config{Name: fmt.Sprint("P", i)})
		}
		circle(300)
		if busy := circle(100); quiet < 95 || busy > 100/(protocol.MaxHoldTicks+1)+5 {
			r.Errorf("100 ticks took %d writes when quiet, and %d when busy", quiet, busy)
		}

		for i := range 8 {
			bob.Steer(heading(float64(i%2*2-1), 0, motion.WalkSpeed))
			circle(5)
		}
		if d := time.Duration(slowest.Load()); d == 0 || d > 2*tick.Length {
			r.Errorf("Bob's slowest move took %v", d)
		}

		bob.Steer(heading(0, 1, motion.FlySpeed))
		for range 300 {
			time.Sleep(frame)
			equal(r, "ground in view", bob.HasGround(bob.Avatar().Within(22)), true)
		}
		equal(r, "corrections", bob.Status().Corrections, 0)
	})
}
